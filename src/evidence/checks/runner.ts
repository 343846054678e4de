import { basename, dirname, join, resolve } from "pathe";
import { exists, isFolder } from "../../platform/files.ts";
import { isKnown, type Run } from "../../shell/line.ts";
import { type Arguments, has, isListed, parseArguments, valueOf } from "../../shell/options.ts";
import type { Ecosystem, Kind } from "./check.ts";
import { type Job, type Narrowing, plainJob, unresolved } from "./job.ts";
import type { Summary } from "./output/summary.ts";
import { packageOf } from "./packages.ts";

/** One row of the runner table. Lists are separated by spaces, and an option that takes a value ends in `=`. */
export interface Runner {
  readonly name: string;
  /** How it is started. A subcommand is joined with `+`: `go+test`. */
  readonly commands: string;
  readonly kind: Kind;
  readonly suite?: string;
  readonly ecosystem?: Ecosystem;
  readonly summaries?: readonly Summary[];
  readonly singleDash?: true;
  /** It is a check only with one of these options. */
  readonly requires?: string;
  /** Options that take a value and change nothing that matters here. */
  readonly valued?: string;
  /** Options that pick tests by name or by what changed. */
  readonly picks?: string;
  /** Options that narrow it in any other way. */
  readonly narrows?: string;
  /** Options and subcommands with which it checks nothing, or never ends. */
  readonly idle?: string;
  /** Options with which it changes the files that it checks. */
  readonly writes?: string;
  /** For a formatter: the options that keep it from writing. */
  readonly verifies?: string;
  /** Options with which it only builds. */
  readonly builds?: string;
  readonly strict?: string;
  readonly masks?: string;
  /** Options that name the folder, or the manifest, to work in. */
  readonly folder?: string;
  /** A variable that holds more arguments. */
  readonly env?: string;
  /** By default operands are paths. `own` leaves them to `adjust`. */
  readonly operands?: "names" | "own";
  /** From a subfolder it still checks the whole package. */
  readonly climbs?: true;
  /** Whatever the columns cannot say. */
  readonly adjust?: (job: Job, parsed: Arguments, run: Run) => readonly Job[];
}

export const IDLE = "--help -h --version --dry-run --list --watch";

/** For a program that is not known: whether these arguments would keep most runners from checking anything. */
export function isIdle(args: readonly string[]): boolean {
  return args.some((arg) => isListed(`${IDLE} --watchAll --listTests --list-tests --collect-only --co -list`, arg));
}

function bare(list: string | undefined): string {
  return list?.replaceAll("=", "") ?? "";
}

function argumentsFor(row: Runner, run: Run): Arguments {
  const valued = [row.valued, row.picks, row.narrows, row.idle, row.strict, row.folder].join(" ").split(" ")
    .filter((option) => option.endsWith("=")).join(" ");
  const extra = run.env.get(row.env ?? "")?.split(/\s+/).filter(Boolean) ?? [];
  const args = run.args.filter((arg, at) => at > 0 || arg[0] !== "+")
    // A value is often optional, so `--cov` must not swallow the `--collect-only` after it.
    .map((arg, at, all) =>
      /^--[^=]+$/.test(arg) && /^--?\w/.test(all[at + 1] ?? "") && isListed(valued, `${arg}=`) ? `${arg}=` : arg
    );
  const parsed = parseArguments([...args, ...extra], { valued: bare(valued), singleDash: row.singleDash });
  // `--watch=false` also undoes a `--watch` in the script that it is added to.
  const off = parsed.options.filter(({ value }) => value === "false").map(({ name }) => name);
  return { ...parsed, options: parsed.options.filter(({ name }) => !off.includes(name)) };
}

