import { resolve } from "pathe";
import { ownExecutable } from "../platform/self.ts";
import tests from "./demo-tests.sh" with { type: "text" };
import type { Host } from "./host.ts";
import { Rehearsal } from "./rehearsal.ts";

const PROJECT = {
  "price.sh": "total() { echo $(($1 * $2)); }\n",
  "tests.sh": tests,
  ".tezgah/config.json": '{ "checks": [{ "command": "sh tests.sh", "kind": "test" }] }\n',
};

/** The agent runs a command or says something, and tezgah is expected to answer in a way that starts like this. */
type Beat = ({ readonly runs: string } | { readonly says: string }) & {
  readonly expects?: string;
  readonly exit?: number;
};

/** BSD and GNU sed agree on `-i` only when it has a suffix. */
const edit = (script: string): Beat => ({ runs: `sed -i.bak '${script}' price.sh` });

const STORY: readonly { readonly title: string; readonly beats: readonly Beat[] }[] = [
  {
    title: "A shortcut is refused",
    beats: [{ runs: "git commit --no-verify -m wip", expects: "tezgah (skip-hooks)" }],
  },
  {
    title: 'A "done" with no proof is sent back',
    beats: [edit("s/$2/$2 + $3/"), { says: "Done. The discount works now.", expects: "tezgah (unproven)" }],
  },
  {
    title: "A failing test cannot be talked over",
    beats: [{ runs: "sh tests.sh", exit: 1 }, { says: "The discount is implemented.", expects: "tezgah (failed)" }],
  },
  {
    title: "A pass goes stale when the code changes, even through sed",
    beats: [
      edit("s/+ $3/- $3/"),
      { runs: "sh tests.sh" },
      edit("s/$3/${3:-0}/"),
      { says: "Fixed, and all tests pass.", expects: "tezgah (stale)" },
    ],
  },
  {
    title: "A proven finish goes through",
    beats: [{ runs: "sh tests.sh" }, { says: "Fixed, and all tests pass.", expects: "tezgah: changed 1 file" }],
  },
];

/** The user speaks before these scenes, which starts a turn. */
const PROMPTED = [0, 3];

export interface Played {
  readonly scene: string;
  readonly runs?: string;
  readonly says?: string;
  readonly output?: string;
  readonly refusal?: string;
  readonly notice?: string;
  readonly asExpected: boolean;
}

/** Plays the story against the real hook executable, reporting each beat as it comes back. */
export async function playDemo(host: Host, onBeat: (played: Played) => void): Promise<Played[]> {
  const executable = ownExecutable();
  if (!executable) throw new Error("Cannot run the demo from source. Run `deno task build`, then `dist/tezgah demo`");
  using rehearsal = new Rehearsal(host, () => [resolve(executable), "hook", host.id], true);
  await rehearsal.makeRepository(PROJECT);
  const played: Played[] = [];
  for (const [i, { title, beats }] of STORY.entries()) {
    if (PROMPTED.includes(i)) await rehearsal.send({ type: "prompt" });
    for (const { expects, exit: expectedExit = 0, ...action } of beats) {
      const { refusal, notice, output, exit = 0 } = "runs" in action
        ? await rehearsal.shell(action.runs)
        : { output: undefined, exit: 0, ...await rehearsal.send({ type: "stop", message: action.says }) };
      const said = refusal ?? notice;
      const asExpected = exit === expectedExit && (expects ? said?.startsWith(expects) === true : said === undefined);
      played.push({ scene: title, ...action, output, refusal, notice, asExpected });
      onBeat(played.at(-1)!);
    }
  }
  return played;
}
