import { redact } from "../../src/platform/redact.ts";
import { recall, remember } from "../memory.ts";
import { listOf, objectOf, type Payload, textOf } from "../payload.ts";
import { rowsAtEnd } from "../transcript.ts";

/** From each end of a long answer, which is where claims stand. */
const MOST_KEPT = 16_000;
const TRANSCRIPT_TAIL = 262_144;

export function keepResponse(session: string, text: string): void {
  // Redacted whole, since a cut could take away the words by which a secret is known.
  const clean = redact(text, Infinity);
  const isLong = clean.length > 2 * MOST_KEPT;
  remember(session, "response", isLong ? `${clean.slice(0, MOST_KEPT)}\n\n${clean.slice(-MOST_KEPT)}` : clean);
}

export function takeResponse(session: string): string | undefined {
  const text = recall<string>(session, "response");
  if (text !== undefined) remember(session, "response", undefined);
  return text;
}

/** For the command-line agent, which may send no `afterAgentResponse`. Text that leads to a tool call is not final. */
export function lastInTranscript(payload: Payload): string {
  const file = textOf(payload.transcript_path);
  const last = file && rowsAtEnd(file, TRANSCRIPT_TAIL, /"role"/).at(-1);
  const blocks = last && last.role === "assistant" ? listOf(objectOf(last.message).content).map(objectOf) : [];
  return blocks.some(({ type }) => type === "tool_use") ? "" : blocks.map(({ text }) => textOf(text) ?? "").join("\n");
}
