import { dirname, extname, join } from "pathe";
import { loadConfig } from "../../platform/config.ts";
import { findRepository, type Repository } from "../../platform/repository.ts";
import type { Activity } from "../authorship.ts";
import { ownChanges } from "../changes.ts";
import { checksFor, type ProjectCheck, projectChecks } from "../checks/project.ts";
import type { Entry } from "../ledger.ts";
import { standingOf } from "../receipts/standing.ts";
import { takeTree } from "../tree/take.ts";
import type { Turn } from "../turn.ts";
import type { Scene } from "./situation.ts";

/** More than a turn plausibly reaches, and few enough to scan within a hook's time. */
const MOST_REPOSITORIES = 16;

/** The working trees that a turn answers for: where it stands, where it took a baseline, and where it wrote. */
export function repositoriesOf(activity: Activity, turn: Turn, current: Repository | undefined): Repository[] {
  const written = activity.rows.flatMap((row) =>
    row.type === "call" && row.agent === activity.actor.agent ? row.paths ?? [] : []
  );
  const places = new Set([...turn.baselines.keys(), ...written.map(dirname)]);
  const found = [current, ...[...places].map((place) => place === current?.root ? current : findRepository(place))];
  return [...new Map(found.flatMap((each) => each ? [[each.root, each]] : [])).values()].slice(0, MOST_REPOSITORIES);
}

export interface Gathered {
  readonly scene: Scene;
  /** For the ledger, when the agent changed anything. */
  readonly entry?: Entry;
}

export async function gatherScene(activity: Activity, turn: Turn, repository: Repository): Promise<Gathered> {
  const { root } = repository;
  const baseline = turn.baselines.get(root);
  const [tree, { checks }] = await Promise.all([takeTree(repository), loadConfig(root, repository)]);
  const standing = await standingOf(repository, tree, { baseline });
  const changes = await ownChanges(activity, turn, standing);
  const ids = new Set(activity.rows.flatMap((row) => row.type === "receipt" ? row.id : []));
  const nearby = new Map<string, readonly ProjectCheck[]>();
  const scene: Scene = {
    root,
    receipts: standing.receipts.map((receipt) => {
      const inTurn = ids.has(receipt.id) && receipt.root === root;
      return { ...receipt, inTurn, changedByOthers: inTurn && receipt.changed?.some(changes.isOwn) === false };
    }),
    code: changes.code.map((path) => join(root, path)),
    changedProse: changes.all.length > changes.code.length,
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
