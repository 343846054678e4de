import { shellWord } from "../platform/self.ts";
import { asGit, gitArguments } from "./git.ts";
import type { Run } from "./line.ts";
import { isListed, valuesOf } from "./options.ts";
import { powerShellAsBash } from "./powershell.ts";
import { commandsIn, inlineCode } from "./programs/interpreters.ts";

function startedByGit(run: Run): string[] {
  const git = asGit(run);
  if (!git) return [];
  const inFolder = (folder: string, source: string): string => `cd ${shellWord(folder)}; ${source}`;
  if (git.shell) return run.wrappers.length < 8 ? [inFolder(git.folder, git.shell)] : [];
  if (git.name === "rebase") {
    return valuesOf(gitArguments(git), "-x --exec").map((source) => inFolder(git.folder, source));
  }
  const at = git.name === "submodule" ? git.args.indexOf("foreach") : -1;
  const words = at < 0 ? [] : git.args.slice(at + 1).filter((word) => !isListed("--recursive -q --quiet", word));
  return words.length > 0 ? [`cd "$sm_path"; ${words.join(" ")}`] : [];
}

/** The lines of shell that a program would start beside its own work, as far as its arguments show them. */
export function linesStartedBy(run: Run): string[] {
  const { program, args } = run;
  if (isListed("pwsh powershell", program.toLowerCase())) {
    const at = args.findIndex((arg) => /^-c(o(m(m(a(nd?)?)?)?)?)?$/i.test(arg));
    return at < 0 ? [] : [powerShellAsBash(args.slice(at + 1).join(" "))];
  }
  const code = inlineCode(run);
  return code === undefined ? startedByGit(run) : commandsIn(code);
}
