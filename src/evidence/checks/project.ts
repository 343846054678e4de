import { dirname, resolve } from "pathe";
import { ancestors, isInside } from "../../platform/paths.ts";
import { type Check, type DeclaredCheck, type Kind, KINDS } from "./check.ts";
import { candidatesAt } from "./detect.ts";
import { findChecks } from "./find.ts";
import { readName } from "./names.ts";
import { foldersFrom, holdsSource } from "./packages.ts";
import { clears, covers } from "./scope.ts";
import { readBody } from "./scripts/script.ts";

/** A command that checks the project. `folder` is absolute. */
export interface ProjectCheck {
  readonly command: string;
  readonly kind: Kind;
  readonly folder: string;
}

interface Candidate extends ProjectCheck {
  /** What running it would be recorded as. */
  readonly checks: readonly Check[];
}

function recognised(command: string, folder: string, declared: readonly DeclaredCheck[], kind?: Kind): Candidate[] {
  const line = readBody(command, folder);
  const found = line ? findChecks(line, declared) : [];
  const checks = found.filter(({ jobs }) => !jobs[0]!.hollow).map(({ check }) => check);
  // What the user declared is run as it stands.
  if (kind) return [{ command, kind, folder, checks }];
  if (checks.length === 0 || found.some(({ rewrites }) => rewrites)) return [];
  const named = readName(command.split(" ").at(-1)!)?.kind;
  const kinds = KINDS.filter((each) => checks.some((check) => check.kind === each));
  return [{ command, kind: kinds.find((each) => each === named) ?? kinds[0]!, folder, checks }];
}

/** Whether running `earlier` leaves nothing for `check` to add. */
function includes(earlier: Check, check: Check): boolean {
  if (earlier.kind !== check.kind) return false;
  if (earlier.runner === check.runner && !earlier.opaque) return clears(earlier, { ...check, partial: undefined });
  if (check.packages.every((folder) => earlier.packages.includes(folder))) {
    // A guess from the files that lie about gives way to what the project itself defines.
    if (!check.own) return earlier.own === true && (earlier.ecosystem ?? check.ecosystem) === check.ecosystem;
    return (earlier.opaque === true || check.opaque === true) && clears(earlier, check);
  }
  // What an unknown root script runs in the packages below it cannot be seen, but nx runs their targets.
  return earlier.runner === "nx" && clears(earlier, check);
}

/** Takes the candidates of each folder in turn, leaving out those that add nothing. */
function choose(root: string, folders: Iterable<string>, declared: readonly DeclaredCheck[]): Candidate[] {
  const chosen = declared.flatMap(({ command, kind, folder }) => recognised(command, folder ?? root, declared, kind));
  const given = chosen.flatMap(({ checks }) => checks);
  const taken = [...given];
  const isDeclared = ({ kind, folder }: Check): boolean =>
    given.some((each) => each.kind === kind && each.packages.some((home) => isInside(folder, home)));
  for (const folder of folders) {
    for (const command of candidatesAt(folder, folder === root)) {
      for (const candidate of recognised(command, folder, declared)) {
        const isNew = (check: Check): boolean =>
          !isDeclared(check) && !taken.some((earlier) => includes(earlier, check));
        if (!candidate.checks.some(isNew)) continue;
        chosen.push(candidate);
        taken.push(...candidate.checks);
      }
    }
  }
  return chosen;
}

function plain({ command, kind, folder }: Candidate): ProjectCheck {
  return { command, kind, folder };
}

/** What `tezgah verify` runs: the declared checks, then those that the manifests suggest. */
export function projectChecks(root: string, declared: readonly DeclaredCheck[]): ProjectCheck[] {
  return choose(root, foldersFrom(root), declared).map(plain);
}

/** The checks that would speak for one changed file, nearest package first. Empty when there is nothing to run. */
export function checksFor(path: string, root: string, declared: readonly DeclaredCheck[]): ProjectCheck[] {
  const file = resolve(root, path);
  const above = [...ancestors(dirname(file))].filter((folder) => isInside(folder, root));
  // A manifest among fixtures or vendored code is not one of the project's.
  const outermostForeign = above.findLastIndex((folder) => folder !== root && !holdsSource(folder));
  const depthOf = ({ folder }: ProjectCheck): number => folder.length;
  return choose(root, above.slice(outermostForeign + 1), declared)
    .filter(({ checks }) => checks.some((check) => covers(check, file, root)))
    .sort((a, b) => depthOf(b) - depthOf(a) || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)).map(plain);
}
