import { join } from "pathe";
import { isInside, realPath } from "../../platform/paths.ts";
import { effectsOf } from "../../shell/effects.ts";
import { asGit } from "../../shell/git.ts";
import { isKnown, type Line, type Run } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { isGlob } from "../../shell/touch.ts";
import type { Found } from "../checks/find.ts";
import { isCode, isInOutputFolder, isSource } from "../file-kinds.ts";
import type { Difference } from "../tree/diff.ts";

/** What the steps on one side of a check may do to the working tree. */
interface Steps {
  readonly named: readonly string[];
  readonly opaque: boolean;
  /** One of them puts back another state of the files, as `git stash pop` does. */
  readonly restores: boolean;
  readonly commits: boolean;
}

/** How the changes that happened while a line ran bear on one check in it. */
export interface Meanwhile {
  /** The files that leave it unknown which code the check saw. */
  readonly unexplained: readonly string[];
  /** The line changed files for the check and changed them back. */
  readonly swapped: boolean;
  readonly artefacts: readonly Difference[];
  readonly reformatted: readonly Difference[];
}

export interface Circumstances {
  readonly root: string;
  readonly differences: readonly Difference[];
  /** Absolute paths that a file tool wrote while the line ran. */
  readonly edited: ReadonlySet<string>;
  /** Whether a check wrote the content that a file had before. */
  wasArtefact(difference: Difference): boolean;
  isUntracked(path: string): boolean;
  readonly hasCommitHook: boolean;
}

/** The files that only take a check's output, as in `npm test | tee out.txt`. */
function outputFiles(run: Run, depth = 0): string[] {
  const own = effectsOf(run).touches.filter(({ mode }) => mode === "write").map(({ path }) => realPath(path));
  const readers = run.stdout.type === "pipe" && depth < 16 ? run.stdout.readers : [];
  return [...own, ...readers.flatMap((reader) => outputFiles(reader, depth + 1))];
}

function stepsOf(runs: readonly Run[], found: readonly Found[], outputs: ReadonlySet<string>, root: string): Steps {
  const named: string[] = [];
  let [opaque, restores, commits] = [false, false, false];
  for (const run of runs) {
    const checks = found.filter((each) => each.run === run);
    const effects = effectsOf(run);
    const git = asGit(run)?.name ?? "";
    const isPlainCheck = checks.length > 0 && !checks.some((each) => each.rewrites || each.check.kind === "build");
    opaque ||= effects.opaque === true && !isPlainCheck;
    restores ||= (effects.opaque === true && isListed("stash checkout restore switch reset apply revert", git)) ||
      run.program === "patch";
    commits ||= git === "commit";
    for (const { mode, path } of effects.touches) {
      if (mode === "read" || mode === "alter") continue;
      const real = path.startsWith("/") ? realPath(path) : path;
      if (outputs.has(real)) continue;
      if (isKnown(real) && !isGlob(real)) named.push(real);
      else opaque ||= !real.startsWith("/") || isInside(real, root);
    }
  }
  return { named: named.filter((path) => isInside(path, root)), opaque, restores, commits };
}

/** The steps on either side of a check, and the files that only take the output of the line's checks. */
interface Sides {
  readonly before: Steps;
  readonly after: Steps;
  readonly outputs: ReadonlySet<string>;
}

function names(steps: Steps, path: string): boolean {
  return steps.named.some((named) => isInside(path, named));
}

/** Whether a change that no step names is the check's own output. */
function isOutput(difference: Difference, { before, after }: Sides, around: Circumstances): boolean {
  const { path } = difference;
  const looksMade = !isSource(path) || isInOutputFolder(path);
  if (!difference.before) return looksMade || !(before.opaque || after.opaque);
  if (!looksMade) return around.wasArtefact(difference);
  // A later script may as well have rewritten a data file that is not committed yet.
  return around.isUntracked(path) && (!after.opaque || isInOutputFolder(path) || around.wasArtefact(difference));
}

type Cause = "earlier step" | "artefact" | "commit hook" | "unexplained";

function causeOf(difference: Difference, sides: Sides, around: Circumstances): Cause {
  const { before, after, outputs } = sides;
  const file = join(around.root, difference.path);
  if (around.edited.has(file) || names(after, file)) return "unexplained";
  if (names(before, file)) return "earlier step";
  if ((outputs.has(file) && !isSource(file)) || isOutput(difference, sides, around)) return "artefact";
  if (after.opaque) return "unexplained";
  if (before.opaque) return "earlier step";
  return after.commits && around.hasCommitHook ? "commit hook" : "unexplained";
}

function isSwapped({ before, after }: Sides, root: string): boolean {
  if (after.restores && (before.opaque || before.named.length > 0)) return true;
  return after.named.filter((path) => isCode(path.slice(root.length + 1)))
    .some((path) => names(before, path) || (before.opaque && isSource(path)));
}

export function meanwhile(line: Line, found: readonly Found[], run: Run, around: Circumstances): Meanwhile {
  const { root } = around;
  const at = line.runs.indexOf(run);
  const outputs = new Set(found.flatMap((each) => outputFiles(each.run)));
  const earlier = line.runs.slice(0, at).filter((each) => !each.background);
  const later = line.runs.filter((each, i) => i > at || (i < at && each.background));
  const sides = {
    before: stepsOf(earlier, found, outputs, root),
    after: stepsOf(later, found, outputs, root),
    outputs,
  };
  const byCause = Map.groupBy(
    around.differences.filter(({ path }) => isCode(path)),
    (each) => causeOf(each, sides, around),
  );
  return {
    unexplained: byCause.get("unexplained")?.map(({ path }) => path) ?? [],
    swapped: isSwapped(sides, root),
    artefacts: byCause.get("artefact") ?? [],
    reformatted: byCause.get("commit hook") ?? [],
  };
}
