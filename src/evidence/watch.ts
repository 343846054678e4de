import { join } from "pathe";
import { exists, listFolder, remove } from "../platform/files.ts";
import { fileNameFor } from "../platform/paths.ts";
import { readState, writeState } from "../platform/stored.ts";
import { sessionCache } from "./places.ts";

/** What the start of a call leaves for its end, when the call runs a check or a commit hook. */
export interface Watch {
  readonly at: number;
  readonly agent?: string;
  /** Where the line started. After the call, hosts report the folder that it moved to. */
  readonly folder: string;
  /** The tree of each working tree that it acts on, by root. Null where git failed. */
  readonly trees: Readonly<Record<string, string | null>>;
  /** It only commits, so whatever changes is the work of a commit hook. */
  readonly onlyCommits?: boolean;
  /** Redacted. Set once the call is left running, since the notice of its end does not repeat it. */
  readonly command?: string;
}

function watchesFolder(session: string): string {
  return join(sessionCache(session), "calls");
}

function watchFile(session: string, call: string): string {
  return join(watchesFolder(session), `${fileNameFor(call)}.json`);
}

export function keepWatch(session: string, call: string, watch: Watch): void {
  writeState(watchFile(session, call), watch);
}

export function isWatched(session: string, call: string): boolean {
  return exists(watchFile(session, call));
}

/** Takes a watch away, so that an event that arrives twice counts once. */
export function takeWatch(session: string, call: string): Watch | undefined {
  const watch = readState<Watch>(watchFile(session, call));
  if (watch) remove(watchFile(session, call));
  return watch;
}

export function isCheckRunning(session: string, since: number): boolean {
  return listFolder(watchesFolder(session)).some(({ name }) => {
    const watch = readState<Watch>(join(watchesFolder(session), name));
    return watch?.command !== undefined && watch.at >= since;
  });
}
