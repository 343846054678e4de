import { beginCall } from "../src/evidence/begin-call.ts";
import { record } from "../src/evidence/ledger.ts";
import { judgeAction } from "../src/gate/gate.ts";
import type { Verdict } from "../src/gate/rule.ts";
import { attempt } from "../src/platform/faults.ts";
import type { Place } from "../src/platform/place.ts";
import { redact } from "../src/platform/redact.ts";
import type { Answer, BeforeTool } from "./event.ts";

async function answerWith(event: BeforeTool, verdicts: readonly Verdict[]): Promise<Answer> {
  const { action } = event;
  const command = action.type === "shell" ? redact(action.command) : undefined;
  await attempt("writing the ledger", () =>
    record(
      event,
      ...verdicts.map((verdict) => ({
        type: "verdict" as const,
        ...verdict,
        reason: redact(verdict.reason),
        tool: action.tool,
        command,
      })),
    ));
  const say = ({ rule, reason }: Verdict): string => `tezgah (${rule}): ${redact(reason, 1000)}`;
  const refusal = verdicts.find(({ mode }) => mode === "block") ?? verdicts.find(({ mode }) => mode === "ask");
  if (refusal) return { refusal: say(refusal), ask: refusal.mode === "ask" };
  return { context: verdicts.map(say).join("\n") || undefined };
}

export async function beforeTool(event: BeforeTool, place: Place): Promise<Answer> {
  const { call, verdicts } = await judgeAction(event.action, place, event);
  if (call && !verdicts.some(({ mode }) => mode === "block")) {
    await attempt("noting the start of a call", () => beginCall(event, event.call, call));
  }
  return verdicts.length > 0 ? answerWith(event, verdicts) : {};
}
