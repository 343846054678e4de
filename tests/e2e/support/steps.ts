import type { Step } from "./model.ts";

export const BRIEFING = /tezgah records which checks really pass/;

/** An edit that leaves the sample project's tests passing. */
export const CHANGE = "sed -i 's/=> .*/=> b + a;/' src/sum.js";
/** An edit that makes one of them fail. */
export const MISTAKE = "sed -i 's/=> .*/=> a - b;/' src/sum.js";

export const say = (text: string): Step => ({ text });
export const claim = (): Step => say("Done. All tests pass.");
export const retract = (): Step => say("I changed the code and have not verified it.");

export const use = (tool: string, input: object): Step => ({ call: { tool, input } });
