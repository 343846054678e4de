import { join } from "pathe";
import { stat } from "../../platform/files.ts";
import { withLock } from "../../platform/lock.ts";
import { findRepository, type Repository } from "../../platform/repository.ts";
import { type Activity, activityOf, changedDuringCall, isNamed } from "../authorship.ts";
import { ownChanges } from "../changes.ts";
import type { Actor } from "../ledger.ts";
import { sessionCache } from "../places.ts";
import { diffTrees } from "../tree/diff.ts";
import { takeTree } from "../tree/take.ts";
import { addMark, type Mark, readTurn } from "../turn.ts";
import { storeSnapshot } from "./store.ts";

const MOST_LISTED = 200;

/** Tells the files whose last change was not made by one of the agent's calls. */
function strangerTest(activity: Activity): (path: string) => boolean {
  const written = new Map<string, number>();
  for (const row of activity.rows) {
    // A call that was never answered may have written at any time since.
    if (row.type === "began" && !row.opaque) { for (const path of row.paths) written.set(path, Infinity); }
    if (row.type === "call") { for (const path of row.paths ?? []) written.set(path, row.at); }
  }
  return (path) => {
    const modified = stat(path, "keep")?.mtime?.getTime();
    return modified !== undefined && modified > (written.get(path) ?? 0) && !changedDuringCall(activity, path, []);
  };
}

/** Stores what an agent changed in a working tree since the turn's last mark, and moves the mark to this tree. */
export function cutSnapshot(actor: Actor, repository: Repository, known?: string): Promise<string> {
  return withLock(join(sessionCache(actor.session), "lock"), async () => {
    const turn = readTurn(actor);
    const mark = turn.marks.get(repository.root);
    const tree = known ?? await takeTree(repository);
    const all = mark && (await diffTrees(repository, [mark.tree], tree)).get(mark.tree);
    if (all?.length) {
      const activity = activityOf(actor, turn);
      const own = new Set((await ownChanges(activity, turn, { repository, sinceBaseline: { all, code: [] } })).all);
      const isStrangers = strangerTest(activity);
      const absolute = (path: string): string => join(repository.root, path);
      const files = all.filter(({ path }) => own.has(path))
        .map((file) =>
          isNamed(activity, absolute(file.path)) && isStrangers(absolute(file.path)) ? { ...file, shared: true } : file
        );
      const seen = new Set(all.map(({ path }) => absolute(path)));
      const others = all.map(({ path }) => path).filter((path) => !own.has(path)).slice(0, MOST_LISTED);
      const unseen = [...activity.named].filter((path) => !seen.has(path)).slice(0, MOST_LISTED);
      const at = Math.max(mark!.at, activity.rows.at(-1)?.at ?? 0);
      if (files.length > 0) {
        storeSnapshot(repository, { at, session: actor.session, turn: turn.at, files, others, unseen });
      }
    }
    if (mark) addMark(actor, repository.root, tree);
    return tree;
  });
}

/** Cuts a snapshot if someone else has changed one of these files, so that undoing the agent's edit keeps theirs. */
export async function cutBeforeEdit(actor: Actor, repository: Repository, paths: readonly string[]): Promise<void> {
  if (paths.some(strangerTest(activityOf(actor, readTurn(actor))))) await cutSnapshot(actor, repository);
}

/** Cuts the snapshots of a turn that was interrupted or is still going on. Gives the trees that it took, by root. */
export async function cutPending(actor: Actor, onlyIn?: Repository): Promise<Map<string, string>> {
  const turn = readTurn(actor);
  const { rows } = activityOf(actor, turn);
  const isBehind = ({ at }: Mark): boolean =>
    rows.some((row) =>
      row.at >= at && (row.type === "began" || row.type === "job" || (row.type === "call" && row.paths))
    );
  const trees = new Map<string, string>();
  for (const [root, mark] of turn.marks) {
    const repository = isBehind(mark) && (!onlyIn || root === onlyIn.root) ? findRepository(root) : undefined;
    if (repository?.root === root) trees.set(root, await cutSnapshot(actor, repository));
  }
  return trees;
}
