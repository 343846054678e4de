import { isInside } from "../../platform/paths.ts";
import { PATH_CLASSES, pathClassesOf } from "../../platform/policy.ts";
import { shown } from "../call.ts";
import type { Rule } from "../rule.ts";

export const paths: Rule = {
  id: "paths",
  mode: "block",
  summary: "changes to paths classed `kernel`; it asks about those classed `gated`",
  async judge(call) {
    const { config } = call;
    const changes = call.accesses.filter(({ mode }) => mode !== "read");
    if (changes.length === 0 || !(config.user.paths ?? config.project.paths)) return undefined;
    const { pathMatcher } = await import("../patterns.ts");
    const lists = pathClassesOf(config).map((list) =>
      list.map(([glob, name]) => ({ glob, rank: PATH_CLASSES.indexOf(name), matches: pathMatcher(glob, config.base) }))
        .sort((a, b) => b.glob.length - a.glob.length || b.rank - a.rank)
    );
    const ranked = changes.map(({ path, mode, deep }) => {
      const ranks = lists.map((list) => list.find(({ matches }) => matches(path))?.rank ?? 0);
      // Removing a folder takes the classed paths below it too.
      const below = mode === "delete" && deep
        ? lists.flat().filter(({ glob }) => isInside(`${config.base}/${glob}`, path))
        : [];
      return { path, name: PATH_CLASSES[Math.max(...ranks, ...below.map(({ rank }) => rank))] };
    });
    const kernel = ranked.find(({ name }) => name === "kernel");
    if (kernel) return `${shown(kernel.path, call)} is not for agents to change. Tell the user what change is needed.`;
    const gated = ranked.find(({ name }) => name === "gated");
    return gated && { ask: `A change to ${shown(gated.path, call)} needs the user's approval.` };
  },
};
