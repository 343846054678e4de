import { isFolder } from "../platform/files.ts";
import { isInside, realPath } from "../platform/paths.ts";
import { someOf } from "../platform/phrases.ts";
import { gitArguments, type GitCommand } from "../shell/git.ts";
import { isKnown, type Run } from "../shell/line.ts";
import { type Arguments, has, isListed, valueOf, valuesOf } from "../shell/options.ts";
import { resolvePath } from "../shell/state.ts";
import type { Call } from "./call.ts";

/** What a git command throws away. */
export type Discard =
  | {
    readonly type: "edits";
    readonly folder: string;
    readonly pathspecs: readonly string[];
    /** Staged changes go too, and not only those in the working tree. */
    readonly staged: boolean;
    /** The first pathspec may really be a branch. */
    readonly mayBeBranch?: boolean;
    readonly untracked?: boolean;
  }
  | { readonly type: "untracked"; readonly folder: string; readonly options: readonly string[] }
  | { readonly type: "stashes" | "recovery"; readonly folder: string };

function checkoutDiscard(parsed: Arguments, folder: string): Discard | undefined {
  const { operands, dashesAt } = parsed;
  if (has(parsed, "-p --patch --ours --theirs -m --merge --conflict")) return undefined;
  const paths = dashesAt === undefined
    ? operands.slice(operands.length > 1 && !isFolder(resolvePath(folder, operands[0]!)) ? 1 : 0)
    : operands.slice(dashesAt);
  const switches = has(parsed, "-b -B --orphan --detach -t --track");
  if (has(parsed, "-f --force") && (switches || dashesAt === undefined)) {
    return { type: "edits", folder, pathspecs: [], staged: true };
  }
  if (switches || paths.length === 0) return undefined;
  const mayBeBranch = dashesAt === undefined && operands.length === 1;
  return { type: "edits", folder, pathspecs: paths, staged: paths.length < operands.length, mayBeBranch };
}

function discardOf(git: GitCommand): Discard | undefined {
  const { name, folder } = git;
  const parsed = gitArguments(git);
  const [verb = "", target = ""] = parsed.operands;
  const isForced = has(parsed, "-f --force");
  const everything: Discard = { type: "edits", folder, pathspecs: [], staged: true };
  if (has(parsed, "-h --help -n --dry-run")) return undefined;
  switch (name) {
    case "reset":
      return has(parsed, "--hard --har --ha") ? everything : undefined;
    case "checkout":
      return checkoutDiscard(parsed, folder);
    case "switch":
      return isForced || has(parsed, "--discard-changes") ? everything : undefined;
    case "restore": {
      const isStaged = has(parsed, "-S --staged");
      if ((isStaged && !has(parsed, "-W --worktree")) || has(parsed, "-p --patch --ours --theirs -m --merge")) {
        return undefined;
      }
      return { ...everything, pathspecs: parsed.operands, staged: isStaged };
    }
    case "rm":
      return isForced && !has(parsed, "--cached") ? { ...everything, pathspecs: parsed.operands } : undefined;
    case "checkout-index":
      return isForced && !has(parsed, "--prefix")
        ? { ...everything, pathspecs: parsed.operands, staged: false }
        : undefined;
    case "read-tree":
      return has(parsed, "--reset") && has(parsed, "-u") ? everything : undefined;
    case "clean": {
      if (has(parsed, "-i --interactive") || !(isForced || git.config.has("clean.requireforce"))) return undefined;
      const flags = parsed.options.map((option) => option.name).filter((flag) => isListed("-d -x -X -f", flag));
      const excludes = valuesOf(parsed, "-e --exclude").map((pattern) => `--exclude=${pattern}`);
      return { type: "untracked", folder, options: [...flags, ...excludes, "--", ...parsed.operands.filter(isKnown)] };
    }
    case "worktree":
      return verb === "remove" && isForced
        ? { ...everything, folder: resolvePath(folder, target), untracked: true }
        : undefined;
    case "submodule":
      return verb === "deinit" && isForced && target
        ? { ...everything, folder: resolvePath(folder, target) }
        : undefined;
    case "stash":
      return verb === "clear" ? { type: "stashes", folder } : undefined;
    case "update-ref":
      return has(parsed, "-d") && verb === "refs/stash" ? { type: "stashes", folder } : undefined;
    case "reflog":
      return verb === "expire" && isListed("now all", valueOf(parsed, "--expire --expire-unreachable") ?? "")
        ? { type: "recovery", folder }
        : undefined;
    default:
      return undefined;
  }
}

