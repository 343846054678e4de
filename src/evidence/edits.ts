import { join } from "pathe";
import { findRepository, type Repository } from "../platform/repository.ts";
import { appendRows, lastRows } from "../platform/stored.ts";
import type { Actor } from "./ledger.ts";
import { worktreeCache } from "./places.ts";

/** A file tool of any session wrote this path. It lets one agent tell another's edits from its own. */
export interface Edit extends Actor {
  readonly at: number;
  readonly path: string;
}

function editsFile(repository: Repository): string {
  return join(worktreeCache(repository), "edits.jsonl");
}

export function recordEdits({ session, agent }: Actor, paths: readonly string[]): void {
  for (const path of paths) {
    const repository = findRepository(path);
    if (repository) appendRows(editsFile(repository), [{ at: Date.now(), session, agent, path } satisfies Edit]);
  }
}

export function editsSince(repository: Repository, time: number, bytes = 32_768): Edit[] {
  return lastRows<Edit>(editsFile(repository), bytes).filter((edit) => edit.at >= time);
}
