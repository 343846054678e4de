import { type Stream, UNKNOWN } from "./line.ts";
import { type Arguments, has, isListed, parseArguments, valueOf, valuesOf } from "./options.ts";
import { textOf } from "./printed.ts";
import { type WrapperRow, WRAPPERS } from "./wrappers.ts";

/** What is left when one wrapper is taken off a command. */
export interface Unwrapped {
  readonly row: WrapperRow;
  readonly own: readonly string[];
  /** The command that it starts, or the line that it gives to a shell. */
  readonly inner: readonly string[] | string;
  readonly folder?: string;
  /** An undefined value takes the variable away. */
  readonly env: readonly (readonly [string, string | undefined])[];
}

export function programName(typed: string): string {
  const name = typed.slice(Math.max(typed.lastIndexOf("/"), typed.lastIndexOf("\\")) + 1);
  // The first pattern that ignores case costs a hook 0.3 ms.
  return name.at(-4) === "." ? name.replace(/\.(exe|cmd|bat)$/i, "") : name;
}

/** `vitest@3` runs `vitest`, and `@biomejs/biome` runs `biome`. */
function withoutVersion(name: string): string {
  return name.replace(/(?<=.)(@|==)[^/]*$/, "").replace(/^@playwright\/test$/, "playwright");
}

const MOST_XARGS_WORDS = 1000;

/** Gives the command of `xargs` the words that it would read. */
function withInput(words: readonly string[], parsed: Arguments, stdin: Stream): string[] {
  const marker = valueOf(parsed, "-I -J --replace") ?? (has(parsed, "-i --replace") ? "{}" : undefined);
  const text = has(parsed, "-a --arg-file") ? UNKNOWN : textOf(stdin);
  const read = text.trim().split(marker ? "\n" : /\s+/, MOST_XARGS_WORDS).filter(Boolean);
  if (!marker) return [...words, ...read];
  const one = read.length === 1 ? read[0]! : UNKNOWN;
  return words.flatMap((word) => word === marker ? read : [word.replaceAll(marker, () => one)]);
}

/** For `python -m pytest -q`, the words from `pytest` on. */
function wordsThrough(option: string, args: readonly string[], row: WrapperRow): readonly string[] {
  const at = args.findIndex((arg) => isListed(option, arg));
  if (at < 0) return [];
  const before = parseArguments(args.slice(0, at), { valued: row.valued });
  const runsSomethingElse = has(before, row.unless ?? "") || (!row.verbs && before.operands.length > 0);
  return runsSomethingElse ? [] : args.slice(at + 1);
}

function unwrapWith(row: WrapperRow, args: readonly string[], stdin: Stream): Unwrapped | undefined {
  const valued = [row.valued, row.folder, row.script].filter(Boolean).join(" ");
  const parsed = { options: [], operands: args } as { options: Arguments["options"]; operands: readonly string[] };
  const takeOptions = (): void => {
    const next = parseArguments(parsed.operands, { valued, leading: !row.afterDashes });
    parsed.options = [...parsed.options, ...next.options];
    parsed.operands = row.afterDashes ? next.operands.slice(next.dashesAt ?? next.operands.length) : next.operands;
  };
  if (row.verbs) {
    const { options, operands } = parseArguments(args, { valued, leading: true });
    const length = [1, 2].find((count) => isListed(row.verbs, operands.slice(0, count).join("+")));
    if (!length) return undefined;
    Object.assign(parsed, { options, operands: operands.slice(length) });
  }
  if (row.through) parsed.operands = wordsThrough(row.through, parsed.operands, row);
  else takeOptions();
  if (row.operands) {
    parsed.operands = parsed.operands.slice(row.operands);
    takeOptions();
  }
  if (has(parsed, `${row.unless ?? ""} --help --version`)) return undefined;

  const env: [string, string | undefined][] = [];
  if (row.names === "env") { for (const name of valuesOf(parsed, "-u --unset")) env.push([name, undefined]); }
  let skipped = 0;
  for (const word of row.assigns ? parsed.operands : []) {
    const equals = word.indexOf("=");
    if (equals <= 0 && word !== "-") break;
    if (equals > 0) env.push([word.slice(0, equals), word.slice(equals + 1)]);
    skipped++;
  }
  let words = parsed.operands.slice(skipped);
  const own = args.slice(0, args.length - words.length);
  const found = { row, own, env, folder: valueOf(parsed, row.folder ?? "") };
  const script = valueOf(parsed, row.script ?? "");
  if (script !== undefined) return { ...found, inner: row.names === "env" ? [script, ...words].join(" ") : script };
  if (words.length === 0) return undefined;
  if (row.shell === "always" || (row.shell === "one" && words.length === 1)) {
    return { ...found, inner: words.join(" ") };
  }
  if (row.packages) words = [withoutVersion(words[0]!), ...words.slice(1)];
  return { ...found, inner: row.names.startsWith("xargs") ? withInput(words, parsed, stdin) : words };
}

export function unwrap(program: string, args: readonly string[], stdin: Stream): Unwrapped | undefined {
  const name = /^(python|pypy)[\d.]+$/.test(program) ? program.replace(/[\d.]+/, "") : program;
  for (const row of WRAPPERS) {
    const unwrapped = row.names.includes(name) && isListed(row.names, name) && unwrapWith(row, args, stdin);
    if (unwrapped) return unwrapped;
  }
  return undefined;
}
