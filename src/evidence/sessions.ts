import { join } from "pathe";
import { listFolder, stat } from "../platform/files.ts";
import { fileNameFor } from "../platform/paths.ts";
import { lastRows } from "../platform/stored.ts";
import type { Row } from "./ledger.ts";
import { ledgersFolder } from "./places.ts";

/** A session that has a ledger on this machine. */
export interface Session {
  /** The host's id for it, as far as a file name keeps it. */
  readonly id: string;
  readonly file: string;
  readonly lastActive: number;
}

/** Newest first. */
export function listSessions(): Session[] {
  return listFolder(ledgersFolder()).filter(({ name }) => name.endsWith(".jsonl")).map(({ name }) => {
    const file = join(ledgersFolder(), name);
    return { id: name.replace(/-\w+\.jsonl$/, ""), file, lastActive: stat(file)?.mtime?.getTime() ?? 0 };
  }).sort((a, b) => b.lastActive - a.lastActive);
}

/** By its whole id, or by the start of it. */
export function findSession(id: string): Session {
  const sessions = listSessions();
  const exact = sessions.find(({ file }) => file.endsWith(`/${fileNameFor(id)}.jsonl`));
  const matches = exact ? [exact] : sessions.filter((session) => session.id.startsWith(id));
  if (matches.length === 1) return matches[0]!;
  throw new Error(matches.length > 0 ? `Several sessions start with "${id}"` : `There is no session "${id}"`);
}

/** The last `count` rows of a session, oldest first. */
export function lastRowsOf({ file }: Session, count: number): Row[] {
  const size = stat(file)?.size ?? 0;
  for (let bytes = count * 512;; bytes *= 4) {
    const rows = lastRows<Row>(file, bytes);
    if (rows.length >= count || bytes >= size) return rows.slice(-count);
  }
}
