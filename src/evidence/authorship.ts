import { dirname } from "pathe";
import { stat } from "../platform/files.ts";
import { ancestors } from "../platform/paths.ts";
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
  readonly rows: readonly Row[];
  /** The absolute paths that its calls named as ones to change. */
  readonly named: ReadonlySet<string>;
  /** When calls of its own that could change any file were running. */
  readonly spans: readonly (readonly [number, number])[];
}

export function activityOf(actor: Actor, turn: Turn): Activity {
  const tail = readTail(ledgerFile(actor.session), TURN_BYTES, turn.offset);
  const all = parseRows<Row>(tail.text);
  const rows = actor.agent ? all.filter((row) => row.agent === actor.agent) : all;
  const named = new Set<string>();
  const spans: [number, number][] = tail.cut ? [[turn.at, all[0]?.at ?? Date.now()]] : [];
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
  return { actor, rows, named, spans };
}

export function isNamed({ named }: Activity, path: string): boolean {
  for (const each of ancestors(path)) if (named.has(each)) return true;
  return false;
}

/** The time of the last change to a path. No tool can set this one back; for a deleted file it is its folder's. */
function changeTime(path: string): number {
  for (let each = path;; each = dirname(each)) {
    const info = stat(each, "keep");
    if (info || each === dirname(each)) return (info?.ctime ?? info?.mtime)?.getTime() ?? 0;
  }
}

/** Whether a path last changed while one of the agent's calls ran, and no other agent's file tool did it. */
export function changedDuringCall({ actor, spans }: Activity, path: string, edits: readonly Edit[]): boolean {
  if (spans.length === 0) return false;
  const time = changeTime(path);
  // Some file systems keep whole seconds only.
  const lag = time % 1000 === 0 ? 2000 : CLOCK_LAG;
  if (!spans.some(([from, to]) => time >= from - lag && time <= to)) return false;
  const last = edits.findLast((edit) => edit.path === path && edit.at >= time);
  return !last || (last.session === actor.session && (!actor.agent || last.agent === actor.agent));
}
