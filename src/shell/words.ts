import type { HereDoc, ParameterExpansionPart, ParsedScript, SyntaxNode, Word, WordPart } from "unbash";
import { forEachChild } from "unbash";
import { expandBraces } from "./braces.ts";
import type { Budget } from "./limits.ts";
import { UNKNOWN } from "./line.ts";
import type { ShellState } from "./state.ts";

/** What expanding a word needs from the reader. */
export interface Expansion {
  readonly state: ShellState;
  readonly budget: Budget;
  /** Reads the commands of a substitution, and gives what they print. */
  substitute(script: ParsedScript | undefined, operator?: "<" | ">"): string;
}

// A command line cannot hold NUL, so it is free to mark where one word ends and where quotes keep an empty one.
const BREAK = "\0";
const QUOTED = "\uFFFB";

/** Reads the substitutions below a node whose value does not matter. */
export function readSubstitutions(node: SyntaxNode, expansion: Expansion): void {
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.type === "Script") expansion.substitute(next);
    else {
      const children: SyntaxNode[] = [];
      forEachChild(next, (child) => children.push(child));
      for (let i = children.length; i-- > 0;) pending.push(children[i]!);
    }
  }
}

function parameterValues(part: ParameterExpansionPart, expansion: Expansion): readonly string[] {
  const values = part.prefix ? [UNKNOWN] : expansion.state.lookUp(part.parameter);
  const { index, operation } = part;
  if (operation?.type === "Default" && !index) {
    const operand = expandText(operation.operand, expansion);
    if (operation.operator.endsWith("+")) return values?.[0] ? [operand] : [UNKNOWN];
    if (values?.[0]) return values;
    const isSetOutside = !values && /^[A-Za-z_]\w*$/.test(part.parameter) && Deno.env.has(part.parameter);
    return operation.operator.endsWith("?") || isSetOutside ? [UNKNOWN] : [operand];
  }
  readSubstitutions(part, expansion);
  if (!values || operation) return [UNKNOWN];
  if (!index) return "@*".includes(part.parameter) ? values : values.slice(0, 1);
  return "@*".includes(index.text) ? values : [values[Number(index.text)] ?? UNKNOWN];
}

function expandPart(part: WordPart, expansion: Expansion, quoted: boolean): string {
  const split = (values: readonly string[]): string => {
    const text = values.join(BREAK);
    expansion.budget.spend(text.length);
    return quoted ? text : text.replace(/[ \t\n]+/g, BREAK);
  };
  switch (part.type) {
    case "Literal":
      return part.value;
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value || QUOTED;
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, expansion, true) || (part.text.includes("@") ? "" : QUOTED);
    case "SimpleExpansion": {
      const name = part.text.slice(1);
      const values = expansion.state.lookUp(name) ?? [UNKNOWN];
      return split("@*".includes(name) ? values : values.slice(0, 1));
    }
    case "ParameterExpansion":
      return split(parameterValues(part, expansion));
    case "CommandExpansion":
      return split([expansion.substitute(part.script).trimEnd()]);
    case "ProcessSubstitution":
      return expansion.substitute(part.script, part.operator);
    case "BraceExpansion":
      return part.parts ? `{${expandParts(part.parts, expansion, quoted)}}` : part.text;
    default:
      readSubstitutions(part, expansion);
      return part.type === "ArithmeticExpansion" ? UNKNOWN : part.type === "Glob" ? part.value : part.text;
  }
}

function expandParts(parts: readonly WordPart[], expansion: Expansion, quoted: boolean): string {
  return parts.map((part) => expandPart(part, expansion, quoted)).join("");
}

function expandTilde(text: string, { state }: Expansion): string {
  const [tilde, user] = text.match(/^~([^/]*)/) ?? [];
  if (tilde === undefined) return text;
  const name = user === "+" ? "PWD" : user === "" || user === state.lookUp("USER")?.[0] ? "HOME" : "";
  return (state.lookUp(name)?.[0] ?? UNKNOWN) + text.slice(tilde.length);
}

function asOneWord(text: string): string {
  return text.replaceAll(BREAK, " ").replaceAll(QUOTED, "");
}

/** The value of a word that the shell does not split: an assignment or a here-string. */
export function expandText(word: Word, expansion: Expansion): string {
  const text = word.parts ? asOneWord(expandParts(word.parts, expansion, true)) : word.value;
  return word.text[0] === "~" ? expandTilde(text, expansion) : text;
}

/** The arguments that a word becomes. */
export function expandWord(word: Word, expansion: Expansion): string[] {
  expansion.budget.spend(word.text.length + 8);
  if (!word.parts) return [expandText(word, expansion)];
  const text = expandParts(word.parts, expansion, false);
  const texts = word.parts.some((part) => part.type === "BraceExpansion") ? expandBraces(text) : [text];
  expansion.budget.spend(texts.length * 8);
  return texts.flatMap((each) => (/^[~{]/.test(word.text) ? expandTilde(each, expansion) : each).split(BREAK))
    .filter((each) => each !== "").map(asOneWord);
}

export function expandHereDoc({ body, delimiter, operator }: HereDoc, expansion: Expansion): string {
  expansion.budget.spend(body.text.length);
  const text = body.parts
    ? asOneWord(expandParts(body.parts, expansion, true))
    : delimiter?.quoted
    ? body.text
    : body.text.replace(/\\(?:([$`\\])|\n)/g, "$1");
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}
