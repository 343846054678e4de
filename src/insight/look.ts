import { dirname, relative } from "pathe";
import { editsSince } from "../evidence/edits.ts";
import { type Proof, proofOf, standingOf } from "../evidence/receipts/standing.ts";
import { inStore } from "../evidence/tree/store.ts";
import { takeTree } from "../evidence/tree/take.ts";
import { stat } from "../platform/files.ts";
import { gitList } from "../platform/git.ts";
import type { Repository } from "../platform/repository.ts";
import { writeState } from "../platform/stored.ts";
import { type Glance, glanceFile, stampFor } from "./glance.ts";

/** As many as can be examined in the time that a gate call takes. */
const MOST_WATCHED = 250;
/** An index this large has too many entries to be worth listing. */
const LARGE_INDEX = 60_000;

/** Weighs a working tree, and leaves what the next glance needs. */
export async function lookAt(repository: Repository): Promise<Proof> {
  const started = Date.now();
  const standing = await standingOf(repository, await takeTree(repository));
  const isSmall = (stat(`${repository.gitFolder}/index`)?.size ?? 0) < LARGE_INDEX;
  const all = isSmall
    ? await gitList(["ls-tree", "-r", "-t", "-z", "--name-only", standing.tree], inStore(repository))
    : undefined;
  const isWhole = all !== undefined && all.length <= MOST_WATCHED;
  const recent = [
    ...editsSince(repository, 0).map(({ path }) => relative(repository.root, path)).reverse(),
    ...standing.receipts.toReversed().flatMap(({ changed }) => changed?.slice(0, 20) ?? []),
  ].flatMap((path) => [path, dirname(path)]);
  const watched = [".", ...isWhole ? all : [...new Set(recent)].slice(0, MOST_WATCHED / 2)];
  const stamp = stampFor(repository, watched);
  // A file that changed during the scan may be in the stamp and not in the tree.
  const isSettled = watched.every((path) => (stat(`${repository.root}/${path}`)?.mtime?.getTime() ?? 0) < started);
  const glance: Glance = { proof: proofOf(standing), at: Date.now(), watched, stamp: isSettled ? stamp : "", isWhole };
  writeState(glanceFile(repository), glance);
  return glance.proof;
}
