import { UNKNOWN } from "./line.ts";
import { isListed } from "./options.ts";

const EXECUTES = "-exec -execdir -ok -okdir";
/** These leave every file in the result, as far as losing or reading files goes. */
const SELECTS_NOTHING = "-depth -xdev -mount -follow -print -print0 -delete -a -and ( )";
const SELECTS_NOTHING_WITH_VALUE = "-mindepth -maxdepth";

interface Search {
  readonly starts: string[];
  readonly names: string[];
  readonly commands: string[][];
  narrowed: boolean;
  shallow: boolean;
}

function parseFind(args: readonly string[]): Search {
  const search: Search = { starts: [], names: [], commands: [], narrowed: false, shallow: false };
  let i = 0;
  while (/^-[HLPEXdsx]$/.test(args[i] ?? "")) i++;
  while (i < args.length && !/^[-(!]/.test(args[i]!)) search.starts.push(args[i++]!);
  if (search.starts.length === 0) search.starts.push(".");
  for (; i < args.length; i++) {
    const arg = args[i]!;
    if (isListed(EXECUTES, arg)) {
      const start = ++i;
      while (i < args.length && args[i] !== ";" && !(args[i] === "+" && args[i - 1] === "{}")) i++;
      search.commands.push(args.slice(start, i));
    } else if (isListed("-name -iname", arg)) {
      const name = args[++i] ?? "";
      const isExcluded = isListed("! -not", args[i - 2] ?? "") || (args[i + 1] === "-prune" && args[i + 2] === "-o");
      if (isExcluded) search.narrowed = true;
      else if (name !== "*") search.names.push(name);
    } else if (isListed(SELECTS_NOTHING_WITH_VALUE, arg)) {
      if (args[++i] === "1" && arg === "-maxdepth") search.shallow = true;
    } else if (arg === "-type" && args[i + 1] === "f") i++;
    else if (!isListed(SELECTS_NOTHING, arg)) search.narrowed = true;
  }
  return search;
}

function pathsOf({ starts, names, narrowed, shallow }: Search): string[] {
  if (starts.length * names.length > 256) return [UNKNOWN];
  const ends = names.length > 0 ? names : [narrowed ? UNKNOWN : "*"];
  return starts.flatMap((start) => ends.map((end) => `${start}/${shallow || end === "*" ? "" : "**/"}${end}`));
}

/** Globs for what a `find` with these arguments selects. */
export function foundPaths(args: readonly string[]): string[] {
  return pathsOf(parseFind(args));
}

/** The commands that it starts with `-exec` and its kin. */
export function foundCommands(args: readonly string[]): string[][] {
  const search = parseFind(args);
  const paths = pathsOf(search);
  return search.commands.map((words) =>
    words.flatMap((word) => word === "{}" ? paths : [word.replaceAll("{}", () => paths[0]!)])
  );
}
