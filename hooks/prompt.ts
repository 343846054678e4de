import { record } from "../src/evidence/ledger.ts";
import { ensureBaseline, startTurn } from "../src/evidence/turn.ts";
import type { Place } from "../src/platform/place.ts";
import type { Answer, Prompt } from "./event.ts";

export async function prompt(event: Prompt, { folder, repository }: Place): Promise<Answer> {
  startTurn(event);
  record(event, { type: "turn", host: event.host, folder });
  // Taken now, while the user expects a pause, so that no tool call has to wait for it.
  if (repository) await ensureBaseline(event, repository);
  return {};
}
