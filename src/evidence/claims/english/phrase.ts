import { has, type Words } from "../words.ts";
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
  return L.AUXILIARIES.has(word) || L.ADVERBS.has(word) || (word === "to" && L.AUXILIARIES.has(clause[at - 1] ?? ""));
}

/** The noun that a subject is about: "upgrade" in "the upgrade to React 19". */
export function headOf(subject: Words): string {
  const end = subject.findIndex((word, i) => i > 0 && (L.PREPOSITIONS.has(word) || word === "i" || word === "you"));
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
    isFraction(subject) || isFraction(tail.slice(0, 4));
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
  if (marker < 0) return false;
  return was || word.endsWith("ed") || word === "broke" || clause[marker] === "previously" ||
    clause[marker] === "before";
}

/** Whether nothing but an adverb or a preposition follows, so that the word takes no object and describes no noun. */
export function standsAlone({ tail }: Predicate): boolean {
  const [next] = tail;
  return next === undefined || L.ADVERBS.has(next) || L.PREPOSITIONS.has(next) || next.endsWith("ly") ||
    next === "so-far" || next === "yet" || next === "overall" || next === "due";
}
