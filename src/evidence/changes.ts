import { join, relative } from "pathe";
import { stat } from "../platform/files.ts";
import { isInside } from "../platform/paths.ts";
import type { Repository } from "../platform/repository.ts";
import { type Activity, changedDuringCall, isNamed } from "./authorship.ts";
import { editsSince } from "./edits.ts";
import { isCode } from "./file-kinds.ts";
import type { Standing } from "./receipts/standing.ts";
import type { Turn } from "./turn.ts";

/** What an agent itself changed in one working tree during a turn. Paths are relative to its root. */
export interface Changes {
  readonly all: readonly string[];
  readonly code: readonly string[];
  /** Whether the agent made the last change to a path, whenever that was. */
  isOwn(path: string): boolean;
}

function headMovedSince({ gitFolder }: Repository, time: number): boolean {
  const log = stat(join(gitFolder, "logs/HEAD")) ?? stat(join(gitFolder, "reftable/tables.list"));
  return (log?.mtime?.getTime() ?? 0) >= time;
}

export async function ownChanges(
  activity: Activity,
  turn: Turn,
  standing: Pick<Standing, "repository" | "sinceBaseline">,
): Promise<Changes> {
  const { repository, sinceBaseline } = standing;
  const { root } = repository;
  const edits = activity.spans.length > 0 ? editsSince(repository, turn.at) : [];
  const named = (path: string): boolean => isNamed(activity, join(root, path));
  const isOwn = (path: string): boolean => named(path) || changedDuringCall(activity, join(root, path), edits);
  if (!sinceBaseline) {
    const all = [...activity.named].filter((path) => isInside(path, root)).map((path) => relative(root, path));
    return { all, code: all.filter(isCode), isOwn };
  }
  let all = sinceBaseline.all.map(({ path }) => path).filter(isOwn);
  if (!all.every(named) && headMovedSince(repository, turn.at)) {
    const arrived = await (await import("./arrivals.ts")).arrivedPaths(repository, turn.at);
    all = all.filter((path) => named(path) || !arrived.has(path));
  }
  const own = new Set(all);
  return { all, code: sinceBaseline.code.map(({ path }) => path).filter((path) => own.has(path)), isOwn };
}
