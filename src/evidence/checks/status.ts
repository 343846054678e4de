import { type Facts, isKnown, type Line, passedIn, type Run } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { printedBy } from "../../shell/printed.ts";
import type { Found } from "./find.ts";
import type { Layer } from "./job.ts";
import type { Reading } from "./output/reading.ts";
import { isSameStart, type Scene } from "./output/scene.ts";
import { speaksIn } from "./output/summary.ts";

/**
 * What exit statuses say about a check. `suspect`: the line failed, perhaps here. `skipped`: it never started.
 * `hidden`: they say nothing, so only its output can.
 */
export type Status = "passed" | "failed" | "suspect" | "skipped" | "hidden";

/** These fail so seldom that a failed line is not put down to them. */
const RELIABLE = "tail head cat tee sort uniq sleep pwd date clear mkdir";

function* each(facts: Facts): Generator<NonNullable<Facts>> {
  for (let fact = facts; fact; fact = fact.earlier) yield fact;
}

/** Whether the run at `depth` can only exit 0 if the innermost one did. */
function decides(layers: readonly Layer[], depth: number): boolean {
  return layers.slice(0, depth).every(({ line, run }) => passedIn(line.ifZero, run));
}

/** In `tsc && echo OK || echo FAILED`, the last line of the output shows which `echo` ran. */
function lastEcho(scene: Scene): Run | undefined {
  const last = scene.lines.findLast(Boolean);
  if (!last || scene.found.some((found) => speaksIn(scene.summaries(found), last))) return undefined;
  const echoes = scene.line.runs.filter(({ program, stdout }) =>
    isListed("echo printf", program) && stdout.type === "host"
  );
  const [echo, ...others] = echoes.filter((run) => printedBy(run).trim() === last || !isKnown(printedBy(run)));
  const rest = echo ? scene.line.runs.slice(scene.line.runs.indexOf(echo) + 1) : [];
  const isExact = echo !== undefined && others.length === 0 && printedBy(echo).trim() === last;
  // With nothing after it that must print, the line could also be the last words of a check that failed.
  return isExact && rest.every((run) => echoes.includes(run)) && echoes.length > 1 ? echo : undefined;
}

function knownEndings(scene: Scene, readings: readonly Reading[], exit: number | undefined): Map<Run, boolean> {
  const known = new Map<Run, boolean>();
  const learn = (facts: Facts): void => {
    for (const { run, passed } of each(facts)) if (!known.has(run)) known.set(run, passed);
  };
  if (exit !== undefined) learn(exit === 0 ? scene.line.ifZero : scene.line.ifNonZero);
  learn(lastEcho(scene)?.after);
  for (const [at, found] of scene.found.entries()) {
    const { started, vouched } = readings[at]!;
    if (vouched && !known.has(vouched)) known.set(vouched, true);
    if (!started) continue;
    const layers = found.jobs.length === 1 ? scene.layers(found)[0]! : [{ line: scene.line, run: found.run }];
    for (const { run, parallel } of layers) if (!parallel) learn(run.after);
  }
  return known;
}

/** Whether `later` starts only once `earlier` has passed. */
function follows(scene: Scene, later: Found, earlier: Found): boolean {
  const runs = scene.layers(earlier).flat().map(({ run }) => run);
  return scene.layers(later).every((layers) =>
    layers.some(({ run, parallel }) => !parallel && runs.some((other) => passedIn(run.after, other)))
  );
}

/** A script that would have announced itself, as the one before it did, and did not. */
function neverStarted(scene: Scene, readings: readonly Reading[], at: number): boolean {
  const found = scene.found[at]!;
  const { script, launchers, layers } = found.jobs[0]!;
  const isSilent = [found.run, ...layers.map(({ run }) => run)].some(({ args }) =>
    args.some((arg) => isListed("-s --silent -q --quiet", arg))
  );
  if (!script || isSilent || readings[at]!.started || readings[at]!.doubt || !readings[at]!.whole || scene.extent.cut) {
    return false;
  }
  return scene.found.some((other, place) =>
    readings[place]!.announced && other.jobs[0]!.launchers[0] === launchers[0] &&
    other.jobs[0]!.script?.name !== script.name && follows(scene, found, other)
  );
}

export function statusesOf(scene: Scene, readings: readonly Reading[], exit: number | undefined): Status[] {
  const { line, found } = scene;
  const known = knownEndings(scene, readings, exit);
  const hasFailed = exit !== undefined && exit !== 0;
  // The steps that could have made the line fail, when its status names none.
  const isExplained = [...known].some(([run, passed]) => !passed && passedIn(line.ifZero, run));
  const deciding = !hasFailed || isExplained ? [] : [...each(line.ifZero)]
    .filter(({ run, passed }) => passed && !known.has(run) && !isListed(RELIABLE, run.program)).map(({ run }) => run);

  const statuses = found.map((one, at): Status => {
    if (one.together) {
      if (one.together.length > 0 && one.together.every((run) => known.get(run))) return "passed";
      if (one.together.some((run) => known.get(run) === false)) return "failed";
      if (!deciding.some((run) => one.together!.includes(run))) return "hidden";
      return deciding.every((run) => one.together!.includes(run)) ? "failed" : "suspect";
    }
    const all = scene.layers(one);
    const isMasked = one.jobs.some(({ masked }) => masked);
    const hasPassed = (layers: readonly Layer[]): boolean =>
      layers.some(({ run }, depth) => known.get(run) && decides(layers, depth));
    if (all.every(hasPassed) && !isMasked) return "passed";
    if (known.get(one.run) !== false && !deciding.includes(one.run)) return "hidden";
    return neverStarted(scene, readings, at) ? "skipped" : "suspect";
  });

  const suspects = found.filter((one, at) => statuses[at] === "suspect" && !one.together);
  const culprits = found.filter((one, at) => suspects.includes(one) && (readings[at]!.failed || readings[at]!.missing));
  return statuses.map((status, at) => {
    const one = found[at]!;
    if (status !== "suspect" || one.together) return status;
    if (culprits.includes(one)) return "failed";
    const isCertain = known.get(one.run) === false;
    const rivals = suspects.filter((other) => !isSameStart(other, one) && (!isCertain || other.run === one.run));
    const blamed = rivals.filter((other) => culprits.includes(other));
    if (blamed.length > 0) return blamed.some((other) => follows(scene, one, other)) ? "skipped" : "hidden";
    const hasStrangers = !isCertain &&
      deciding.some((run) => !found.some((other) => other.run === run && !other.together));
    return rivals.length > 0 || hasStrangers ? "suspect" : "failed";
  });
}

/** A clause that says what kept the check's exit status from being seen. */
export function hiddenBy({ run, jobs }: Found, line: Line, exit: number | undefined): string {
  if (jobs.some(({ masked, layers }) => masked || !decides(layers, layers.length))) {
    return "it is set up to exit 0 even when it fails";
  }
  if (run.stdout.type === "pipe" && !passedIn(line.ifZero, run)) {
    return `the pipe into ${run.stdout.readers[0]?.program || "another command"} hid its exit status`;
  }
  return exit === undefined ? "its exit status was not reported" : "the rest of the line hid its exit status";
}
