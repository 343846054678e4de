import { checkNamed } from "../subjects.ts";
import { has, isNumber, RELATIVE, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";

/** A clause seen from one word that may be its predicate. */
export interface Predicate {
  readonly word: string;
  /** Everything before the auxiliaries. */
  readonly subject: Words;
  /** The auxiliaries and adverbs just before the word. */
  readonly auxiliaries: Words;
  readonly tail: Words;
  readonly clause: Words;
}

export function predicateAt(clause: Words, at: number): Predicate {
  let from = at;
  while (from > 0 && isAuxiliary(clause, from - 1)) from--;
  return {
    word: clause[at] ?? "",
    subject: clause.slice(0, from),
    auxiliaries: clause.slice(from, at),
    tail: clause.slice(at + 1),
    clause,
  };
}

function isAuxiliary(clause: Words, at: number): boolean {
  const word = clause[at] ?? "";
  if (word === "up") return L.AUXILIARIES.has(clause[at - 1] ?? "");
  return L.AUXILIARIES.has(word) || L.ADVERBS.has(word) || (word === "to" && L.AUXILIARIES.has(clause[at - 1] ?? ""));
}

/**
 * Reduces a relative clause in the subject to a mark, because its negation, tense and mood are not the sentence's: "the
 * bug that would not reproduce is fixed".
 */
export function withoutRelative(clause: Words): Words {
  const words = clause[0] === "what" && L.BE.has(clause[1] ?? "") ? ["it", "that", ...clause.slice(1)] : clause;
  const from = words.findIndex((_, i) => i > 0 && opensRelative(words, i));
  if (from < 0 || words.slice(0, from).some((word) => isVerbal(word) || L.EMBEDDERS.has(word))) return clause;
  let verb = from + 1;
  while (isAuxiliary(words, verb) || L.MODALS.has(words[verb] ?? "")) verb++;
  let main = words.findLastIndex((word, i) =>
    i > verb && isVerbal(word) && (word !== "now" || !words.slice(verb + 1, i).some(isVerbal))
  );
  while (main > verb + 1 && (isAuxiliary(words, main - 1) || L.MODALS.has(words[main - 1] ?? ""))) main--;
  if (main < 0 || words[main - 1] === "to") return clause;
  const embeds = words.slice(verb + 1, main).some((word, i, rest) =>
    (L.EMBEDDERS.has(word) || L.REPORTING.has(word)) && !L.PREPOSITIONS.has(rest[i + 1] ?? "of")
  );
  return embeds ? clause : [...words.slice(0, from), RELATIVE, ...words.slice(main)];
}

function opensRelative(words: Words, at: number): boolean {
  const [first = ""] = words;
  const word = words[at];
  if (word !== "that" && word !== "you" && word !== "where" && word !== "i" && word !== "we") return false;
  const before = words[at - 1] ?? "";
  const next = words[at + 1] ?? "";
  if (L.PREPOSITIONS.has(before) || L.PREPOSITIONS.has(first) || L.MODALS.has(before)) return false;
  if (!L.DETERMINERS.has(first) && !L.PRONOUNS.has(first) && !isNumber(first) && !before.endsWith("s")) {
    return L.PROBLEMS.has(before);
  }
  return word !== "that" || !L.DETERMINERS.has(next) && next !== "it" && next !== "all" && !checkNamed(next);
}

/** "The crash when the list is empty is fixed" is one clause, though a conjunction stands in its subject. */
export function resumed(subject: Words, rest: Words): Words | undefined {
  const at = rest.findLastIndex((word) => word === "is" || word === "has" || word === "are" || word === "no-longer");
  const named = L.PROBLEMS.has(headOf(subject)) && L.DETERMINERS.has(subject[0] ?? "");
  if (at < 1 || !named || has(subject, L.FINITE) && !subject.includes("that")) return undefined;
  return [
    headOf(subject),
    RELATIVE,
    ...rest.slice(rest[at] === "no-longer" && L.BE.has(rest[at - 1] ?? "") ? at - 1 : at),
  ];
}

function isVerbal(word: string): boolean {
  return L.FINITE.has(word) || L.PASSES.has(word) && word !== "passing" || word === "works" || word === "behaves" ||
    word === "fails" || word === "fail";
}

/** The noun that a subject is about: "upgrade" in "the upgrade to React 19". */
export function headOf(subject: Words): string {
  const end = subject.findIndex((word, i) =>
    i > 0 && (L.PREPOSITIONS.has(word) || word === "i" || word === "you" || word === "that")
  );
  return subject[(end < 0 || L.PREPOSITIONS.has(subject[0] ?? "") ? subject.length : end) - 1] ?? "";
}

export function isNegated({ subject, auxiliaries }: Predicate): boolean {
  return has(auxiliaries, L.NEGATIONS) || subject.includes("not") || subject.includes("never") ||
    L.NEGATIONS.has(subject[0] ?? "") ||
    subject[0] === "0";
}

/** "Most tests", "half done", "2 of the 3 bugs". */
export function isPartial({ subject, auxiliaries, tail }: Predicate): boolean {
  return L.PARTIAL.has(subject[0] ?? "") || L.PARTIAL.has(subject.at(-1) ?? "") || has(auxiliaries, L.PARTIAL) ||
    (L.PARTIAL.has(tail[0] ?? "") && tail[0] !== "so-far" && tail[0] !== "several") || tail[0] === "part" ||
    isPercentage(subject) ||
    isFraction(subject) || isFraction(tail.slice(0, 4));
}

function isPercentage(subject: Words): boolean {
  return isNumber(subject.at(-1)) && has(subject.slice(-3), L.BE) &&
    !subject.includes("there");
}

/** "47 of 48" and "47/48", but not "48 of 48". */
export function isFraction(words: Words): boolean {
  return words.some((word, i) => {
    const [part, whole] = word.split("/");
    if (whole !== undefined) return part !== whole;
    if (word !== "of") return false;
    const some = words[words[i - 1] === "out" ? i - 2 : i - 1];
    const all = words[words[i + 1] === "the" ? i + 2 : i + 1];
    return (some === "one" || Number(some) >= 0) && Number(all) > 0 && some !== all;
  });
}

/** Whether it tells of a state before the work: "was passing", "passed before my change". */
export function isBygone({ word, auxiliaries, clause }: Predicate): boolean {
  if (clause.includes("now") || clause.includes("still")) return false;
  const was = auxiliaries.includes("was") || auxiliaries.includes("were") || auxiliaries.includes("had");
  if (was && word.endsWith("ing")) return true;
  const marker = clause.findIndex((w, i) => L.PAST.has(w) && !clause[i + 1]?.endsWith("ing"));
  if (marker < 0 || auxiliaries.includes("is") || auxiliaries.includes("are")) return false;
  return was || word.endsWith("ed") || word === "broke" || clause[marker] === "previously" ||
    clause[marker] === "before";
}

/** Whether nothing but an adverb or a preposition follows, so that the word takes no object and describes no noun. */
export function standsAlone({ tail }: Predicate): boolean {
  const [next] = tail;
  return next === undefined || L.ADVERBS.has(next) || L.PREPOSITIONS.has(next) || next.endsWith("ly") ||
    next === "so-far" || next === "yet" || next === "overall" || next === "due";
}

/** Whether a verb in its base form agrees with the subject, and so is no noun ("the remaining work", "a second pass"). */
export function isPlural({ subject, auxiliaries }: Predicate): boolean {
  const last = subject.at(-1) ?? "";
  return auxiliaries.length > 0 || last.endsWith("s") || headOf(subject).endsWith("s") || L.PRONOUNS.has(last);
}

export const MEANS = wordClass(
  "by via using through in at on as with inside to against from relative like per lazily around",
);
export const EMPHASIS = wordClass("now been fully all completely finally successfully both");

export function isBySpeaker({ subject, auxiliaries }: Predicate): boolean {
  const last = subject.at(-1);
  return last === undefined ? !has(auxiliaries, L.BE) : L.SPEAKERS.has(last);
}

export function isGeneric({ subject, clause }: Predicate): boolean {
  if (subject[1] === "of" || subject[1] === "one" || clause.includes("now") || subject.some(isNumber)) return false;
  return subject[0] === "a" || subject[0] === "an" || subject[0] === "each" || subject[0] === "any";
}

/** "Validation is done in the middleware" tells how, not that. */
export function tellsHow({ tail, auxiliaries }: Predicate): boolean {
  const next = tail[0] ?? "";
  return (MEANS.has(next) || (next.endsWith("ly") && !L.ADVERBS.has(next))) && !has(auxiliaries, EMPHASIS);
}
