import { isKnown, type Run } from "./line.ts";
import { type Arguments, parseArguments, valueOf, valuesOf } from "./options.ts";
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

export function asGit(run: Run): GitCommand | undefined {
  if (run.program.toLowerCase() !== "git") return undefined;
  const parsed = parseArguments(run.args, { valued: GLOBALS, leading: true });
  const config = configOf(run, valuesOf(parsed, "-c --config-env"));
  let [name = "", ...args] = parsed.operands;
  const alias = config.get(`alias.${name}`);
  if (alias && isKnown(alias)) {
    [name = "", ...args] = [...alias.replace(/^!\s*git\s+/, "").trim().split(/\s+/), ...args];
  }
  const steps = [...valuesOf(parsed, "-C"), valueOf(parsed, "--work-tree") ?? run.env.get("GIT_WORK_TREE") ?? "."];
  return { run, folder: steps.reduce(resolvePath, run.folder), name, args, config };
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
  tag: "-m --message -F --file -u",
}));

export function gitArguments({ name, args }: GitCommand): Arguments {
  return parseArguments(args, {
    valued: VALUED.get(name),
    attached: name === "commit" ? "-u -S" : "",
    abbreviated: true,
  });
}
