import { oneLine } from "../../platform/phrases.ts";
import { autonomyOf } from "../../platform/policy.ts";
import { has } from "../../shell/options.ts";
import { type PushedRef, pushesOf } from "../pushes.ts";
import type { Rule } from "../rule.ts";

const NEEDS: Record<PushedRef["standing"], string> = {
  feature: "P1",
  staging: "P2",
  production: "P3",
  tag: "P3",
  unknown: "P3",
};

export const autonomy: Rule = {
  id: "autonomy",
  mode: "block",
  summary: "pushes beyond the autonomy class, once one is set",
  judge({ gits, config }) {
    const level = gits.length > 0 ? autonomyOf(config) : undefined;
    if (!level || level === "P3") return undefined;
    for (const { refs, options } of pushesOf(gits)) {
      const beyond = refs.find(({ standing }) => NEEDS[standing] > level);
      if (beyond?.standing === "unknown") return "It cannot be told which branch this would push to. Name the branch.";
      const what = has(options, "--tags --follow-tags") ? "tags" : beyond && `to ${oneLine(beyond.target)}`;
      if (what) {
        return `Agents here (autonomy ${level}) may not push ${what}. Push a feature branch and open a pull request.`;
      }
    }
    return undefined;
  },
};
