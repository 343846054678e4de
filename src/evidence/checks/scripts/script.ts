import { resolve } from "pathe";
import { ShellLimitError } from "../../../shell/limits.ts";
import { type Line, passedIn, type Run } from "../../../shell/line.ts";
import { isListed } from "../../../shell/options.ts";
import { readLine } from "../../../shell/read.ts";
import type { Ecosystem } from "../check.ts";
import { asWhole, type Job, plainJob, withFilter } from "../job.ts";
import { type Named, readName } from "../names.ts";
import { asObject, asStrings, readManifest } from "../packages.ts";
import { launcherOf } from "./launchers.ts";
import { isWorkspaceRoot } from "./workspace.ts";

/** Lets a script's body be searched in the same way as the line that started it. */
export interface Search {
  /** Undefined for a program that is not known. */
  readonly jobsOf: (run: Run, search: Search) => readonly Job[] | undefined;
  /** The scripts that are being read, so that one which starts itself ends. */
  readonly open: readonly string[];
  readonly budget: { left: number };
}

export interface Call {
  readonly program: string;
  readonly name: string;
  readonly args: readonly string[];
  /** The folder of the manifest. */
  readonly folder: string;
  /** Whether `pretest` and `posttest` run too. */
  readonly hooks: boolean;
  readonly env: ReadonlyMap<string, string>;
}

export type Scripts = ReadonlyMap<string, string>;

const DEEPEST = 8;
const TRIVIAL = "echo printf true false : exit cd set export unset sleep rm rimraf mkdir cp mv touch clear tee cat " +
  "tail head source .";

export function isTrivial(run: Run): boolean {
  // On a file `grep` is an assertion, while in a pipe it only thins out the output.
  return run.program === "" || isListed(TRIVIAL, run.program) || (run.program === "grep" && run.stdin.type === "pipe");
}

function exitsBadly({ program, args }: Run): boolean {
  return program === "false" || (program === "exit" && args[0] !== undefined && args[0] !== "0");
}

/** Whether a script passes on this run's failure by hand, as a loop does with `|| exit 1` or under `set -e`. */
function passesOnFailure(line: Line, run: Run): boolean {
  const handlers = line.runs.filter(({ after }) => passedIn(after, run) === false);
  if (handlers.length > 0) return handlers.some((each) => each.program === "exit" && exitsBadly(each));
  return run.stdout.type !== "pipe" &&
    line.runs.some(({ program, args }) => program === "set" && /^-\w*e/.test(args[0] ?? ""));
}

export function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function bodyOf(value: unknown, program: string): string {
  const task = asObject(value);
  const steps = [
    ...asStrings(task?.dependencies).map((name) => `deno task ${quoted(name)}`),
    ...asStrings(task?.command ?? value),
  ];
  if (program !== "composer") return steps.join(" && ");
  return steps.filter((step) => !step.includes("::")).map((step) =>
    step.replace(/^@(?=php |composer )/, "").replace(/^@/, "composer run ")
  )
    .join(" && ");
}

/** Undefined when there is no manifest that can be read. */
export function scriptsAt(folder: string, program: string): Scripts | undefined {
  const tables = [
    readManifest(folder, program === "composer" ? "composer.json" : "package.json"),
    program === "deno" ? readManifest(folder, "deno.json deno.jsonc") : undefined,
  ].flatMap((manifest, at) => manifest ? [asObject(manifest[at === 0 ? "scripts" : "tasks"]) ?? {}] : []);
  if (tables.length === 0) return undefined;
  return new Map(tables.flatMap(Object.entries).map(([name, value]) => [name, bodyOf(value, program)]));
}

/** A check that is known only by its name. */
export function namedJob(named: Named, program: string, folder: string, args: readonly string[]): Job {
  const base = plainJob(named.kind, program, folder);
  const job = { ...base, suite: named.suite, rewrites: named.rewrites, opaque: true, own: true };
  const narrowing = args.filter((arg) =>
    !/^(--(verbose|silent|quiet|coverage|ci|run|(no-)?colors?|no-(watch|coverage)|watch(All)?=false)|-v|-q)?$/.test(arg)
  );
  const part = named.part ? withFilter(job, named.part, "") : job;
  if (narrowing.length === 0) return part;
  const rewrites = job.rewrites || args.some((arg) => isListed("--fix --write -u --update --updateSnapshot", arg));
  return withFilter({ ...part, rewrites }, narrowing.join(" "), narrowing[0]);
}

export function readBody(text: string, folder: string): Line | undefined {
  try {
    const line = readLine(text, folder);
    return line.syntaxError ? undefined : line;
  } catch (error) {
    if (error instanceof ShellLimitError) return undefined;
    throw error;
  }
}

function inheriting(run: Run, env: ReadonlyMap<string, string>): Run {
  return env.size === 0 ? run : { ...run, env: new Map([...env, ...run.env]) };
}

/** The jobs of every run in a line, for a launcher that runs these commands. */
export function jobsOfSteps(steps: readonly string[], run: Run, search: Search, parallel: boolean): Job[] {
  const line = readBody(steps.map((step) => `(${step}\n)`).join(" && "), run.folder);
  return line?.runs.flatMap((each) =>
    search.jobsOf(inheriting(each, run.env), search)?.map((job) => ({
      ...job,
      layers: [...job.layers, { line, run: each, parallel }],
      launchers: [...job.launchers, launcherOf(run.program)],
    })) ?? []
  ) ?? [];
}

function ecosystemOf(program: string): Ecosystem {
  return program === "composer" ? "php" : "js";
}

