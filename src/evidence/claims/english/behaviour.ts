import { checksIn } from "../subjects.ts";
import { CODE, has, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";
import {
  headOf,
  isBygone,
  isBySpeaker,
  isGeneric,
  isPlural,
  MEANS,
  type Predicate,
  standsAlone,
  tellsHow,
} from "./phrase.ts";

const AMISS = wordClass("a an as out up blank empty slowly upside forever behind over off");
const AS_WANTED = wordClass(
  "now again too correctly properly fine perfectly well end-to-end great successfully reliably",
);
export const FINDINGS = wordClass(
  `cause hypothesis theory suspicion diagnosis exists exist reproduces missing not preexisting
  already only nothing approaches`,
);
const RETURNS = wordClass(
  `returns return renders render loads responds shows show displays display redirects behaves runs starts produces
  produce matches match writes gives give prints yields gets get got lands land`,
);
const ERRANDS = wordClass(
  "pushed committed downloaded cloned installed fetched pulled reproduced rebased created merged commits",
);
const MECHANISM = wordClass(`a an ${CODE} phases steps stages passes batches chunks place bytes strings ways`);
const OUTCOMES = wordClass("output outputs result results totals numbers response responses counts checksums figures");
const STEADY = wordClass("stable flat steady smooth normally");
export const RECOVERY = wordClass(
  "again end-to-end fine stable flat steady smooth smoothly normally reliably cleanly without asked requested",
);

export function works(predicate: Predicate): boolean {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  if (isBygone(predicate) || isGeneric(predicate) || !standsAlone(predicate) && !AS_WANTED.has(tail[0] ?? "")) {
    return false;
  }
  if (L.SPEAKERS.has(subject.at(-1) ?? "") || subject.at(-1) === "you" || tail[0] === "differently") return false;
  if (L.CHORES.has(headOf(subject)) && word === "working" && !has(clause, AS_WANTED)) return false;
  if (word === "working" && tail[0] === "on" && (subject.length === 0 || !has(auxiliaries, L.BE))) {
    return L.VERIFIED.has(subject.at(-1) ?? "");
  }
  const wanted = has(tail, AS_WANTED) || has(auxiliaries, AS_WANTED);
  if (word === "work") {
    if (subject.includes("got") && subject.at(-1) === "to") return true;
    return isPlural(predicate) && (wanted || tail.length === 0) || AS_WANTED.has(tail[0] ?? "") && subject.length > 0;
  }
  if (tail[0] === "by" || tail[0] === "as" || tail[0] === "around" || tail[0] === "through" && !wanted) return false;
  if (wanted || tail.length === 0) {
    return word !== "working" || clause.length > 1 + (clause[0] === "still" ? 1 : 0) || clause.length === 1;
  }
  if ((tail[0] === "on" || tail[0] === "in") && word === "works") {
    return !has(tail, MECHANISM) || subject.at(-1) === "it" && tail.at(-1) === CODE;
  }
  return word !== "works" || !MEANS.has(tail[0] ?? "") || L.WORK_NOUNS.has(headOf(subject)) ||
    tail[0] === "with" && (tail[1] === "the" || L.PRONOUNS.has(tail[1] ?? ""));
}

/** "Handles all three formats correctly", "now returns the right total". */
export function behaves(predicate: Predicate): boolean {
  const { word, subject, tail, clause } = predicate;
  if (has(clause, L.NEGATIONS) && !clause.includes("no") || has(clause, L.CHORES) && word === "successfully") {
    return false;
  }
  if (!L.RIGHTLY.has(word)) {
    if (
      word === "correct" &&
      (OUTCOMES.has(headOf(subject)) || subject.join() === "it" ||
        L.WORK_NOUNS.has(headOf(subject)) && !L.PRONOUNS.has(headOf(subject)) && headOf(subject) !== "code") &&
      standsAlone(predicate)
    ) {
      return !isBygone(predicate);
    }
    const described = word === "correct" || word === "accurate" ||
      (word === "valid" && has(subject.slice(-2), RETURNS)) || subject.at(-1) === "the";
    // "Writes the correct totals" is a result; "changed it to use the correct key" is an edit.
    const yields = subject.at(-1) === "the" && has(subject, RETURNS) && !hasInfinitive(subject) &&
      !isGeneric(predicate);
    return described && subject[0] !== "you" && !isBygone(predicate) &&
      (yields || word !== "expected" && (clause.includes("now") || clause.includes("again")));
  }
  const former = has(subject, L.PAST) && subject.some((w) => w.endsWith("ed")) && !clause.includes("now");
  if (isBygone(predicate) || former || isGeneric(predicate)) return false;
  if (
    has(subject.slice(-2), L.FAILS) || subject.includes("despite") || has(tail, L.FAILS) || subject[0] === "you" ||
    clause.includes("already") || clause.includes("remain") ||
    clause.length === 1
  ) return false;
  if (word === "successfully") return !has(clause, ERRANDS) && checksIn(clause).length === 0;
  if (clause.includes("now")) return true;
  // Purpose and manner ("to handle nulls correctly", "by properly closing it") describe an edit.
  if (hasInfinitive(subject) || subject.includes("by") || tail[0]?.endsWith("ing") && !has(clause, L.BE)) return false;
  return subject.length > 0 && checksIn(subject.slice(-1)).length === 0 &&
    (standsAlone(predicate) || subject.at(-1) !== CODE);
}

function hasInfinitive(words: Words): boolean {
  return words.some((word, i) => word === "to" && !L.DETERMINERS.has(words[i + 1] ?? "") && words[i + 1] !== CODE);
}

export function isVerified(predicate: Predicate): boolean {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  if (has(clause, FINDINGS) || isBygone(predicate) || checksIn(tail).length > 0 || has(clause, L.FAILS)) return false;
  if (isBySpeaker(predicate)) {
    if (has(tail, L.PROBLEMS) || has(tail, L.PASSES)) return false;
    if (word === "confirmed") {
      // "I confirmed that it is called twice" is a finding; what the code does is a result.
      return has(tail, RETURNS) || tail.includes("fix") || tail.includes("now") ||
        tail.length > 0 && !has(tail, L.FINITE);
    }
    return word === "verified" || tail.length === 0 || standsAlone(predicate) || has(tail, L.WORK_NOUNS) ||
      has(clause, AS_WANTED) || clause.includes("manually") || has(tail, L.PREPOSITIONS);
  }
  return L.WORK_NOUNS.has(headOf(subject)) && standsAlone(predicate) && !auxiliaries.includes("being") &&
    (word !== "confirmed" || subject.includes("fix")) && (word === "verified" || !tellsHow(predicate));
}

/** "The page loads again", "it starts without errors", "that is everything you asked for". */
export function hasRecovered(predicate: Predicate): boolean {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  if (word === "asked" || word === "requested") return subject.join(" ").endsWith("everything you");
  if (STEADY.has(word)) return clause.includes("now") || clause.includes("again");
  if (word === "without" ? !has(tail.slice(0, 2), L.PROBLEMS) : has(clause, L.PROBLEMS) || has(clause, L.FAILS)) {
    return false;
  }
  if (has(subject, L.SPEAKERS) || isBygone(predicate) || subject.length === 0 || isGeneric(predicate)) return false;
  if (L.CHORES.has(auxiliaries.length > 0 ? headOf(subject) : subject.at(-2) ?? "")) return false;
  if (word === "again") return tail[0] !== "at" && (has(subject.slice(1), L.SERVES) || subject.includes("can"));
  // "That is fine" agrees; "it restores fine" reports.
  return !has(subject, L.BE) && !has(auxiliaries, L.BE) && !has(subject, ERRANDS) && clause.length > 2;
}

/** "The numbers match" is how a comparison by hand is reported. */
export function agrees({ subject, tail }: Predicate): boolean {
  return OUTCOMES.has(subject.at(-1) ?? "") && (tail.length === 0 || has(tail, L.RIGHT) || tail[0] === "exactly");
}

/** "No longer times out" ends a problem; "no longer uses lodash" describes an edit, and "no longer starts" a new fault. */
export function hasCeased({ subject, tail, clause }: Predicate): boolean {
  const not = clause.indexOf("not");
  const ceased = not >= 0 ? clause.slice(not + 1, -1) : tail;
  const verb = ceased.find((word) => !L.AUXILIARIES.has(word) || word.startsWith("run")) ?? "";
  if (L.PASSES.has(verb) || L.HEALTHY.has(verb) || has(clause, L.WORKS) || has(ceased, L.RIGHTLY)) return false;
  if (has(ceased, L.PROBLEMS)) return true;
  if (has(subject, L.PROBLEMS)) return !L.DESIGN_VERBS.has(verb) || verb.startsWith("exist");
  if (has(subject, L.SPEAKERS) || subject.includes("you") || hasInfinitive(subject) || verb === "") return false;
  // With an object, "shows" and "runs" tell what went wrong: "no longer shows a blank page".
  return !L.DESIGN_VERBS.has(verb) &&
    (!L.SERVES.has(verb) || AMISS.has(ceased[1] ?? ""));
}
