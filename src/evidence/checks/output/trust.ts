import { isKnown, type Line, type Run, UNKNOWN } from "../../../shell/line.ts";
import { isListed } from "../../../shell/options.ts";
import { printedBy } from "../../../shell/printed.ts";
import type { Outcome } from "../check.ts";
import { linesOf } from "./summary.ts";
import { type Extent, isWhole, Streams, viewOf } from "./view.ts";

/** Programs that print no file's content and start no other program. */
const QUIET =
  "cd pushd popd set export unset true false : exit sleep wait rm rimraf mkdir rmdir cp mv ln touch chmod " +
  "test [ pwd ls wc date which command type clear source . nvm kill pkill du df nproc uname whoami mktemp trap " +
  "shopt ulimit umask local declare dirname basename realpath find tree";

const QUIET_SUBCOMMANDS: Readonly<Record<string, string>> = {
  git:
    "status add commit push tag stash rev-parse branch checkout switch restore fetch pull ls-files rm mv reset clean",
  npm: "install i ci ls",
  pnpm: "install i add",
  yarn: "install add",
  bun: "install i add",
  pip: "install",
  pip3: "install",
  uv: "sync pip venv",
  poetry: "install",
  bundle: "install",
  composer: "install",
  go: "mod clean generate version",
  cargo: "clean fetch",
  cmake: "-B -S .. .",
  make: "clean",
  mix: "deps.get",
  dotnet: "restore",
  prisma: "generate",
};

function isQuiet({ program, args }: Run): boolean {
  if (program === "" || isListed(QUIET, program) || args.join() === "--version" || args.join() === "-v") return true;
  if (program === "sed" || program === "perl") return args.some((arg) => /^-p?i/.test(arg));
  if (program === "git" && isListed("diff log show", args[0] ?? "")) {
    return args.some((arg) => isListed("--stat --name-only --name-status --oneline --shortstat --quiet", arg));
  }
  return Object.hasOwn(QUIET_SUBCOMMANDS, program) && isListed(QUIET_SUBCOMMANDS[program], args[0] ?? "");
}

export interface Company {
  readonly streams: Streams;
  /** The runs whose output is accounted for in some other way. */
  readonly isCheck: (run: Run) => boolean;
  /** Whether a line could be taken for what is being looked for. */
  readonly speaks: (line: string) => boolean;
  /** In a project's own script, an unknown program is a step of the check and no stranger. */
  readonly isScript?: boolean;
}

function feedsOnlyChecks({ stdout }: Run, { isCheck, streams }: Company): boolean {
  return stdout.type === "pipe" && stdout.readers.every((reader) => isCheck(reader) && !streams.filter(reader));
}

/** Whether `$(...)` may have caught some program's output, for an `echo` to print later. */
function captures(run: Run): boolean {
  return run.stdout.type === "void" && !isQuiet(run);
}

function couldSpeak(run: Run, hasCaptured: boolean, company: Company): boolean {
  const { streams, isCheck, speaks } = company;
  if (isCheck(run) || isQuiet(run) || !streams.shows(run.stdout) || feedsOnlyChecks(run, company)) return false;
  if (run.program === "echo" || run.program === "printf") {
    const text = printedBy(run);
    return (hasCaptured && !isKnown(text)) || linesOf(text.replaceAll(UNKNOWN, "1")).some(speaks);
  }
  const filter = streams.filter(run);
  if (!filter) return !company.isScript || isListed("sed awk", run.program);
  return run.stdin.type === "text" || !filter.files.every((path) => streams.isFresh(path, run));
}

/** Another program of the line that could have printed what is being looked for. */
export function impostorIn(line: Line, company: Company): Run | undefined {
  const hasCaptured = line.runs.some(captures);
  return line.runs.find((run) => couldSpeak(run, hasCaptured, company));
}

export function extentOf(lines: readonly string[], outcome: Outcome): Extent {
  const first = lines.findIndex(Boolean);
  return { lines: first < 0 ? 0 : lines.findLastIndex(Boolean) - first + 1, cut: outcome.cut ?? false };
}

export interface Trust {
  /** Its standard output reached the agent unchanged, and no other program could have printed the like. */
  readonly trusted: boolean;
  /** No line of it was dropped on the way. */
  readonly whole: boolean;
  /** Its last lines were not dropped. */
  readonly end: boolean;
  /** When not trusted: a clause that says why. */
  readonly reason?: string;
}

/**
 * Whether the output of a line can be taken as this run's. `speaks` says which lines matter to the caller, so that an
 * `echo` of anything else does no harm; `beside` lists runs that are known to print no such line.
 */
export function trustOf(
  line: Line,
  run: Run,
  outcome: Outcome,
  speaks: (line: string) => boolean = (text) => /pass|success|\bok\b|✓/i.test(text),
  beside: readonly Run[] = [],
): Trust {
  const streams = new Streams(line);
  const extent = extentOf(linesOf(outcome.output), outcome);
  const views = streams.routes(run.stdout).map((route) => viewOf(route, extent, false));
  const impostor = impostorIn(line, { streams, isCheck: (other) => other === run || beside.includes(other), speaks });
  const seen = { whole: views.some(isWhole), end: views.some(({ end, searched }) => end && !searched) };
  if (line.syntaxError || run.background) return { ...seen, trusted: false, reason: "it did not run to its end" };
  if (views.length === 0) return { ...seen, trusted: false, reason: "its output was not shown" };
  if (impostor) return { ...seen, trusted: false, reason: `the output could have come from ${impostor.program}` };
  return { ...seen, trusted: true };
}
