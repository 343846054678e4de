import { join } from "pathe";
import { listFolder } from "../../platform/files.ts";
import type { Repository } from "../../platform/repository.ts";
import { readState, writeState } from "../../platform/stored.ts";
import { worktreeCache } from "../places.ts";
import type { Difference } from "../tree/diff.ts";

export interface Changed extends Difference {
  /** Someone else changed the file after the agent did, so `after` holds their work too. */
  readonly shared?: boolean;
}

/** A state of the working tree to go back to, as the files that one session, or one rollback, changed from it. */
export interface Snapshot {
  readonly id: string;
  /** When its last change was made. */
  readonly at: number;
  /** Absent for the snapshot that a rollback takes of itself. */
  readonly session?: string;
  /** When its turn began. */
  readonly turn?: number;
  readonly files: readonly Changed[];
  /** Paths that others changed in the same time. */
  readonly others: readonly string[];
  /** Absolute paths that the session wrote and the tree did not show. */
  readonly unseen: readonly string[];
}

export function snapshotsFolder(worktree: string): string {
  return join(worktree, "snapshots");
}

export function storeSnapshot(repository: Repository, content: Omit<Snapshot, "id">): Snapshot {
  const snapshot = { id: crypto.randomUUID().slice(0, 8), ...content };
  writeState(snapshotFile(worktreeCache(repository), snapshot), snapshot);
  return snapshot;
}

export function snapshotFile(worktree: string, { at, id }: Pick<Snapshot, "at" | "id">): string {
  return join(snapshotsFolder(worktree), `${at}-${id}.json`);
}

/** Oldest first. `worktree` is the working tree's folder in the cache. */
export function readSnapshots(worktree: string): Snapshot[] {
  const names = listFolder(snapshotsFolder(worktree)).map(({ name }) => name).filter((name) => name.endsWith(".json"));
  return names.sort().flatMap((name) => readState<Snapshot>(join(snapshotsFolder(worktree), name)) ?? []);
}
