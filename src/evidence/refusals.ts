import { join } from "pathe";
import { cacheFolder } from "../platform/paths.ts";
import { appendRows, lastRows } from "../platform/stored.ts";

// The status line counts refusals from this short file, since it cannot afford to read a ledger.

interface Refusal {
  readonly at: number;
  readonly session: string;
  /** The working tree, or else the folder. */
  readonly place: string;
}

const HALF_A_DAY = 43_200_000;

function refusalsFile(): string {
  return join(cacheFolder(), "refusals.jsonl");
}

export function noteRefusal(session: string, place: string): void {
  appendRows(refusalsFile(), [{ at: Date.now(), session, place } satisfies Refusal]);
}

/** Those of one session, or without one, those here in the last twelve hours. */
export function countRefusals(place: string, session?: string): number {
  return lastRows<Refusal>(refusalsFile(), 32_768)
    .filter((row) => session ? row.session === session : row.place === place && row.at > Date.now() - HALF_A_DAY)
    .length;
}
