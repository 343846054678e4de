import type { Call } from "./call.ts";

export type Mode = "off" | "warn" | "ask" | "block";

export interface Rule {
  readonly id: string;
  /** The mode that it has unless a config file says otherwise. */
  readonly mode: Mode;
  /** What the agent is told about it beforehand: a phrase that follows "Refused:". */
  readonly briefing?: string;
  /** One or two sentences: what is wrong, why, and what to do instead. Undefined when it has no objection. */
  judge(call: Call): string | undefined | Promise<string | undefined>;
}

export interface Verdict {
  readonly rule: string;
  readonly mode: Exclude<Mode, "off">;
  readonly reason: string;
}
