import { RULES } from "../gate/gate.ts";
import type { Place } from "../platform/place.ts";
import { ownCommand } from "../platform/self.ts";
import proof from "./proof.md" with { type: "text" };

export const BRIEFED_EVENTS = ["session-start", "subagent-start", "prompt"] as const;
export type BriefedEvent = typeof BRIEFED_EVENTS[number];

export interface Section {
  readonly name: string;
  readonly text: string;
}

function gateSection(): string {
  const refused = RULES.flatMap(({ briefing, mode }) => mode === "block" && briefing ? briefing : []);
  if (refused.length === 0) return "";
  return `tezgah refuses ${refused.join("; ")}. After a refusal, do what it suggests or tell the user; ` +
    "do not look for another way to the same effect.";
}

/** What an agent is told at an event. */
export function briefingFor(event: BriefedEvent, { repository }: Place): Section[] {
  if (event === "prompt") return [];
  const command = ownCommand();
  return [
    { name: "proof", text: repository ? proof.trim().replaceAll("{tezgah}", () => command) : "" },
    { name: "gate", text: gateSection() },
  ].filter(({ text }) => text !== "");
}

export function briefingText(sections: readonly Section[]): string | undefined {
  return sections.map(({ text }) => text).join("\n\n") || undefined;
}
