import { resolve } from "pathe";
import { isKnown, type Run } from "../../../shell/line.ts";
import { has, isListed, parseArguments, valueOf, valuesOf } from "../../../shell/options.ts";

/** What a program does to the lines that go through it. It adds none and changes none. */
export type Effect =
  | { readonly type: "copy" }
  | { readonly type: "head" | "tail"; readonly lines: number }
  | { readonly type: "grep"; readonly keeps: (line: string) => boolean }
  | { readonly type: "shuffle" };

export interface Filter {
  readonly effects: readonly Effect[];
  /** The files that it reads in place of its input. */
  readonly files: readonly string[];
  /** The files that it also writes its input to, from their start. */
  readonly copies?: readonly string[];
}

const MOST_REPEATS = 3;

/** A grep pattern as a RegExp, unless it has something that is read differently here or could take long. */
function patternOf(source: string, syntax: "fixed" | "basic" | "extended", flags: string): RegExp | undefined {
  if (!isKnown(source) || source.length > 1000) return undefined;
  if (syntax === "fixed") return new RegExp(source.replace(/[^\w\s]/g, "\\$&").replaceAll("\n", "|"), flags);
  const swap = (token: string): string =>
    /^\\[|(){}+?]/.test(token) ? token[1]! : token.length > 1 ? token : `\\${token}`;
  const text = (syntax === "basic" ? source.replace(/\\.|[|(){}+?]/g, swap) : source)
    .replaceAll("[:space:]", "\\s").replaceAll("[:digit:]", "\\d").replace(/\\[<>]/g, "\\b").replaceAll("\n", "|");
  const bare = text.replace(/\\./g, "x");
  // Each alternative is tried on its own, but a group can chain them.
  const chains = /^\^?\([^()]*\)$/.test(bare) || !bare.includes("(") ? bare.split("|") : [bare];
  const isCostly = /\)[*+{]/.test(bare) || chains.some((chain) => chain.split(/[*+?{]/).length > MOST_REPEATS + 1);
  if (isCostly || bare.split("(").length > 8 || bare.includes("[:") || /\\[dt]/.test(source)) return undefined;
  try {
    return new RegExp(text, flags);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function grep({ program, args }: Run): Filter | undefined {
  const valued = "-e --regexp -A -B -C -m --max-count --after-context --before-context --context";
  const parsed = parseArguments(args, { valued });
  const known = `${valued} -E -F -P -G -i -v -w -x -a -h -s --color --colour --line-buffered --text --ignore-case ` +
    "--extended-regexp --fixed-strings --invert-match --no-filename";
  if (!parsed.options.every(({ name }) => isListed(known, name) || /^-\d$/.test(name))) return undefined;
  const given = valuesOf(parsed, "-e --regexp");
  const sources = given.length > 0 ? given : parsed.operands.slice(0, 1);
  const isExtended = has(parsed, "-E -P --extended-regexp") || program === "egrep" || program === "rg";
  const syntax = has(parsed, "-F --fixed-strings") || program === "fgrep" ? "fixed" : isExtended ? "extended" : "basic";
  const patterns = sources.map((source) => patternOf(source, syntax, has(parsed, "-i --ignore-case") ? "i" : ""));
  const keeps = (line: string): boolean => {
    if (has(parsed, "-v --invert-match")) return patterns.every((pattern) => pattern?.test(line) === false);
    if (has(parsed, "-x")) return false;
    const bounded = (pattern: RegExp): RegExp =>
      has(parsed, "-w") ? new RegExp(`(?<!\\w)(?:${pattern.source})(?!\\w)`, pattern.flags) : pattern;
    return patterns.some((pattern) => pattern !== undefined && bounded(pattern).test(line));
  };
  const limit: Effect[] = has(parsed, "-m --max-count") ? [{ type: "head", lines: 0 }] : [];
  return { effects: [{ type: "grep", keeps }, ...limit], files: parsed.operands.slice(given.length > 0 ? 0 : 1) };
}

function headOrTail(type: "head" | "tail", args: readonly string[]): Filter | undefined {
  const spelled = args.map((arg, at) => /^-\d+$/.test(arg) && args[at - 1] !== "-n" ? `-n${arg.slice(1)}` : arg);
  const parsed = parseArguments(spelled, { valued: "-n --lines -c --bytes" });
  const count = valueOf(parsed, "-n --lines") ?? "10";
  // A small count of bytes can cut `1 failed, 2 passed` down to its second half.
  const bytes = valueOf(parsed, "-c --bytes");
  if (bytes !== undefined) {
    return /^\d{4,}$/.test(bytes) ? { effects: [{ type, lines: 0 }], files: parsed.operands } : undefined;
  }
  return { effects: [{ type, lines: /^\d+$/.test(count) ? Number(count) : 0 }], files: parsed.operands };
}

const COPY: readonly Effect[] = [{ type: "copy" }];

function sed(args: readonly string[]): Filter | undefined {
  const parsed = parseArguments(args);
  const [script = "", ...files] = parsed.operands;
  if (has(parsed, "-i -f") || parsed.options.filter(({ name }) => name === "-e").length > 1) return undefined;
  if (!has(parsed, "-n")) {
    return /^s\/(\\x1[bB]|\\e|\\033|\p{Cc})\\\[[^/]*\/\/g$/u.test(script) ? { effects: COPY, files } : undefined;
  }
  const [, from, to] = script.match(/^(\d+),(\d+|\$)p$/) ?? [];
  if (!from) return undefined;
  const head: Effect[] = to === "$" ? [] : [{ type: "head", lines: Number(to) }];
  return { effects: from === "1" ? head : [...head, { type: "tail", lines: 0 }], files };
}

function effectsOf(run: Run): Filter | undefined {
  const { program, args } = run;
  if (program === "head" || program === "tail") return headOrTail(program, args);
  if (isListed("grep egrep fgrep rg", program)) return grep(run);
  if (program === "sed") return sed(args);
  const parsed = parseArguments(args);
  const { operands, options } = parsed;
  if (isListed("cat less more", program) && options.length === 0) return { effects: COPY, files: operands };
  if (isListed("sort uniq tac", program)) return { effects: [{ type: "shuffle" }], files: operands };
  if (program === "tee") return { effects: COPY, files: [], copies: has(parsed, "-a --append") ? [] : operands };
  const isWideCut = program === "cut" && /^-c ?1?-\d{3,}$/.test(args.join(" "));
  const dropsReturns = program === "tr" && /^-d (\\r|\r)$/.test(args.join(" "));
  return isWideCut || dropsReturns ? { effects: COPY, files: [] } : undefined;
}

/** Undefined for a program that could add or change lines. */
export function filterOf(run: Run): Filter | undefined {
  const filter = effectsOf(run);
  if (!filter) return undefined;
  const absolute = (paths: readonly string[]): string[] =>
    paths.filter((path) => path !== "-").map((path) => resolve(run.folder, path));
  const files = absolute(filter.files);
  const redirected = files.length === 0 && run.stdin.type === "file" ? [run.stdin.path] : [];
  return { effects: filter.effects, files: [...files, ...redirected], copies: absolute(filter.copies ?? []) };
}
