import { dirname } from "pathe";
import { stat } from "../platform/files.ts";
import { ancestors } from "../platform/paths.ts";
import { findRepository, type Repository } from "../platform/repository.ts";
import { parseRows, readTail } from "../platform/stored.ts";
import type { Edit } from "./edits.ts";
import type { Actor, Row } from "./ledger.ts";
import { ledgerFile } from "./places.ts";
import type { Turn } from "./turn.ts";

/** About 400 calls. Any change before those, in a longer turn, is taken to be the agent's. */
const TURN_BYTES = 131_072;
/** Files are stamped from a clock that ticks up to this many milliseconds behind ours. */
const CLOCK_LAG = 10;

/** What an agent did in one turn. The main agent's includes its subagents'. */
export interface Activity {
  readonly actor: Actor;
  /** When the turn began. */
  readonly since: number;
  readonly rows: readonly Row[];
  /** The absolute paths that its calls named as ones to change. */
  readonly named: ReadonlySet<string>;
  /** When calls of its own that could change any file were running. */
  readonly spans: readonly (readonly [number, number])[];
  /** In a long turn, the time before which its rows were not read. */
  readonly unreadUntil?: number;
}

export function activityOf(actor: Actor, turn: Turn): Activity {
  const tail = readTail(ledgerFile(actor.session), TURN_BYTES, turn.offset);
  const all = parseRows<Row>(tail.text);
  const rows = actor.agent ? all.filter((row) => row.agent === actor.agent) : all;
  const named = new Set<string>();
  const unreadUntil = tail.cut ? all[0]?.at ?? Date.now() : undefined;
  const spans: [number, number][] = unreadUntil ? [[turn.at, unreadUntil]] : [];
  const open = new Map<string, { readonly began: Row & { type: "began" }; readonly span: [number, number] }>();
  const unanswered = new Map<string | undefined, [number, number]>();
  for (const row of rows) {
    // A call that was never answered ran, if at all, until its agent did something else.
    const pending = unanswered.get(row.agent);
    if (pending?.[1] === Infinity) pending[1] = row.at;
    if (row.type === "began") {
      const span: [number, number] = [row.at, Infinity];
      open.set(row.call, { began: row, span });
      unanswered.set(row.agent, span);
      if (row.opaque) spans.push(span);
    } else if (row.type === "call" || row.type === "job") {
      const call = open.get(row.call);
      if (call) call.span[1] = row.at;
      if (row.type === "job" || row.result === "running") continue;
      open.delete(row.call);
      // A file tool that failed changed nothing, but a failed command may have.
      if (row.result === "failed" && row.command === undefined) continue;
      for (const path of [...row.paths ?? [], ...call?.began.paths ?? []]) named.add(path);
    }
  }
  for (const { began } of open.values()) for (const path of began.paths) named.add(path);
  return { actor, since: turn.at, rows, named, spans, unreadUntil };
}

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

export function isNamed({ named }: Activity, path: string): boolean {
  for (const each of ancestors(path)) if (named.has(each)) return true;
  return false;
}

/**
 * The earliest and latest time at which a path can have last changed; for a deleted file, its folder's. No tool can set
 * ctime back, but Deno gives it in whole seconds, so mtime is used when the two agree.
 */
function changeTime(path: string, since: number): [number, number] {
  const info = [...ancestors(path)].values().map((each) => stat(each, "keep")).find(Boolean);
  const modified = info?.mtime?.getTime() ?? 0;
  const changed = info?.ctime?.getTime() ?? modified;
  // A file that changed in this turn and has an older mtime was moved, or had its mode changed.
  const isExact = modified >= since && modified % 1000 !== 0 &&
    Math.floor(modified / 1000) === Math.floor(changed / 1000);
  return isExact ? [modified, modified + CLOCK_LAG] : [changed, changed + 1000 + CLOCK_LAG];
}

/** Whether a path last changed while one of the agent's calls ran, and no other agent's file tool did it. */
export function changedDuringCall({ actor, since, spans }: Activity, path: string, edits: readonly Edit[]): boolean {
  if (spans.length === 0) return false;
  const [earliest, latest] = changeTime(path, since);
  if (!spans.some(([from, to]) => latest >= from && earliest <= to)) return false;
  const last = edits.findLast((edit) => edit.path === path && edit.at >= earliest);
  return !last || (last.session === actor.session && (!actor.agent || last.agent === actor.agent));
}
