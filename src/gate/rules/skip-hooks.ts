import { join } from "pathe";
import { readText } from "../../platform/files.ts";
import { findRepository } from "../../platform/repository.ts";
import { gitArguments, type GitCommand } from "../../shell/git.ts";
import type { Run } from "../../shell/line.ts";
import { has, isListed, parseArguments } from "../../shell/options.ts";
import type { Rule } from "../rule.ts";
import { hookFileHarm, looksLikeHooksFolder } from "../hook-files.ts";

const RUNS_HOOKS = "commit push merge rebase am pull cherry-pick revert";
/** Programs that commit or push through git and pass a flag or the environment on. */
const COMMITS_FOR_YOU = "hub gt cz git-cz commitizen lerna standard-version commit-and-tag-version release-it np";
const PACKAGE_MANAGERS = "npm pnpm yarn bun";
const HOOK_MANAGERS = "husky lefthook pre-commit pre_commit prek overcommit simple-git-hooks hk @evilmartians/lefthook";

const OFF = /^(0|false|no|off)$/i;
const ON = /^(?!(0|false|)$)/i;
const SWITCHES = new Map<string, RegExp>([
  ...["HUSKY", "LEFTHOOK", "HK"].map((name) => [name, OFF] as const),
  ...("SKIP PREK_SKIP HUSKY_SKIP_HOOKS LEFTHOOK_EXCLUDE OVERCOMMIT_DISABLE SKIP_CHECKS SKIP_SIMPLE_GIT_HOOKS " +
    "HK_SKIP_STEPS HK_SKIP_HOOKS SKIP_HOOKS SKIP_GIT_HOOKS SKIP_PRE_COMMIT NO_VERIFY CAPTAINHOOK_SKIP_HOOKS")
    .split(" ").map((name) => [name, ON] as const),
]);

function switchAmong(env: Iterable<readonly string[]>): string | undefined {
  for (const [name = "", value = ""] of env) if (SWITCHES.get(name)?.test(value)) return `Setting ${name}`;
  return undefined;
}

function skipFlag(git: GitCommand): string | undefined {
  let flag: string | undefined;
  for (const { name } of gitArguments(git).options) {
    const isShort = name === "-n" && isListed("commit am", git.name);
    if (isShort || (name.length >= 6 && "--no-verify".startsWith(name))) flag = `\`git ${git.name} ${name}\``;
    else if (name === "--verify") flag = undefined;
  }
  return flag;
}

function reconfigures(git: GitCommand): string | undefined {
  const parsed = gitArguments(git);
  const at = parsed.operands.findIndex((operand) => operand.toLowerCase() === "core.hookspath");
  if (at < 0 || parsed.operands[0] === "get" || parsed.options.some(({ name }) => name.startsWith("--get"))) return;
  if (has(parsed, "--unset --unset-all") || parsed.operands[0] === "unset") {
    const config = join(findRepository(git.folder)?.commonFolder ?? git.folder, "config");
    const current = readText(config)?.match(/^\s*hookspath\s*=\s*(.*)/im)?.[1];
    return current && looksLikeHooksFolder(current) ? "Unsetting core.hooksPath" : undefined;
  }
  const value = parsed.operands[at + 1];
  return value === undefined || looksLikeHooksFolder(value) ? undefined : "Pointing core.hooksPath away from the hooks";
}

function skippedByGit(git: GitCommand): string | undefined {
  if (git.name === "config") return reconfigures(git);
  if (!isListed(RUNS_HOOKS, git.name)) return undefined;
  if (has(gitArguments(git), `-h --help --dry-run --abort --quit ${git.name === "push" ? "-n" : ""}`)) return undefined;
  const overridden = git.config.has("core.hookspath") && !looksLikeHooksFolder(git.config.get("core.hookspath")!);
  return skipFlag(git) ?? (overridden ? "Overriding core.hooksPath" : switchAmong(git.run.env));
}

function skippedByTool({ program, args, env }: Run): string | undefined {
  const isManager = isListed(PACKAGE_MANAGERS, program);
  if (!isManager && !isListed(`${HOOK_MANAGERS} ${COMMITS_FOR_YOU}`, program)) return undefined;
  const parsed = parseArguments(args);
  const [verb = "", ...rest] = parsed.operands;
  if (has(parsed, "-h --help")) return undefined;
  if (isListed(HOOK_MANAGERS, program)) {
    return verb === "uninstall" || has(parsed, "--uninstall") ? `Uninstalling ${program}` : undefined;
  }
  const removed = isListed("uninstall remove rm un", verb) && rest.find((name) => isListed(HOOK_MANAGERS, name));
  if (removed) return `Uninstalling ${removed}`;
  if (isManager && !/^(version|commit|release)/.test(verb === "run" ? rest[0] ?? "" : verb)) return undefined;
  const flag = args.find((arg) => isListed("--no-verify --no-commit-hooks --commit-hooks=false", arg));
  return flag ? `\`${program} ${flag}\`` : switchAmong(env);
}

export const skipHooks: Rule = {
  id: "skip-hooks",
  mode: "block",
  summary: "skipping or disabling git hooks",
  briefed: true,
  switch: "verify-off",
  judge(call) {
    // On hosts that keep one shell, a switch exported by itself holds for the commit in the next call.
    const onlyExports = call.runs.every((run) => run.program === "export") ? call.runs : [];
    const what = call.gits.map(skippedByGit).find(Boolean) ?? call.runs.map(skippedByTool).find(Boolean) ??
      switchAmong(onlyExports.flatMap((run) => run.args.map((arg) => arg.split("=")))) ?? hookFileHarm(call);
    return what &&
      `${what} would skip this repository's git hooks, which are its checks. Let them run and fix what they report; ` +
        "if a hook itself is broken, tell the user.";
  },
};
