import { basename, dirname } from "pathe";
import { findRepository } from "../platform/repository.ts";
import { foundPaths } from "./find.ts";
import { isKnown, type Run, type Stream, UNKNOWN } from "./line.ts";
import { parseArguments } from "./options.ts";
import { resolvePath } from "./state.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", e: "\x1b", "\\": "\\" };

function unescape(text: string): string {
  return text.replace(/\\(x[\da-f]{1,2}|u[\da-f]{1,4}|U0{3}[\da-f]{5}|0?[0-7]{1,3}|.)/gi, (whole, code: string) => {
    if (/^[xu]./i.test(code)) return String.fromCodePoint(parseInt(code.slice(1), 16));
    // The NUL of `printf '%s\0'` separates names for `xargs -0`, which reads a new line the same way here.
    if (/^[0-7]/.test(code)) return parseInt(code, 8) ? String.fromCodePoint(parseInt(code, 8)) : "\n";
    return ESCAPES[code] ?? whole;
  });
}

function echo({ args }: Run): string {
  const first = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, first < 0 ? undefined : first).join("");
  const text = first < 0 ? "" : args.slice(first).join(" ");
  return (flags.includes("e") ? unescape(text) : text) + (flags.includes("n") ? "" : "\n");
}

function printf({ args }: Run): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  if (format === "-v") return "";
  if (format.length * values.length > 1_000_000) return UNKNOWN;
  const template = unescape(format);
  let text = "";
  let used = 0;
  do {
    text += template.replace(/%[-+ #\d.]{0,12}([a-zA-Z%])/g, (_, letter: string) => {
      if (letter === "%") return "%";
      const value = values[used++] ?? "";
      return letter === "b" ? unescape(value) : value;
    });
  } while (used > 0 && used < values.length);
  return text;
}

function operandsOf(run: Run): readonly string[] {
  return parseArguments(run.args).operands;
}

function lines(texts: readonly string[]): string {
  return texts.map((text) => `${text}\n`).join("");
}

function gitAnswer({ args, folder }: Run): string {
  const listsAll = args.slice(1).every((arg) => /^(-[zco]+|--(cached|others|exclude-standard))$/.test(arg));
  if (args[0] === "ls-files" && listsAll) return "*";
  const repository = args[0] === "rev-parse" && isKnown(folder) ? findRepository(folder) : undefined;
  const answers = new Map([
    ["rev-parse --show-toplevel", repository?.root],
    ["rev-parse --git-dir", repository?.gitFolder],
    ["rev-parse --git-path hooks", repository && `${repository.commonFolder}/hooks`],
    // To git itself this names the current branch, whichever an earlier step makes it.
    ["branch --show-current", "HEAD"],
    ["rev-parse --abbrev-ref HEAD", "HEAD"],
  ]);
  return answers.get(args.join(" ")) ?? UNKNOWN;
}

const resolved = (run: Run): string => lines(operandsOf(run).map((path) => resolvePath(run.folder, path)));
const nothing = (): string => "";

const PRINTERS = new Map<string, (run: Run) => string>(Object.entries({
  echo,
  printf,
  cat: (run: Run) => operandsOf(run).every((operand) => operand === "-") ? textOf(run.stdin) : UNKNOWN,
  tee: (run: Run) => textOf(run.stdin),
  pwd: (run: Run) => lines([run.folder]),
  which: (run: Run) => lines(operandsOf(run)),
  command: (run: Run) => lines(operandsOf(run)),
  dirname: (run: Run) => lines(operandsOf(run).map((path) => isKnown(path) ? dirname(path) : UNKNOWN)),
  basename: (run: Run) => run.args.length === 1 ? lines([basename(run.args[0]!)]) : UNKNOWN,
  realpath: resolved,
  readlink: (run: Run) => run.args[0] === "-f" ? resolved(run) : UNKNOWN,
  mktemp: (run: Run) => operandsOf(run).length === 0 ? `/tmp/tmp.${UNKNOWN}` : UNKNOWN,
  find: (run: Run) => lines(foundPaths(run.args)),
  ls: (run: Run) => run.args.every((arg) => /^(-[1daA]+|[^-].*)$/.test(arg)) ? lines([...listed(run)]) : UNKNOWN,
  git: gitAnswer,
  cd: nothing,
  true: nothing,
  ":": nothing,
  "": nothing,
}));

/** `ls x*` prints the names that match, but `ls folder` prints what is inside, which only the disk knows. */
function listed(run: Run): string[] {
  const operands = operandsOf(run);
  return operands.length > 0 ? operands.map((path) => /[*?.]/.test(basename(path).slice(1)) ? path : UNKNOWN) : ["*"];
}

const remembered = new WeakMap<Run, string>();

/** What a run writes to its standard output, with `UNKNOWN` for whatever the line alone does not show. */
export function printedBy(run: Run): string {
  let text = remembered.get(run);
  if (text === undefined) remembered.set(run, text = PRINTERS.get(run.program)?.(run) ?? UNKNOWN);
  return text;
}

/** What a program reads from this stream, as far as the line shows it. */
export function textOf(stream: Stream): string {
  if (stream.type === "text") return stream.text;
  if (stream.type !== "pipe") return stream.type === "void" ? "" : UNKNOWN;
  return stream.writers.map(printedBy).join("");
}