export function opaqueStep(named: Named, call: Call, run?: Run): Job {
  const job = namedJob(named, call.program, call.folder, call.args);
  const file = run?.program === "node" ? run.args.find((arg) => /^(\.\/)?(tests?|spec)[./]/.test(arg)) : undefined;
  return {
    ...job,
    // A shell script can run anything.
    ecosystem: run && !isListed("node tsx ts-node bun deno php", run.program) ? undefined : ecosystemOf(call.program),
    reach: file === undefined ? undefined : [resolve(call.folder, file)],
    several: file === undefined && isWorkspaceRoot(call.folder),
  };
}

function jobsInBody(
  line: Line,
  isHook: (run: Run) => boolean,
  named: Named | undefined,
  call: Call,
  search: Search,
): Job[] {
  const jobs: Job[] = [];
  let unknown: Run | undefined;
  let idle = false;
  for (const run of line.runs) {
    const found = search.jobsOf(inheriting(run, call.env), search);
    for (const job of found ?? []) jobs.push({ ...job, layers: [...job.layers, { line, run }] });
    if (isHook(run) || isTrivial(run) || (found && found.length > 0)) continue;
    if (found) idle = true;
    else if (!unknown || passedIn(line.ifZero, run)) unknown = run;
    if (!found) jobs.forEach((job, at) => jobs[at] = { ...job, followed: true });
  }
  if (!named || jobs.some(({ kind }) => kind === named.kind)) return jobs;
  if (unknown && !(named.vague && jobs.length > 0)) {
    return [...jobs, {
      ...opaqueStep(named, call, unknown),
      layers: passesOnFailure(line, unknown) ? [] : [{ line, run: unknown }],
    }];
  }
  const [first] = jobs.filter(({ layers }) => !isHook(layers.at(-1)!.run));
  // `"build": "tsc"` is the project's build as well as a type check. Nothing but tests is a test.
  if (first && !named.vague && named.kind !== "test" && first.kind !== "test") {
    return [...jobs, { ...first, kind: named.kind, suite: named.suite }];
  }
  if (first || idle) return jobs;
  // A script that can only fail is a failing check, unless it says that it is a placeholder.
  const last = line.runs.at(-1);
  const fails = last !== undefined && exitsBadly(last) &&
    line.runs.slice(0, -1).every(({ program }) => program === "echo") &&
    !line.runs.some(({ args }) => /no tests?|todo|not implemented/i.test(args.join(" ")));
  const hollow = fails ? undefined : `the script "${call.name}" checks nothing`;
  return [...jobs, { ...opaqueStep(named, call), hollow, layers: fails ? [{ line, run: last }] : [] }];
}

/** A package whose only test script is `test:unit` has no tests beyond it. */
function isOnlyOfItsKind(name: string, named: Named, scripts: Scripts): boolean {
  return [...scripts.keys()].every((other) => other === name || readName(other)?.kind !== named.kind);
}

export function asScript(job: Job, named: Named | undefined, call: Call, scripts: Scripts): Job {
  if (!named) return job;
  const isWhole = !named.part || isOnlyOfItsKind(call.name, named, scripts);
  const own = { ...isWhole ? asWhole(job, call.args) : job, own: true };
  if (job.kind !== named.kind || named.vague) return own;
  const suited = {
    ...own,
    suite: job.suite ?? named.suite,
    rewrites: job.rewrites || (named.rewrites && !!job.opaque),
  };
  const isNamedPart = !isWhole && job.kind === "test" && !job.filters.some(({ value }) => value === named.part);
  return isNamedPart ? withFilter(suited, named.part!, "") : suited;
}

/** What one script of one package checks. Undefined when that cannot be told, and its name promises nothing. */
export function scriptJobs(call: Call, search: Search): readonly Job[] | undefined {
  const { program, name, folder } = call;
  const named = readName(name);
  const scripts = scriptsAt(folder, program);
  const body = scripts?.get(name);
  const key = `${folder} ${name}`;
  // Yarn from version 2 on, which runs no hooks, also prints nothing when a script fails.
  const launcher = program === "yarn" && !call.hooks
    ? { ...launcherOf(program), alarm: undefined }
    : launcherOf(program);
  const finish = (job: Job): Job => ({
    ...job,
    script: job.script ?? { name, body },
    launchers: [...job.launchers, launcher],
  });
  if (search.open.includes(key)) return [];
  if (scripts && scripts.size > 0 && body === undefined) {
    return named && [finish({ ...opaqueStep(named, call), hollow: `there is no script "${name}"` })];
  }
  const [before, after] = ["pre", "post"].map((when) =>
    call.hooks && scripts?.has(when + name) ? [`${program} run ${quoted(when + name)}`] : []
  );
  const text = [...before!, `(${[body || ":", ...call.args.map(quoted)].join(" ")}\n)`, ...after!].join(" && ");
  const isReadable = body !== undefined && search.open.length < DEEPEST && search.budget.left-- > 0;
  const line = isReadable ? readBody(text, folder) : undefined;
  if (!line) return named && [finish(opaqueStep(named, call))];
  const isHook = (run: Run): boolean =>
    (before!.length > 0 && run === line.runs[0]) || (after!.length > 0 && run === line.runs.at(-1));
  const jobs = jobsInBody(line, isHook, named, call, { ...search, open: [...search.open, key] });
  if (jobs.length === 0 && !named && !line.runs.every(isTrivial)) return undefined;
  return jobs.map((job) => finish(asScript(job, named, call, scripts!)));
}
