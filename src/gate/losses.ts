import { join } from "pathe";
import { activityOf, changedDuringCall, isNamed } from "../evidence/authorship.ts";
import { inStore } from "../evidence/tree/store.ts";
import { readTurn } from "../evidence/turn.ts";
import { isFolder } from "../platform/files.ts";
import { git, GitError } from "../platform/git.ts";
import { statusOf } from "../platform/git-status.ts";
import { findRepository, type Repository } from "../platform/repository.ts";
import { isSecretFile } from "../platform/secret-files.ts";
import { Globber } from "../shell/glob.ts";
import { isKnown } from "../shell/line.ts";
import { resolvePath } from "../shell/state.ts";
import { isGlob } from "../shell/touch.ts";
import type { Call } from "./call.ts";
import type { Discard } from "./discards.ts";

/** Whether these files were as git has them when the turn began, and only the agent has changed them since. */
async function areOwnEdits(paths: readonly string[], repository: Repository, { actor }: Call): Promise<boolean> {
  const turn = actor && readTurn(actor);
  const baseline = turn?.baselines.get(repository.root);
  if (!actor || !turn || !baseline) return false;
  const activity = activityOf(actor, turn);
  const absolute = paths.map((path) => join(repository.root, path));
  if (!absolute.every((path) => isNamed(activity, path) || changedDuringCall(activity, path, []))) return false;
  const list = (tree: string): string[] => ["--literal-pathspecs", "ls-tree", "-z", tree, "--", ...paths];
  return await git(list(baseline), inStore(repository)) === await git(list("HEAD"), { folder: repository.root });
}

async function lostEdits(discard: Discard & { type: "edits" }, repository: Repository, call: Call): Promise<string[]> {
  const { folder, pathspecs, staged, mayBeBranch, untracked } = discard;
  if (mayBeBranch && !isKnown(pathspecs[0]!)) return [];
  const entries = await statusOf(folder, ["--", ...pathspecs.every(isKnown) ? pathspecs : []]);
  const lost = entries.filter((entry) => entry.staged === "?" ? untracked : staged || !" D".includes(entry.unstaged))
    // A file that was only deleted comes back, and nothing goes.
    .filter((entry) => `${entry.staged}${entry.unstaged}`.trim() !== "D").map(({ path }) => path);
  if (lost.length === 0) return [];
  if (
    mayBeBranch &&
    await git(["for-each-ref", `refs/heads/${pathspecs[0]}`, `refs/remotes/*/${pathspecs[0]}`], { folder })
  ) return [];
  const named = new Set(pathspecs.map((path) => resolvePath(Deno.realPathSync(folder), path)));
  const areNamed = lost.every((path) => named.has(join(repository.root, path)));
  return areNamed && await areOwnEdits(lost, repository, call) ? [] : lost;
}

async function lostFiles({ folder, options }: Discard & { type: "untracked" }): Promise<string[]> {
  const removedWith = async (flags: readonly string[]): Promise<string[]> =>
    [...(await git(["-c", "core.quotePath=false", "clean", "-n", ...flags], { folder })).matchAll(
      /^Would remove (.*)$/gm,
    )].map(([, path]) => path!);
  // Ignored files can be made again, except for the secrets among them.
  const ignored = options.includes("-x") || options.includes("-X")
    ? (await removedWith(options)).filter(isSecretFile)
    : [];
  return [...ignored, ...options.includes("-X") ? [] : await removedWith(options.filter((option) => option !== "-x"))];
}

async function lossesIn(discard: Discard, repository: Repository, call: Call): Promise<string[]> {
  if (discard.type === "edits") return await lostEdits(discard, repository, call);
  if (discard.type === "untracked") return await lostFiles(discard);
  return discard.type === "recovery" || await git(["for-each-ref", "refs/stash"], { folder: discard.folder })
    ? [discard.type]
    : [];
}

/** Undefined where git shows that nothing would be lost. Otherwise the paths, which are none if git cannot say. */
export async function lossesTo(discard: Discard, call: Call): Promise<string[] | undefined> {
  const folders = isGlob(discard.folder) && !isFolder(discard.folder)
    ? new Globber().expand(discard.folder).filter(isFolder)
    : [discard.folder];
  if (folders.length === 0 || folders.length > 64) return [];
  for (const folder of folders) {
    const repository = isFolder(folder) ? findRepository(folder) : undefined;
    if (!repository) return [];
    try {
      const lost = await lossesIn({ ...discard, folder }, repository, call);
      if (lost.some((path) => !call.isExempt?.(join(repository.root, path)))) return lost;
    } catch (error) {
      if (error instanceof GitError) return [];
      throw error;
    }
  }
  return undefined;
}
