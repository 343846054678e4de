import { join } from "pathe";
import { receiptsFile, worktreeCache } from "../evidence/places.ts";
import type { Proof } from "../evidence/receipts/standing.ts";
import { exists, stampOf } from "../platform/files.ts";
import { hashOf } from "../platform/paths.ts";
import type { Repository } from "../platform/repository.ts";
import { startInBackground } from "../platform/self.ts";
import { readState, writeState } from "../platform/stored.ts";

/** How long a large tree's last state is shown before it is worked out again in the background. */
const FRESH_FOR = 3000;

/** How a working tree stood when it was last weighed, and what to look at to see whether that still holds. */
export interface Glance {
  readonly proof: Proof;
  readonly at: number;
  readonly watched: readonly string[];
  readonly stamp: string;
  /** `watched` is every file and folder, so an unchanged stamp leaves no doubt. */
  readonly isWhole: boolean;
}

export function glanceFile(repository: Repository): string {
  return join(worktreeCache(repository), "glance.json");
}

export function stampFor(repository: Repository, watched: readonly string[]): string {
  const own = ["tree.json", "edits.jsonl"].map((name) => `${worktreeCache(repository)}/${name}`);
  return hashOf(
    [receiptsFile(repository), ...own, ...watched.map((path) => `${repository.root}/${path}`)].map(stampOf).join(),
  );
}

/** Whether a working tree is proven, without starting git unless something is seen to have changed. */
export async function glanceAt(repository: Repository, afresh = false): Promise<Proof> {
  if (!exists(receiptsFile(repository))) return "unproven";
  const known = afresh ? undefined : readState<Glance>(glanceFile(repository));
  if (!known || known.stamp !== stampFor(repository, known.watched)) {
    return (await import("./look.ts")).lookAt(repository);
  }
  if (!known.isWhole && Math.abs(Date.now() - known.at) > FRESH_FOR) {
    writeState(glanceFile(repository), { ...known, at: Date.now() });
    startInBackground(["status", "--line", "--fresh"], repository.root);
  }
  return known.proof;
}
