import { editsSince } from "../../evidence/edits.ts";
import { shown } from "../call.ts";
import type { Rule } from "../rule.ts";

const MINUTES = 10;

export const race: Rule = {
  id: "race",
  mode: "off",
  summary: `writing a file that another session wrote in the last ${MINUTES} minutes`,
  judge(call) {
    const { repository, actor, accesses } = call;
    const changes = accesses.filter(({ mode }) => mode === "write" || mode === "delete");
    if (!repository || !actor || changes.length === 0) return undefined;
    const lastWriters = new Map(
      editsSince(repository, Date.now() - MINUTES * 60_000).map(({ path, session }) => [path, session]),
    );
    const raced = changes.find(({ path }) => (lastWriters.get(path) ?? actor.session) !== actor.session);
    return raced &&
      `Another session wrote ${shown(raced.path, call)} in the last ${MINUTES} minutes and may still be at it. ` +
        "Work in a worktree of your own, or ask the user who should change it.";
  },
};
