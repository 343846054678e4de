import { asGit, type GitCommand } from "../git.ts";
import { has, isListed, parseArguments } from "../options.ts";
import { resolvePath } from "../state.ts";
import { type Effects, type Touch, touching } from "../touch.ts";
import { moves } from "./files.ts";
import type { Program } from "./program.ts";

/** These leave the working tree's files as they are. */
const LEAVES_FILES = "status log diff show blame annotate grep shortlog describe reflog rev-parse rev-list ls-files " +
  "ls-tree ls-remote cat-file check-ignore check-attr for-each-ref show-ref symbolic-ref merge-base name-rev help " +
  "version branch tag remote config fetch push add commit notes gc prune fsck count-objects diff-tree diff-index " +
  "diff-files range-diff cherry whatchanged var update-ref update-index hash-object write-tree commit-tree";

function shown({ name, args }: GitCommand): string[] {
  const parsed = parseArguments(args, { valued: "-n -S -G -L -U -e --grep --author --format --pretty" });
  if (has(parsed, "--stat --name-only --name-status --numstat --shortstat --quiet -q -l -c -t -s")) return [];
  if (name === "log" && !has(parsed, "-p -u --patch")) return [];
  const operands = parsed.operands.slice(name === "grep" && !has(parsed, "-e") ? 1 : 0);
  return operands.filter((operand) => !/^:[!^(]/.test(operand)).map((operand) => operand.replace(/^[^:]*:/, ""));
}

function effectsOf(command: GitCommand): Effects {
  const { name, args, run, folder } = command;
  if (isListed("show diff log blame cat-file grep", name)) return { touches: touching("read", shown(command)) };
  if (name === "" || isListed(LEAVES_FILES, name) || args.includes("--help")) return { touches: [] };
  const parsed = parseArguments(args);
  if (name === "mv") return { touches: moves(parsed, { ...run, folder }) };
  if (name === "rm") {
    const kept = has(parsed, "--cached -n --dry-run");
    return { touches: kept ? [] : touching("delete", parsed.operands, { deep: has(parsed, "-r") }) };
  }
  const onlyLists = isListed("stash worktree submodule", name) && isListed("list show status", args[0] ?? "");
  const onlyIndex = (name === "reset" && !has(parsed, "--hard --merge --keep")) ||
    (name === "restore" && has(parsed, "-S --staged") && !has(parsed, "-W --worktree"));
  return { touches: [], opaque: !onlyLists && !onlyIndex };
}

export const GIT_PROGRAMS: readonly Program[] = [
  {
    names: "git",
    effects(_, run) {
      const command = asGit(run)!;
      const { touches, opaque } = effectsOf(command);
      const place = (path?: string): string | undefined => path && resolvePath(command.folder, path);
      const placed = touches.map((touch): Touch => (
        { ...touch, path: place(touch.path)!, from: place(touch.from), to: place(touch.to) }
      ));
      return { touches: placed, opaque };
    },
  },
  {
    names: "gh",
    effects: ({ operands }) => ({
      touches: [],
      opaque: isListed("checkout co clone download merge sync develop", operands[1] ?? ""),
    }),
  },
];
