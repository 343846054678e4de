import type { Line, Run } from "../../shell/line.ts";
import type { Check, DeclaredCheck } from "./check.ts";
import { declaredJob, declaredJobs, type Match, matchDeclared } from "./declared.ts";
import { directJobs } from "./direct.ts";
import { type Job, relativeTo } from "./job.ts";
import { jobsIn } from "./recognise.ts";
import { commandOf, retype } from "./retype.ts";

/** A check that a line may run. */
export interface Found {
  readonly run: Run;
  readonly check: Check;
  /** It changes the files that it checks, so it never passes. */
  readonly rewrites: boolean;
  /** Each start of the runner: several for a workspace. */
  readonly jobs: readonly Job[];
  /** For a declared check of several commands: those whose status decides it. `run` is the last. */
  readonly together?: readonly Run[];
}

function distinct(values: readonly string[]): string[] {
  return [...new Set(values)];
}

function checkOf(jobs: readonly Job[], command: string, run: Run, partial: boolean): Check {
  const { kind, runner, suite, ecosystem, own, opaque } = jobs[0]!;
  const folder = jobs.every((job) => job.folder === jobs[0]!.folder) ? jobs[0]!.folder : run.folder;
  const filter = distinct(jobs.flatMap((job) => job.filters.map(({ value }) => value))).join(" ");
  const isNarrowed = jobs.some((job) => job.paths.length > 0);
  const paths = jobs.flatMap((job) =>
    job.paths.length > 0 || !isNarrowed ? job.paths.map(({ value }) => value) : job.packages
  );
  const reach = jobs.some((job) => job.reach) ? jobs.flatMap((job) => job.reach ?? job.packages) : undefined;
  const again = { command: retype(run), folder: relativeTo(folder, run.folder) };
  const isPlain = command !== commandOf(run) || (again.command === command && again.folder === ".");
  return {
    command,
    ...!isPlain && { again },
    kind,
    runner,
    ...suite && { suite },
    folder,
    packages: distinct(jobs.flatMap((job) => job.packages)),
    paths: distinct(paths),
    ...filter && { filter },
    ...ecosystem && { ecosystem },
    ...reach && { reach: distinct(reach).map((path) => relativeTo(folder, path)) },
    ...own && { own },
    ...opaque && { opaque },
    ...partial && { partial },
  };
}

/** Jobs of one kind, suite and runner are one check. */
function foundIn(run: Run, jobs: readonly Job[], command = commandOf(run)): Found[] {
  const groups = new Map<string, Job[]>();
  for (const job of jobs) {
    const key = [job.kind, job.suite, job.runner, job.ecosystem, job.rewrites, job.hollow].join();
    if (!groups.get(key)?.push(job)) groups.set(key, [job]);
  }
  const all = [...groups.values()];
  return all.map((group) => {
    const { kind, suite, rewrites } = group[0]!;
    const partial = all.some((other) =>
      other !== group && other[0]!.kind === kind && other[0]!.suite === suite && !other[0]!.rewrites &&
      !other[0]!.hollow
    );
    return { run, check: checkOf(group, command, run, partial), rewrites, jobs: group };
  });
}

function wholeLine(match: Match): Found[] {
  return foundIn(match.runs.at(-1)!, declaredJob(match), match.declared.command)
    .map((found) => ({ ...found, together: match.deciding }));
}

/** The checks that a line may run, in order. It reads manifests and runs nothing. */
export function findChecks(line: Line, declared: readonly DeclaredCheck[]): Found[] {
  const matches = matchDeclared(line, declared).sort((a, b) => a.added.length - b.added.length);
  const byLastRun = new Map<Run, Match[]>();
  for (const match of matches) byLastRun.set(match.runs.at(-1)!, [...byLastRun.get(match.runs.at(-1)!) ?? [], match]);
  return line.runs.flatMap((run) => {
    const ending = byLastRun.get(run) ?? [];
    const single = ending.find(({ runs }) => runs.length === 1);
    return [
      ...foundIn(run, single ? declaredJobs(single) : jobsIn(run) ?? directJobs(run) ?? []),
      ...ending.filter(({ runs }) => runs.length > 1).flatMap(wholeLine),
    ];
  });
}
