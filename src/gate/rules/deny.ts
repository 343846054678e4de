import { oneLine } from "../../platform/phrases.ts";
import { shown } from "../call.ts";
import type { Rule } from "../rule.ts";

export const deny: Rule = {
  id: "deny",
  mode: "block",
  summary: "the commands and paths listed under `deny`",
  async judge(call) {
    const { config, runs, accesses } = call;
    const entries = [...config.user.deny ?? [], ...config.project.deny ?? []];
    if (entries.length === 0 || runs.length + accesses.length === 0) return undefined;
    const { looseMatcher, pathMatcher } = await import("../patterns.ts");
    for (const { command, path, reason } of entries) {
      const matches = path ? pathMatcher(path, config.base) : () => false;
      const access = accesses.find((each) => matches(each.path) || matches(each.named));
      const what = access
        ? `Touching ${shown(access.named, call)}`
        : command && runs.some(looseMatcher(command)) && `\`${command}\``;
      if (what) {
        return `${oneLine(what)} is not allowed here. ${oneLine(reason ?? "Ask the user if it is needed.", 400)}`;
      }
    }
    return undefined;
  },
};
