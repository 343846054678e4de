import { attempt } from "../platform/faults.ts";
import type { Call } from "./call.ts";
import type { Rule, Verdict } from "./rule.ts";
import { skipHooks } from "./rules/skip-hooks.ts";

export const RULES: readonly Rule[] = [skipHooks];

/** Every objection to a call. A rule that throws is recorded as a fault and objects to nothing. */
export async function judgeCall(call: Call): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const rule of RULES) {
    const { id, mode } = rule;
    if (mode === "off") continue;
    const reason = await attempt(`the rule ${id}`, () => rule.judge(call));
    if (reason) verdicts.push({ rule: id, mode, reason });
  }
  return verdicts;
}
