import { z } from "zod";
import { standardModes } from "../gate/settings.ts";
import { oneLine } from "../platform/phrases.ts";
import { placeAt } from "../platform/place.ts";
import { acceptLoosenings, looseningsOf } from "../platform/policy.ts";
import { confirmed, defineCommand, yes } from "./command.ts";

export const accept = defineCommand({
  name: "accept",
  summary: "Review what this project's config would loosen, and let it take effect",
  example: "tezgah accept",
  input: z.object({ yes, revoke: z.boolean().optional().describe("take back all that was accepted for this project") }),
  async run(input, around) {
    const { config } = await placeAt(around.folder);
    const all = looseningsOf(config, standardModes());
    const waiting = all.filter(({ accepted }) => !accepted).map(({ text }) => text);
    if (input.revoke) {
      if (config.projectFolder) acceptLoosenings(config, []);
      return { result: "revoked" as const, loosenings: all.map(({ text }) => text) };
    }
    if (waiting.length === 0) return { result: "nothing" as const, loosenings: [] };
    around.say(`This project's config asks to:\n${waiting.map((text) => `  ${oneLine(text, 400)}\n`).join("")}`);
    if (!confirmed("Accept?", input.yes, around)) return { result: "declined" as const, loosenings: waiting };
    acceptLoosenings(config, all.map(({ text }) => text));
    return { result: "accepted" as const, loosenings: waiting };
  },
  print: ({ result }) =>
    ({
      revoked: "This project's config now only tightens.",
      nothing: "Nothing in this project's config waits for acceptance.",
      declined: "Nothing was accepted.",
      accepted: "Accepted. Anything that it loosens later will wait again.",
    })[result],
  exitCode: ({ result }) => result === "declined" ? 1 : 0,
});
