import { hashOf } from "../../src/platform/paths.ts";
import { recall, remember } from "../memory.ts";
import { listOf, objectOf, type Payload, textOf } from "../payload.ts";
import { rowsAtEnd } from "../transcript.ts";

// `prompt_response` is all that the model has said since the prompt: remarks between calls and refused answers too.

const MOST_TRANSCRIPT = 2 ** 20;

interface Refused {
  readonly length: number;
  readonly hash: string;
}

function lastRecorded(file: string): string | undefined {
  const last = rowsAtEnd(file, MOST_TRANSCRIPT, /"gemini"/).findLast(({ type }) => type === "gemini")?.content;
  return (textOf(last) ?? listOf(last).map((part) => textOf(objectOf(part).text) ?? "").join("")).trim();
}

/** The model's last message. Without a transcript that agrees, it is all that came after the last refusal. */
export function finalMessage(session: string, payload: Payload): string {
  const all = textOf(payload.prompt_response) ?? "";
  const file = textOf(payload.transcript_path);
  const last = file && lastRecorded(file);
  if (last && all.trimEnd().endsWith(last)) return last;
  // `stop_hook_active` is no guide: it is false again once the retry has called a tool.
  const refused = recall<Refused | null>(session, "refused");
  const isRetry = refused && all[refused.length] === "\n" && hashOf(all.slice(0, refused.length)) === refused.hash;
  return isRetry ? all.slice(refused.length + 1) : all;
}

export function noteStop(session: string, payload: Payload, isRefused: boolean): void {
  const all = textOf(payload.prompt_response) ?? "";
  if (isRefused) remember(session, "refused", { length: all.length, hash: hashOf(all) } satisfies Refused);
  else if (recall(session, "refused")) remember(session, "refused", null);
}
