import { checkNamed } from "../subjects.ts";
import type { Words } from "../words.ts";

/** A finite verb in the indicative. */
export interface Verb {
  readonly stem: string;
  readonly negative: boolean;
  readonly tense: "past" | "present";
}

const FINITE =
  /(m[ae]|m(?=[iu]yor))?(?:([dt][iu](?:[mk]|l[ae]r)?|m[iu]st[iu]r)|[iu]yor(?:lar|uz)?|m[ae]kt[ae](?:d[iu]r)?)$/;

/** Conditionals, futures, imperatives and the pluperfect do not match, so they never assert. */
export function verbOf(word: string): Verb | undefined {
  const match = word.length > 40 ? null : FINITE.exec(word);
  if (match === null || match.index < 2) return undefined;
  return { stem: word.slice(0, match.index), negative: match[1] !== undefined, tense: match[2] ? "past" : "present" };
}

/** "If" and "when" as endings: geçerse, geçince, geçtiğinde. */
export function isConditional(word: string): boolean {
  return word.length > 4 && /(?:[rzy]s[ae](?:n[iu]z|[mnk])?|[iu]nc[ae]|[dt][iu]g[iu]nd[ae])$/.test(word);
}

/** The stem of "geçtiğini" (that it passes), the form that verbs of seeing and confirming take. */
export function factStem(word: string): string | undefined {
  const at = word.search(/[dt][iu]g[iu]n[iu]$/);
  return at > 0 ? word.slice(0, at) : undefined;
}

export function hasStem(words: Words, stems: readonly string[]): boolean {
  return words.some((word) => stems.some((stem) => word.startsWith(stem) && !word.startsWith("sorunsuz")));
}

const INFLECTED_CHECK = /^(test|lint|derleme|build|kontroller)(?:l[ae]r)?(?:i|in|si|nin|yi|ini|inin|[dt]en?|imiz)?$/;

/** Gives "testlerin" and "derlemesi" the form that the list of checks knows. */
export function plainCheckNoun(word: string): string {
  return checkNamed(word) !== undefined ? word : INFLECTED_CHECK.exec(word)?.[1] ?? word;
}
