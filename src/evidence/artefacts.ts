import { join } from "pathe";
import type { Repository } from "../platform/repository.ts";
import { readState, writeState } from "../platform/stored.ts";
import { isCode } from "./file-kinds.ts";
import { worktreeCache } from "./places.ts";
import type { Difference } from "./tree/diff.ts";

const MOST_REMEMBERED = 20_000;

/** The unignored files that checks wrote, each with the content that a check last left in it. */
export type Artefacts = ReadonlyMap<string, string>;

function artefactsFile(repository: Repository): string {
  return join(worktreeCache(repository), "artefacts.json");
}

export function readArtefacts(repository: Repository): Artefacts {
  return new Map(readState<{ files: [string, string][] }>(artefactsFile(repository))?.files);
}

export function learnArtefacts(repository: Repository, written: readonly Difference[]): void {
  if (written.length === 0) return;
  const files = new Map(readArtefacts(repository));
  for (const { path, after } of written) files.set(path, after?.id ?? "");
  writeState(artefactsFile(repository), { files: [...files].slice(-MOST_REMEMBERED) });
}

/** The differences that matter to a check. An artefact becomes code again once anything else writes it. */
export function codeAmong(differences: readonly Difference[], artefacts: Artefacts): Difference[] {
  return differences.filter(({ path, after }) =>
    isCode(path) && !(artefacts.has(path) && (!after || after.id === artefacts.get(path)))
  );
}
