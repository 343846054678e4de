import { oneLine } from "../../platform/phrases.ts";
import type { Run } from "../../shell/line.ts";
import { has, parseArguments, valueOf } from "../../shell/options.ts";
import { type Push, pushesOf } from "../pushes.ts";
import type { Rule } from "../rule.ts";

const ASK_THE_USER = "Leave that to the user.";

function pushHarm({ git, options, remote, refs }: Push): string | undefined {
  const names = options.options.map(({ name }) => name);
  const isGiven = (option: string, shortest: number): boolean =>
    names.findLastIndex((name) => name.length >= shortest && option.startsWith(name)) >
      names.lastIndexOf(`--no-${option.slice(2)}`);
  if (isGiven("--mirror", 4) || git.config.has(`remote.${remote.toLowerCase()}.mirror`) || isGiven("--prune", 5)) {
    return `This push would overwrite or delete every remote branch that differs from here. Push the one branch that you worked on.`;
  }
  const deleted = refs.find(({ source }) => source === "");
  if (deleted) return `This push would delete ${oneLine(deleted.target)} on the remote. ${ASK_THE_USER}`;
  if (has(options, "-f") || isGiven("--force", 7) || refs.some(({ isForced }) => isForced)) {
    return "A forced push can erase commits that others have pushed. Pull or rebase first; on your own feature " +
      "branch, use --force-with-lease.";
  }
  const shared = isGiven("--force-with-lease", 9) &&
    refs.find(({ standing }) => standing !== "feature" && standing !== "unknown");
  return shared
    ? `This push would rewrite ${
      oneLine(shared.target)
    }, which others build on. Push a new commit, or use a feature branch.`
    : undefined;
}

function ghHarm({ program, args }: Run): string | undefined {
  if (program !== "gh") return undefined;
  const parsed = parseArguments(args, { valued: "-X --method -f -F --field --raw-field -H -R --repo -b --branch" });
  const [noun, verb = ""] = parsed.operands;
  const method = valueOf(parsed, "-X --method")?.toUpperCase();
  const harms = (noun === "repo" && (verb === "delete" || (verb === "sync" && has(parsed, "--force")))) ||
    (noun === "api" && /\/git\/refs\/|^\/?repos\/[^/]+\/[^/]+$/.test(verb) &&
      (method === "DELETE" || args.includes("force=true")));
  return harms ? `This would delete or rewrite history on the remote. ${ASK_THE_USER}` : undefined;
}

export const forcePush: Rule = {
  id: "force-push",
  mode: "block",
  summary: "forcing or deleting on a remote",
  briefed: true,
  judge: ({ gits, runs }) => pushesOf(gits).map(pushHarm).find(Boolean) ?? runs.map(ghHarm).find(Boolean),
};
