import { git } from "../../platform/git.ts";
import type { Repository } from "../../platform/repository.ts";
import type { Blob } from "../tree/diff.ts";
import { inStore } from "../tree/store.ts";
import { storedAmong } from "./blobs.ts";
import type { Snapshot } from "./store.ts";

/** What a rollback does about one file. */
export interface Step {
  readonly path: string;
  /** `conflict`: someone else's edit is in the way. `no copy`: it could not be restored, or that not undone. */
  readonly action: "restore" | "delete" | "conflict" | "no copy";
  readonly current?: Blob;
  readonly target?: Blob;
}

function isSame(a?: Blob, b?: Blob): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}

async function filesOf(repository: Repository, tree: string): Promise<Map<string, Blob>> {
  const listing = await git(["ls-tree", "-r", "-z", "--full-tree", tree], inStore(repository));
  return new Map(
    [...listing.matchAll(/(\d+) blob (\w+)\t([^\0]*)\0/g)].map((
      [, mode = "", id = "", path = ""],
    ) => [path, { mode, id }]),
  );
}

/** How to take back some snapshots' changes, given oldest first, from the working tree whose id is `tree`. */
export async function planRollback(
  repository: Repository,
  snapshots: readonly Snapshot[],
  tree: string,
  force: boolean,
): Promise<Step[]> {
  const histories = Map.groupBy(snapshots.flatMap(({ files }) => files), ({ path }) => path);
  const now = await filesOf(repository, tree);
  const steps = [...histories].flatMap(([path, history]): Step[] => {
    const [target, current] = [history[0]!.before, now.get(path)];
    if (isSame(target, current)) return [];
    // Any gap between what one change left and what the next found is someone else's work.
    const isOwn = history.every((change, i) =>
      !change.shared && isSame(change.after, history[i + 1] ? history[i + 1]!.before : current)
    );
    // After a part of the history was taken back, the file is as one of its changes found it.
    const isRewound = history.some((change, i) =>
      isSame(change.before, current) &&
      history.slice(0, i).every((each, j) => !each.shared && isSame(each.after, history[j + 1]!.before))
    );
    return [{
      path,
      current,
      target,
      action: !isOwn && !isRewound && !force ? "conflict" : target ? "restore" : "delete",
    }];
  });
  const stored = await storedAmong(
    repository,
    steps.flatMap(({ current, target }) => [current?.id ?? [], target?.id ?? []].flat()),
  );
  const isCopied = (blob?: Blob): boolean => !blob || stored.has(blob.id);
  return steps.map((step): Step =>
    isCopied(step.current) && isCopied(step.target) && !step.path.includes("\uFFFD")
      ? step
      : { ...step, action: "no copy" }
  )
    .sort((a, b) => a.path < b.path ? -1 : 1);
}

export function isCarriedOut({ action }: Step): boolean {
  return action === "restore" || action === "delete";
}
