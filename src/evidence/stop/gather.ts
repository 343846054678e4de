import { dirname, extname, join } from "pathe";
import { loadConfig } from "../../platform/config.ts";
import type { Repository } from "../../platform/repository.ts";
import type { Activity } from "../authorship.ts";
import { ownChanges } from "../changes.ts";
import { checksFor, type ProjectCheck, projectChecks } from "../checks/project.ts";
import { isProse } from "../file-kinds.ts";
import type { Entry } from "../ledger.ts";
import { standingOf } from "../receipts/standing.ts";
import type { Turn } from "../turn.ts";
import type { Scene } from "./situation.ts";

export interface Gathered {
  readonly scene: Scene;
  /** For the ledger, when the agent changed anything. */
  readonly entry?: Entry;
}

export async function gatherScene(
  activity: Activity,
  turn: Turn,
  repository: Repository,
  tree: string,
): Promise<Gathered> {
  const { root } = repository;
  const baseline = turn.baselines.get(root);
  const { checks } = await loadConfig(root, repository);
  const standing = await standingOf(repository, tree, { baseline });
  const changes = await ownChanges(activity, turn, standing);
  const ids = new Set(activity.rows.flatMap((row) => row.type === "receipt" ? row.id : []));
  // A subagent shares the ledger with others, so what ran in the unread part of its turn may well be theirs.
  const unreadUntil = activity.actor.agent ? 0 : activity.unreadUntil ?? 0;
  const nearby = new Map<string, readonly ProjectCheck[]>();
  const scene: Scene = {
    root,
    receipts: standing.receipts.map((receipt) => {
      const inTurn = receipt.root === root &&
        (ids.has(receipt.id) || (receipt.at >= turn.at && receipt.at <= unreadUntil));
      return { ...receipt, inTurn, changedByOthers: inTurn && receipt.changed?.some(changes.isOwn) === false };
    }),
    code: changes.code.map((path) => join(root, path)),
    changedProse: changes.all.some(isProse),
    checksFor(path) {
      const key = `${dirname(path)}/*${extname(path)}`;
      if (!nearby.has(key)) nearby.set(key, checksFor(path, root, checks));
      return nearby.get(key)!;
    },
    projectChecks: () => projectChecks(root, checks),
  };
  const changed = baseline !== undefined && changes.all.length > 0;
  return {
    scene,
    entry: changed ? { type: "changes", root, from: baseline, to: tree, paths: changes.all } : undefined,
  };
}
