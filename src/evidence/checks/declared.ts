import { resolve } from "pathe";
import { type Line, passedIn, type Run } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import type { DeclaredCheck } from "./check.ts";
import { asWhole, type Job, plainJob, withFilter } from "./job.ts";
import { holding } from "./packages.ts";
import { jobsIn } from "./recognise.ts";
import { isIdle } from "./runner.ts";
import { readBody } from "./scripts/script.ts";

/** A declared check where a line runs it. */
export interface Match {
  readonly declared: DeclaredCheck;
  /** The runs of the line that it consists of. */
  readonly runs: readonly Run[];
  /** Those of them whose status decides it. */
  readonly deciding: readonly Run[];
  readonly added: readonly string[];
  readonly folder: string;
}

const SETTING_UP = "cd pushd popd set export echo";

/** The same for `./check.sh`, `sh check.sh` and its absolute path. */
function wordsOf({ program, typed, args, folder }: Run): string[] {
  const isScript = isListed("sh bash zsh", program) && /^[^-]/.test(args[0] ?? "");
  if (isScript) return [resolve(folder, args[0]!), ...args.slice(1)];
  const isOwnFile = typed.includes("/") && !/(^\/usr|^\/bin|\/\.?bin)\//.test(typed);
  const words = [isOwnFile ? resolve(folder, typed) : program, ...args.map((arg) => arg.replace(/^\.\/(?=\w)/, ""))];
  return isListed("npm pnpm yarn", program) && args[0] === "run" ? words.toSpliced(1, 1) : words;
}

function selectorsOf(run: Run): string {
  return run.wrappers.filter(({ program }) => isListed("pnpm npm uv", program))
    .flatMap(({ args }) => args.filter((arg) => !isListed("exec run --", arg))).join(" ");
}

function matchAt(declared: DeclaredCheck, wanted: Line, runs: readonly Run[], at: number): Match | undefined {
  const steps = wanted.runs.filter(({ program }) => !isListed(SETTING_UP, program));
  const mine = runs.slice(at, at + steps.length);
  if (steps.length === 0 || mine.length < steps.length) return undefined;
  let added: string[] = [];
  for (const [index, step] of steps.entries()) {
    const run = mine[index]!;
    const [expected, words] = [wordsOf(step), wordsOf(run)];
    if (run.folder !== step.folder || selectorsOf(run) !== selectorsOf(step)) return undefined;
    if (!expected.every((word, place) => word === words[place])) return undefined;
    added = [...added, ...words.slice(expected.length).filter((word) => word !== "--")];
  }
  const deciding = mine.filter((_, index) => passedIn(wanted.ifZero, steps[index]!));
  return {
    declared,
    runs: mine,
    deciding,
    added,
    folder: steps.every((step) => step.folder === steps[0]!.folder) ? steps[0]!.folder : "",
  };
}

export function matchDeclared(line: Line, checks: readonly DeclaredCheck[]): Match[] {
  const runs = line.runs.filter(({ program }) => !isListed(SETTING_UP, program));
  return checks.flatMap((declared) => {
    const read = new Map<string, Line | undefined>();
    const matches: Match[] = [];
    for (const [at, run] of runs.entries()) {
      // With no folder of its own it counts wherever it is run, and a `cd` in it starts from the repository's root.
      const folders = declared.folder ? [declared.folder] : [run.folder, holding(run.folder, ".git") ?? run.folder];
      for (const folder of folders) {
        if (!read.has(folder)) read.set(folder, readBody(declared.command, folder));
        const wanted = read.get(folder);
        const match = wanted && matchAt(declared, wanted, runs, at);
        if (!match) continue;
        matches.push({ ...match, folder: match.folder || folder });
        break;
      }
    }
    return matches;
  });
}

/** A declared check about which nothing else is known. */
export function declaredJob({ declared, added, folder }: Match): Job[] {
  if (isIdle(added)) return [];
  const job = { ...plainJob(declared.kind, "declared", folder), own: true, opaque: true };
  const rewrites = added.some((word) => isListed("--fix --write", word));
  return [added.length > 0 ? withFilter({ ...job, rewrites }, added.join(" ")) : job];
}

/** The jobs of a declared check of one run. The runner table still reads its arguments and its output. */
export function declaredJobs(match: Match): readonly Job[] {
  const known = jobsIn(match.runs[0]!);
  if (!known || (known.length === 0 && match.added.length === 0)) return declaredJob(match);
  const { kind } = match.declared;
  const hasKind = known.some((job) => job.kind === kind);
  return known.map((job) => {
    const whole = { ...asWhole(job, match.added), own: true };
    const filters = match.added.length > 0 ? whole.filters : [];
    const relabelled = hasKind ? whole : { ...whole, kind, suite: undefined };
    const isNarrowed = whole.paths.length > 0 || filters.length > 0;
    if (isNarrowed || job.packages.length > 0 && !job.packages.includes(match.folder)) {
      return { ...relabelled, filters };
    }
    return { ...relabelled, filters, packages: [match.folder], ecosystem: undefined, reach: undefined };
  });
}
