import { join } from "pathe";
import { isInside } from "../../platform/paths.ts";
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
  /** Whether a file that was there before is a check's own output. */
  isArtefact(difference: Difference): boolean;
  readonly hasCommitHook: boolean;
}

/** The files that only take a check's output, as in `npm test | tee out.txt`. */
function outputFiles(run: Run, depth = 0): string[] {
  const own = effectsOf(run).touches.filter(({ mode }) => mode === "write").map(({ path }) => path);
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
      if (mode === "read" || mode === "alter" || outputs.has(path)) continue;
      if (isKnown(path) && !isGlob(path)) named.push(path);
      else opaque ||= !path.startsWith("/") || isInside(path, root);
    }
  }
  return { named: named.filter((path) => isInside(path, root)), opaque, restores, commits };
}

export function meanwhile(line: Line, found: readonly Found[], run: Run, around: Circumstances): Meanwhile {
  const { root } = around;
  const at = line.runs.indexOf(run);
  const outputs = new Set(found.flatMap((each) => outputFiles(each.run)));
  const earlier = line.runs.slice(0, at).filter((each) => !each.background);
  const before = stepsOf(earlier, found, outputs, root);
  const after = stepsOf(line.runs.filter((each, i) => i > at || (i < at && each.background)), found, outputs, root);
  const names = (steps: Steps, path: string): boolean => steps.named.some((named) => isInside(path, named));

  const result = { unexplained: [] as string[], artefacts: [] as Difference[], reformatted: [] as Difference[] };
  for (const difference of around.differences) {
    const { path } = difference;
    const absolute = join(root, path);
    if (!isCode(path)) continue;
    const isNew = !difference.before;
    const looksMade = !isSource(path) || isInOutputFolder(path);
    if (around.edited.has(absolute) || names(after, absolute)) result.unexplained.push(path);
    else if (names(before, absolute)) continue;
    else if (outputs.has(absolute) && !isSource(path)) result.artefacts.push(difference);
    else if (isNew ? looksMade || !(before.opaque || after.opaque) : around.isArtefact(difference)) {
      result.artefacts.push(difference);
    } else if (before.opaque && !after.opaque) continue;
    else if (after.commits && around.hasCommitHook && !after.opaque) result.reformatted.push(difference);
    else result.unexplained.push(path);
  }
  const undone = after.named.filter((path) => isCode(path.slice(root.length + 1)));
  const swapped = (after.restores && (before.opaque || before.named.length > 0)) ||
    undone.some((path) => names(before, path) || (before.opaque && isSource(path)));
  return { ...result, swapped };
}
