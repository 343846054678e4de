import { z } from "zod";
import { playDemo, type Played } from "../setup/demo.ts";
import { defineCommand } from "./command.ts";
import { paint, type Tone } from "./layout.ts";

const WIDTH = 84;

function labelled(label: string, text: string | undefined, tone: Tone): string[] {
  const lines =
    text?.trim().split("\n").flatMap((line) => line.match(new RegExp(`\\S.{0,${WIDTH}}(?=\\s|$)|\\S+`, "g")) ?? []) ??
      [];
  return lines.map((line, i) => `  ${paint((i === 0 ? label : "").padEnd(10), tone)} ${line}\n`);
}

function show({ runs, says, output, refusal, notice, asExpected }: Played): string {
  return [
    ...labelled("agent runs", runs, "quiet"),
    ...labelled("agent says", says, "quiet"),
    ...labelled("", output, "quiet"),
    ...labelled("refused", refusal, "bad"),
    ...labelled("you see", notice, "good"),
    ...labelled("UNEXPECTED", asExpected ? undefined : "This is not what should have happened.", "bad"),
  ].join("");
}

export const demo = defineCommand({
  name: "demo",
  summary: "Play a short agent session against the real hooks, in a throwaway repository",
  example: "tezgah demo",
  input: z.object({}),
  async run(_, { hosts, say }) {
    const scenes: string[] = [];
    return playDemo((await hosts())[0]!, (played) => {
      if (scenes.at(-1) !== played.scene) {
        say(`${scenes.length > 0 ? "\n" : ""}${paint(`${scenes.push(played.scene)}. ${played.scene}`, "strong")}\n`);
      }
      say(show(played));
    });
  },
  print: (played) =>
    played.every(({ asExpected }) => asExpected)
      ? "\nEvery answer above came from the real hook. To arm your hosts: tezgah setup --install"
      : "\nThe demo did not go as it should. Next: tezgah status",
  exitCode: (played) => played.every(({ asExpected }) => asExpected) ? 0 : 1,
});
