import { z } from "zod";
import { BRIEFED_EVENTS, briefingFor, briefingText } from "../briefing/briefing.ts";
import { placeAt } from "../platform/place.ts";
import { defineCommand } from "./command.ts";

/** Hosts spell events `SessionStart` or `session_start`. */
function eventName(text: unknown): string {
  const name = String(text).replace(/(?<=[a-z])(?=[A-Z])|_/g, "-").toLowerCase();
  return name.startsWith("user-prompt") ? "prompt" : name;
}

export const context = defineCommand({
  name: "context",
  summary: "Print exactly what an agent here is told at an event",
  example: "tezgah context session-start",
  input: z.object({
    event: z.preprocess(eventName, z.enum(BRIEFED_EVENTS)).default("session-start").describe(BRIEFED_EVENTS.join(", ")),
  }),
  operands: ["event"],
  async run({ event }, { folder }) {
    const place = await placeAt(folder);
    const sections = place.config.armed ? briefingFor(event, place) : [];
    const text = briefingText(sections) ?? "";
    const size = (each: string): number => new TextEncoder().encode(each).length;
    return {
      event,
      text,
      bytes: size(text),
      sections: sections.map(({ name, text }) => ({ name, bytes: size(text) })),
    };
  },
  print: ({ text }) => text,
});
