import { isKnown, type Run } from "./line.ts";
import { parseArguments, valueOf, valuesOf } from "./options.ts";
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
