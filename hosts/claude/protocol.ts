import type { Event } from "../../hooks/event.ts";
import { type Dialect, readShaped, writeShaped } from "../claude-shaped.ts";
import type { Payload } from "../payload.ts";
import type { Protocol } from "../protocol.ts";
import { failureOf, isNotification, jobsIn, jobsOfSubagent, successOf } from "./results.ts";
import { actionOf } from "./tools.ts";

const DIALECT: Dialect = {
  host: "claude",
  actionOf,
  endingOf: (payload, name) => name === "PostToolUse" ? successOf(payload) : failureOf(payload),
};

/** Cursor and Copilot CLI also run the hooks in Claude's settings. Their own wiring reports those events. */
function isForeign(payload: Payload): boolean {
  // A timestamp alone is a field that Claude Code might gain. It always names a transcript in its own `projects`.
  const isCopilot = "timestamp" in payload && !/[\\/]projects[\\/]/.test(String(payload.transcript_path));
  return isCopilot || "cursor_version" in payload || "conversation_id" in payload;
}

function read(payload: Payload, given?: string): Event | undefined {
  if (isForeign(payload)) return undefined;
  const event = readShaped(DIALECT, payload, given);
  if (event?.type === "prompt" && isNotification(event.text)) {
    return { ...event, type: "jobs-ended", jobs: jobsIn(event.text) };
  }
  if (event?.type !== "stop") return event;
  // Compaction ends as a subagent with no type, whose message is the summary.
  if ((payload.hook_event_name ?? given) === "SubagentStop" && !payload.agent_type) return undefined;
  return { ...event, jobs: jobsOfSubagent(payload) };
}

export const claude: Protocol = { read, write: writeShaped };
