import { git, gitList } from "../platform/git.ts";
import { statusOf } from "../platform/git-status.ts";
import type { Repository } from "../platform/repository.ts";

/** Reflog entries for moving onto other people's commits. Merging a local branch is the agent's own change. */
const ARRIVES = /^(pull|checkout: moving|rebase.*\(start\)|merge \S+\/\S+:|merge FETCH_HEAD)/;
const COMMITS = /^(commit|cherry-pick|revert)/;

/** The paths whose present content came with a pull or a change of branch since `time`, and with nothing else. */
export async function arrivedPaths({ root }: Repository, time: number): Promise<Set<string>> {
  const call = { folder: root };
  // A repository with no commit has no reflog, and git exits with 128.
  const log = await git(["log", "-g", "-n", "64", "--no-show-signature", "--date=unix", "--format=%H %gd %gs"], {
    ...call,
    accept: [128],
  });
  const moves = [...log.matchAll(/^(\w+) \S*\{(\d+)\} (.*)$/gm)];
  const recent = moves.flatMap(([, to = "", seconds, what = ""], i) =>
    Number(seconds) >= Math.floor(time / 1000) ? [{ from: moves[i + 1]?.[1], to, what }] : []
  );
  const changedBy = async (pattern: RegExp): Promise<string[]> => {
    const input = recent.filter(({ what, from }) => from && pattern.test(what)).map(({ to, from }) =>
      `${to} ${from}\n`
    );
    const args = ["diff-tree", "--stdin", "--no-commit-id", "-r", "-z", "--name-only"];
    return input.length > 0 ? await gitList(args, { ...call, input: input.join("") }) : [];
  };
  const arrived = new Set(await changedBy(ARRIVES));
  if (arrived.size === 0) return arrived;
  for (const path of await changedBy(COMMITS)) arrived.delete(path);
  for (const { path } of await statusOf(root)) arrived.delete(path);
  return arrived;
}
