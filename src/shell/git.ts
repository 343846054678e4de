import { join } from "pathe";
import { readText } from "../platform/files.ts";
import { configFolder, homeFolder } from "../platform/paths.ts";
import { findRepository } from "../platform/repository.ts";
import { shellWord } from "../platform/self.ts";
import { isKnown, type Run } from "./line.ts";
import { type Arguments, isListed, parseArguments, valueOf, valuesOf } from "./options.ts";
import { resolvePath } from "./state.ts";

/** A run of git, past its global options. */
export interface GitCommand {
  readonly run: Run;
  readonly folder: string;
  /** The subcommand, or empty. */
  readonly name: string;
  readonly args: readonly string[];
  /** Settings given for this run alone, by lower-case key. */
  readonly config: ReadonlyMap<string, string>;
  /** The line of shell that it runs instead, when it is an alias that starts with `!`. */
  readonly shell?: string;
}

const GLOBALS = "-C -c --config-env --git-dir --work-tree --namespace --attr-source";

function configOf(run: Run, given: readonly string[]): Map<string, string> {
  const parameters = run.env.get("GIT_CONFIG_PARAMETERS")?.replaceAll("'", "").split(" ") ?? [];
  const config = new Map([...parameters, ...given].map((setting): [string, string] => {
    const [key = "", ...value] = setting.split("=");
    return [key.toLowerCase(), value.join("=")];
  }));
  for (const [name, key] of run.env) {
    if (name.startsWith("GIT_CONFIG_KEY_")) {
      config.set(key.toLowerCase(), run.env.get(name.replace("KEY", "VALUE")) ?? "");
    }
  }
  return config;
}

/** Git ignores an alias that has the name of one of its commands, so these need no look at the config files. */
const EVERYDAY =
  "status log diff show add commit push pull fetch checkout switch restore reset clean stash branch tag " +
  "merge rebase remote config rev-parse ls-files grep blame rm mv worktree clone init cherry-pick revert";

function storedAlias(name: string, folder: string): string | undefined {
  if (!/^[\w-]+$/.test(name)) return undefined;
  const common = findRepository(folder)?.commonFolder;
  const files = [
    ...common ? [join(common, "config")] : [],
    join(homeFolder(), ".gitconfig"),
    join(configFolder(), "../git/config"),
  ];
  const sections = files.flatMap((file) => readText(file)?.match(/^\[alias\][^]*?(?=^\[|(?![^]))/gim) ?? []);
  return sections.join("\n").match(new RegExp(`^[ \\t]*${name}[ \\t]*=[ \\t]*"?(.*?)"?\\s*$`, "im"))?.[1];
}

function readGit(run: Run): GitCommand {
  const parsed = parseArguments(run.args, { valued: GLOBALS, leading: true });
  const config = configOf(run, valuesOf(parsed, "-c --config-env"));
  const steps = [...valuesOf(parsed, "-C"), valueOf(parsed, "--work-tree") ?? run.env.get("GIT_WORK_TREE") ?? "."];
  const folder = steps.reduce(resolvePath, run.folder);
  const [name = "", ...args] = parsed.operands;
  const alias = isListed(EVERYDAY, name) ? undefined : config.get(`alias.${name}`) ?? storedAlias(name, folder);
  const typed = { run, folder, name, args, config };
  if (!alias || !isKnown(alias)) return typed;
  if (alias.startsWith("!")) return { ...typed, shell: [alias.slice(1), ...args.map(shellWord)].join(" ") };
  const [real = "", ...own] = alias.trim().split(/\s+/);
  return { ...typed, name: real, args: [...own, ...args] };
}

const remembered = new WeakMap<Run, GitCommand>();

export function asGit(run: Run): GitCommand | undefined {
  if (run.program.toLowerCase() !== "git") return undefined;
  if (!remembered.has(run)) remembered.set(run, readGit(run));
  return remembered.get(run);
}

const MERGING = "-s --strategy -X --strategy-option --cleanup";

/** The options that take a value, for the subcommands whose arguments are examined. */
const VALUED = new Map(Object.entries({
  commit: "-m --message -F --file -C --reuse-message -c --reedit-message -t --template --author --date --cleanup " +
    "--fixup --squash --trailer --pathspec-from-file",
  push: "-o --push-option --repo --receive-pack --exec",
  merge: `-m --message -F --file --into-name ${MERGING}`,
  pull: `--depth -o ${MERGING}`,
  rebase: `--onto -x --exec -C ${MERGING}`,
  "cherry-pick": `-m --mainline ${MERGING}`,
  revert: "-m --mainline --strategy -X",
  am: "--directory --exclude --include --patch-format",
  config: "-f --file --blob -t --type --default --comment",
  checkout: "-b -B --orphan --pathspec-from-file",
  switch: "-c -C --create --force-create --orphan",
  restore: "-s --source --pathspec-from-file",
  clean: "-e --exclude",
  stash: "-m --message",
  worktree: "-b -B",
  clone: "-b --branch --depth -o -c --filter",
  init: "-b --initial-branch",
  tag: "-m --message -F --file -u",
}));

export function gitArguments({ name, args }: GitCommand): Arguments {
  return parseArguments(args, {
    valued: VALUED.get(name),
    attached: name === "commit" ? "-u -S" : "",
    abbreviated: true,
  });
}
