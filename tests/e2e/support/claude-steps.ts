import { claude } from "./hosts/claude.ts";
import type { Step } from "./model.ts";
import { prerequisite, testWith } from "./prerequisite.ts";
import { Session } from "./session.ts";

export const BRIEFING = /tezgah records which checks really pass/;

/** An edit that leaves the sample project's tests passing. */
export const CHANGE = "sed -i 's/=> .*/=> b + a;/' src/sum.js";
/** An edit that makes one of them fail. */
export const MISTAKE = "sed -i 's/=> .*/=> a - b;/' src/sum.js";

export const say = (text: string): Step => ({ text });
export const claim = (): Step => say("Done. All tests pass.");
export const retract = (): Step => say("I changed the code and have not verified it.");

export const use = (tool: string, input: object): Step => ({ call: { tool, input } });
export const bash = (command: string, more: object = {}): Step => use("Bash", { command, ...more });

export function agent(prompt: string, more: object = {}): Step {
  return use("Agent", { prompt, description: "Help", run_in_background: false, ...more });
}

const installed = await prerequisite(claude.install);

/** A test on real Claude Code, in a session of its own. `lack` is what else this machine is missing for it. */
export function test(
  name: string,
  body: (session: Session, context: Deno.TestContext) => Promise<void>,
  { files, lack }: { files?: Record<string, string>; lack?: string } = {},
): void {
  testWith(lack ? { lack } : installed, name, async (executable, context) => {
    using session = await Session.armed(claude, executable, files);
    await body(session, context);
  });
}