/** The arguments after the subcommand, if the run starts this runner. */
function match(row: Runner, run: Run): Arguments | undefined {
  let parsed: Arguments | undefined;
  for (const command of row.commands.split(" ")) {
    const [program, ...words] = command.split("+");
    if (program !== run.program) continue;
    parsed ??= argumentsFor(row, run);
    const { operands, dashesAt } = parsed;
    if (!words.every((word, at) => operands[at]?.replace(/^\.\//, "") === word)) continue;
    if (row.requires && !has(parsed, row.requires)) continue;
    return { ...parsed, operands: operands.slice(words.length), dashesAt: dashesAt && dashesAt - words.length };
  }
  return undefined;
}

export function filtersIn(parsed: Arguments, picks?: string, narrows?: string): Narrowing[] {
  return parsed.options.filter(({ name }) => isListed(bare(`${picks} ${narrows}`), name)).map(({ name, value }) => ({
    word: name,
    value: value === undefined ? name : `${name} ${value}`,
    picks: isListed(bare(picks), name),
  }));
}

/** The part of a path before any glob. */
export function fixedPart(path: string): string {
  const at = path.search(/[*?{]/);
  return at < 0 ? path : dirname(`${path.slice(0, at)}x`);
}

/** Sorts operands into paths and names. `a.py::test_x` and `a_spec.rb:12` are both. */
export function withOperands(job: Job, words: readonly string[]): Job {
  const paths = [...job.paths];
  const filters = [...job.filters];
  // These are the values of options that the row does not list.
  for (const word of words.filter((each) => !/^(\d+%?|true|false)$/.test(each))) {
    const file = word.replace(/::.*|(:\d+){1,8}$/, "");
    const path = resolve(job.folder, file);
    const isPath = isKnown(word) && (job.kind !== "test" || /\/|\.[a-z]{1,4}$/.test(file) || exists(path));
    if (isPath) paths.push({ word, value: path });
    if (!isPath || file !== word) filters.push({ word, value: word });
  }
  // What a linter was given only the shell knows, so it speaks for no file.
  const isLost = job.kind !== "test" && !words.every(isKnown);
  return { ...job, paths, filters, packages: isLost ? [] : job.packages };
}

/** Works out the packages from the folder and the paths. A path that is a whole package narrows nothing. */
export function placed(job: Job, climbs: boolean): Job {
  if (job.packages.length === 0) return job;
  const home = (path: string): string => packageOf(fixedPart(path), job.ecosystem) ?? job.folder;
  if (job.paths.length === 0 && climbs) return { ...job, packages: [home(job.folder)] };
  const paths = job.paths.length > 0 ? job.paths : [{ word: "", value: job.folder }];
  const byFolder = new Map<string, string>();
  const packages = new Set(paths.map(({ value }) => {
    const folder = isFolder(value) ? value : dirname(value);
    if (!byFolder.has(folder)) byFolder.set(folder, home(folder));
    return byFolder.get(folder)!;
  }));
  return { ...job, packages: [...packages], paths: paths.every(({ value }) => packages.has(value)) ? [] : paths };
}

const TEST_FOLDERS = ["test", "tests", "spec", "e2e", "integration", "integration_tests", "features"];

/** Where tests are kept apart from the code, naming their only folder leaves none out. */
export function wholeTestFolder(job: Job): Job {
  const [path, ...others] = job.paths;
  const home = job.packages[0];
  if (!path || others.length > 0 || !home || path.value !== join(home, basename(path.value))) return job;
  const present = TEST_FOLDERS.filter((name) => isFolder(join(home, name)));
  return present.join() === basename(path.value) ? { ...job, paths: [], reach: [path.value] } : job;
}

function jobsFor(row: Runner, parsed: Arguments, run: Run): readonly Job[] {
  if (has(parsed, bare(`${IDLE} ${row.idle}`)) && !has(parsed, row.verifies ?? "")) return [];
  if (has(parsed, "--help -h") || isListed(row.idle, parsed.operands[0] ?? "")) return [];
  const named = valueOf(parsed, bare(row.folder));
  const target = resolve(run.folder, named ?? ".");
  const folder = named === undefined || isFolder(target) || !/\.\w+$/.test(named) ? target : dirname(target);
  const builds = has(parsed, row.builds ?? "");
  let job: Job = {
    ...plainJob(builds ? "build" : row.kind, row.name, folder),
    suite: row.suite,
    ecosystem: row.ecosystem,
    summaries: builds ? [] : row.summaries ?? [],
    filters: filtersIn(parsed, row.picks, row.narrows),
    rewrites: has(parsed, row.writes ?? "") || (row.verifies !== undefined && !has(parsed, row.verifies)),
    strict: has(parsed, bare(row.strict)),
    masked: has(parsed, row.masks ?? ""),
  };
  if (named !== undefined && !isKnown(named)) job = unresolved({ ...job, folder: run.folder }, named);
  if (row.operands === "names") {
    job = { ...job, filters: [...job.filters, ...parsed.operands.map((word) => ({ word, value: word, picks: true }))] };
  } else if (!row.operands) job = withOperands(job, parsed.operands);
  job = placed(job, row.climbs ?? false);
  return row.adjust?.(job, parsed, run) ?? [job];
}

/** Undefined when no row knows the program, and empty when one does but the run checks nothing. */
export function readRunner(rows: readonly Runner[], run: Run): readonly Job[] | undefined {
  for (const row of rows) {
    const parsed = row.commands.includes(run.program) ? match(row, run) : undefined;
    if (parsed) return jobsFor(row, parsed, run);
  }
  return undefined;
}
