import { claude } from "./hosts/claude.ts";
import type { Step } from "./model.ts";
import { testsOn } from "./session.ts";
import { use } from "./steps.ts";

export * from "./steps.ts";

export const bash = (command: string, more: object = {}): Step => use("Bash", { command, ...more });

export function agent(prompt: string, more: object = {}): Step {
  return use("Agent", { prompt, description: "Help", run_in_background: false, ...more });
}

export const test = await testsOn(claude);