/** What earlier steps of the line have put out of harm's way. */
interface Saved {
  edits?: boolean;
  untracked?: boolean;
  /** They made a stash, which git cannot show yet. */
  stash?: boolean;
  staged?: boolean;
}

function noteSaving(git: GitCommand, saved: Saved): void {
  const parsed = gitArguments(git);
  const [verb = "push", ...rest] = parsed.operands;
  if (git.name === "stash" && (verb === "save" || (verb === "push" && rest.length === 0))) {
    saved.stash = true;
    saved.edits = !has(parsed, "-p --patch -k --keep-index -S --staged");
    saved.untracked = has(parsed, "-u --include-untracked -a --all");
  } else if (git.name === "stash" && isListed("pop apply", verb)) saved.edits = saved.untracked = false;
  else if (git.name === "add") saved.staged ||= has(parsed, "-A --all") || verb === ".";
  else if (git.name === "commit") {
    saved.edits ||= saved.staged || has(parsed, "-a --all");
    saved.untracked ||= saved.staged;
  }
}

/** The folders in which the line makes a repository of its own. */
function newRepositories(call: Call): string[] {
  return call.gits.flatMap((git) => {
    const { operands } = gitArguments(git);
    const made = git.name === "init"
      ? operands[0] ?? "."
      : git.name === "clone"
      ? operands.at(-1)?.replace(/^.*[/:](?=[^/]+\.git$)|\.git$/g, "")
      : git.name === "worktree" && operands[0] === "add"
      ? operands.at(1)
      : undefined;
    const folder = made === undefined ? undefined : realPath(resolvePath(git.folder, made));
    return folder && folder !== call.repository?.root ? [folder] : [];
  }).slice(0, 16);
}

const INSTEAD: Record<Discard["type"], string> = {
  edits: "Set them aside with `git stash`, or undo only your own edits with the edit tool.",
  untracked: "Delete the files that you made by name, or set them aside with `git stash -u`.",
  stashes: "Drop only a stash that you made, with `git stash drop`.",
  recovery: "Leave the reflog as it is.",
};

function describe({ name }: GitCommand, { type }: Discard, lost: readonly string[]): string {
  const names = lost.length > 0 ? ` (${someOf(lost, 3)})` : "";
  const what = {
    edits: `uncommitted changes${names}`,
    untracked: `untracked files${names}`,
    stashes: "every stash",
    recovery: "the record that lost commits are recovered from",
  };
  return `This \`git ${name}\` would discard ${what[type]}, which git cannot bring back. ${INSTEAD[type]}`;
}

/** Git is asked about this many commands of one line. Past that, nothing shows that they are harmless. */
const MOST_ASKED = 32;

/** The first git command of a call that would lose work, described. */
export async function discardedBy(call: Call): Promise<string | undefined> {
  const saved = new Map<string, Saved>();
  const fresh = newRepositories(call);
  const asked = new Set<Run>();
  for (const git of call.gits) {
    const state = saved.get(git.folder) ?? saved.set(git.folder, {}).get(git.folder)!;
    // Stashing and dropping on one line is another way to say `reset --hard`.
    const dropsWork = git.name === "stash" && git.args[0] === "drop" && state.edits === true && state.stash === true;
    const discard: Discard | undefined = dropsWork
      ? { type: "edits", folder: git.folder, pathspecs: [], staged: true }
      : discardOf(git);
    if (dropsWork) state.edits = false;
    noteSaving(git, state);
    if (
      !discard || fresh.some((folder) => isInside(realPath(discard.folder), folder)) ||
      discard.folder.startsWith("/tmp/tmp.\uFFFC")
    ) continue;
    const takesIgnored = discard.type === "untracked" && discard.options.some((option) => /^-x$/i.test(option));
    if (
      (discard.type === "edits" && state.edits) || (discard.type === "untracked" && state.untracked && !takesIgnored)
    ) continue;
    const isBlind = (discard.type === "stashes" && state.stash) || asked.add(git.run).size > MOST_ASKED;
    const lost = isBlind ? [] : await (await import("./losses.ts")).lossesTo(discard, call);
    if (lost) return describe(git, discard, lost);
  }
  return undefined;
}
