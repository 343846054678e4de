import type { Answer, Event } from "../../hooks/event.ts";
import { hashOf } from "../../src/platform/paths.ts";
import { objectOf, type Payload, PayloadError, requiredText, textOf } from "../payload.ts";
import type { Protocol } from "../protocol.ts";
import { failureOf, isNotification, jobsIn, jobsOfSubagent, successOf } from "./results.ts";
import { actionOf } from "./tools.ts";

/** Events that Claude Code has and tezgah does not act on. */
const UNUSED = /^(PostToolBatch|Permission\w+|(Pre|Post)Compact|SessionEnd|Notification)$/;

function read(payload: Payload, given?: string): Event | undefined {
  const name = textOf(payload.hook_event_name) ?? given ?? requiredText(payload, "hook_event_name");
  const origin = {
    host: "claude",
    session: textOf(payload.session_id) ?? "unknown",
    agent: textOf(payload.agent_id),
    folder: textOf(payload.cwd) ?? Deno.cwd(),
  };
  switch (name) {
    case "PreToolUse":
    case "PostToolUse":
    case "PostToolUseFailure": {
      const action = actionOf(requiredText(payload, "tool_name"), objectOf(payload.tool_input));
      const call = textOf(payload.tool_use_id) ?? hashOf(JSON.stringify(action));
      if (name === "PreToolUse") return { ...origin, type: "before-tool", call, action };
      const ending = name === "PostToolUse" ? successOf(payload) : failureOf(payload);
      return { ...origin, type: "after-tool", call, action, ...ending };
    }
    case "UserPromptSubmit": {
      const text = requiredText(payload, "prompt");
      return isNotification(text)
        ? { ...origin, type: "jobs-ended", jobs: jobsIn(text) }
        : { ...origin, type: "prompt", text };
    }
    case "SessionStart":
      return { ...origin, type: "session-start", source: textOf(payload.source) ?? "startup" };
    case "SubagentStart":
      return { ...origin, type: "subagent-start" };
    case "Stop":
    case "SubagentStop":
      // Compaction ends as a subagent with no type, whose message is the summary.
      if (name === "SubagentStop" && !payload.agent_type) return undefined;
      return {
        ...origin,
        type: "stop",
        message: textOf(payload.last_assistant_message) ?? "",
        jobs: jobsOfSubagent(payload),
      };
    default:
      if (UNUSED.test(name)) return undefined;
      throw new PayloadError(`The event "${name.slice(0, 60)}" is not known`);
  }
}

const EVENT_NAMES: Record<Event["type"], string> = {
  "session-start": "SessionStart",
  "subagent-start": "SubagentStart",
  "prompt": "UserPromptSubmit",
  "jobs-ended": "UserPromptSubmit",
  "before-tool": "PreToolUse",
  "after-tool": "PostToolUse",
  "stop": "Stop",
};

function write({ refusal, ask, context, notice }: Answer, type: Event["type"], payload: Payload): object | undefined {
  if (type === "stop" && refusal) return { decision: "block", reason: refusal, systemMessage: notice };
  const specific = refusal
    ? { permissionDecision: ask ? "ask" : "deny", permissionDecisionReason: refusal }
    : context && { additionalContext: context };
  if (!specific && !notice) return undefined;
  const hookEventName = textOf(payload.hook_event_name) ?? EVENT_NAMES[type];
  return { hookSpecificOutput: specific ? { hookEventName, ...specific } : undefined, systemMessage: notice };
}

export const claude: Protocol = { read, write };
