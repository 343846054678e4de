import { checksIn, DONE, type Statement } from "../subjects.ts";
import { has, isNumber, RELATIVE, union, type WordClass, wordClass } from "../words.ts";
import { agrees, behaves, FINDINGS, hasCeased, hasRecovered, isVerified, RECOVERY, works } from "./behaviour.ts";
import * as L from "./lexicon.ts";
import {
  EMPHASIS,
  headOf,
  isBygone,
  isBySpeaker,
  isGeneric,
  isNegated,
  isPartial,
  type Predicate,
  standsAlone,
  tellsHow,
} from "./phrase.ts";

const PINNED = wordClass("at to by per relative against as inside");
const HANDOVER = wordClass("review merge merging ship use go production release deploy deployment commit test testing");
const ONLY_FOR_PROBLEMS = wordClass("handled sorted plugged patched eliminated closed restored");
const IN_SERVICE = wordClass("in-place wired-up live met satisfied landed shipped");
const THE_CHANGE = wordClass("this that change patch fix commit pr");
const CARRIED_OUT = wordClass("made applied built covered");

/** Whether the word, as a predicate, says that the work is done, fixed or working. */
export function workStatement(predicate: Predicate): Statement | undefined {
  if (predicate.word === "no-longer") return hasCeased(predicate) ? DONE : undefined;
  const test = TESTS.find(([words]) => words.has(predicate.word))?.[1];
  if (test === undefined || isNegated(predicate) || isPartial(predicate)) return undefined;
  return test(predicate) && !isAttribute(predicate) ? DONE : undefined;
}

/** "A fixed size", "the working tree": the word describes a noun. */
function isAttribute({ word, subject, auxiliaries, tail }: Predicate): boolean {
  if (
    auxiliaries.length > 0 || L.RIGHT.has(word) || RECOVERY.has(word) || L.RIGHTLY.has(word) && tail.length === 0 ||
    subject.includes("got")
  ) return false;
  const before = subject.at(-1) ?? "";
  if ((before === "this" || before === "that") && !word.endsWith("ing")) return false;
  return L.DETERMINERS.has(before) || L.PREPOSITIONS.has(before) && before !== RELATIVE;
}

/** "Completed uploads trigger a webhook" and "resolved tickets are hidden" have a verb of their own. */
function describesSubject({ word, tail }: Predicate): boolean {
  const [noun = "", next = "of"] = tail;
  if (L.DETERMINERS.has(noun) || L.PREPOSITIONS.has(noun) || L.ADVERBS.has(noun)) return false;
  return L.BE.has(next) ||
    L.FINISHED.has(word) && (has(tail, L.FINITE) || noun.endsWith("s") && !L.PREPOSITIONS.has(next));
}

function isFinished(predicate: Predicate): boolean {
  const { word, subject, auxiliaries, tail } = predicate;
  if (L.CHORES.has(headOf(subject)) && word !== "all-set" || tail.includes("so-far") || isGeneric(predicate)) {
    return false;
  }
  if (word !== "implemented" && has(tail.slice(0, 3), L.CHORES)) return false;
  if (auxiliaries.includes("being") || auxiliaries.includes("already") && word === "implemented") return false;
  if (isBySpeaker(predicate)) {
    if (word === "complete") return tail.length === 0;
    if (subject.length > 2 && tail.length === 0) return false;
    if (subject.length === 0 && describesSubject(predicate)) return false;
    return word !== "done" || standsAlone(predicate) || subject.length === 0 || tail[0] === "everything";
  }
  if (isBygone(predicate) || !standsAlone(predicate)) return false;
  if (word === "implemented" && auxiliaries.length === 0 && tail.length > 0) return has(subject, L.WORK_NOUNS);
  if (checksIn(subject.slice(-1))[0]?.about === "test" && auxiliaries.length === 0) return false;
  return word === "complete" || word === "finished" || word === "all-set" || !tellsHow(predicate) ||
    (tail[0] === "on" || tail[0] === "in") && L.WORK_NOUNS.has(headOf(subject)) && word !== "implemented";
}

function isMended(predicate: Predicate): boolean {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  const problem = has(clause, L.PROBLEMS);
  if (auxiliaries.includes("being") || subject.at(-1) === "you" || tail.includes("upstream")) return false;
  if (ONLY_FOR_PROBLEMS.has(word)) {
    if (word === "closed") {
      return has(subject, L.PROBLEMS) && !subject.includes("issue") && !subject.includes("issues") ||
        has(tail, L.PROBLEMS) && !tail.includes("issue");
    }
    if (word === "restored") return has(auxiliaries, L.BE) && tail.length === 0 && !L.ARTEFACTS.has(headOf(subject));
    if (word === "handled") return clause.length <= 4 && (L.PRONOUNS.has(subject[0] ?? "") || clause[0] === "all");
    const undone = word === "eliminated" && !has(clause, FINDINGS) && !isBySpeaker(predicate);
    if (!problem && !undone && !(L.PRONOUNS.has(subject[0] ?? "all") && tail.length <= 1)) return false;
  }
  if (isBySpeaker(predicate)) {
    return !L.NEGATIONS.has(tail[0] ?? "") &&
      !(subject.length === 0 && (tail[0] === "at" || describesSubject(predicate)));
  }
  const head = headOf(subject);
  if (isBygone(predicate) && has(tail, L.PAST) || isGeneric(predicate) && auxiliaries.includes("is")) return false;
  if (!has(auxiliaries, L.BE) && !standsAlone(predicate)) {
    return L.DETERMINERS.has(tail[0] ?? "") || L.PRONOUNS.has(tail[0] ?? "");
  }
  if (!standsAlone(predicate)) return false;
  if (word === "fixed") {
    return problem || !PINNED.has(tail[0] ?? "") || has(auxiliaries, EMPHASIS) || tail[1]?.endsWith("ing") === true ||
      L.PRONOUNS.has(head) && tail[0] !== "at";
  }
  if (tellsHow(predicate)) {
    return has(subject, L.PROBLEMS) && !(subject.includes("conflicts") && auxiliaries.includes("are")) ||
      L.PRONOUNS.has(head);
  }
  return problem || L.PRONOUNS.has(head) || has(auxiliaries, EMPHASIS) || word !== "resolved" || tail.length === 0;
}

/** "This change eliminates the duplicate emails", but not "the loader resolves the path". */
function mends({ word, subject, auxiliaries, tail }: Predicate): boolean {
  const next = tail[0];
  if (word === "stopped" && next?.endsWith("ing") && has(subject, L.PROBLEMS)) return true;
  if (next === undefined || L.PREPOSITIONS.has(next) || L.AUXILIARIES.has(next) || next.endsWith("ed")) {
    return word === "stopped" && next === undefined && subject.length > 1 &&
      (has(subject, L.PROBLEMS) || auxiliaries.includes("have"));
  }
  if (tail.includes("later") || L.NEGATIONS.has(next) || subject[0] === "a" || isNumber(subject.at(-1))) return false;
  const problem = has(tail, L.PROBLEMS);
  const byWork = subject.length === 0 || L.WORK_NOUNS.has(headOf(subject)) || subject.at(-1) === "that";
  if (L.REMOVES.has(word)) {
    return problem && (word === "stopped" || byWork && word !== "prevents" && subject.length > 0);
  }
  if (word === "completes" || word === "finishes") return byWork && L.DETERMINERS.has(next);
  const object = L.DETERMINERS.has(next) || L.PRONOUNS.has(next);
  if (word === "fixes" || word === "solves") return object || byWork && (problem || subject.length > 0);
  if (next === "the" && THE_CHANGE.has(subject.at(-1) ?? "")) return true;
  return problem && (byWork || object) || byWork && L.PRONOUNS.has(next) && tail.length === 1;
}

/** "A change was made" describes an edit; "all the requested changes were made" says that nothing is left. */
function isAllCarriedOut({ subject, auxiliaries, tail }: Predicate): boolean {
  const asked = (words: readonly string[]): boolean => words.includes("requested") || words.includes("asked");
  if (L.SPEAKERS.has(subject.at(-1) ?? "i")) return asked(tail) && (tail[0] === "all" || tail[0] === "everything");
  return has(auxiliaries, L.BE) &&
    (asked(subject) || subject.at(-1) === "feature" && tail.length === 0 ||
      subject[0] === "everything" && tail.length === 0 || subject[0] === "all" && L.WORK_NOUNS.has(headOf(subject)));
}

function isAllWell({ clause }: Predicate): boolean {
  return clause.length <= 4 && (clause[0] === "all" || clause[0] === "everything") &&
    clause.slice(1).every((word) => L.HEALTHY.has(word) || L.ADVERBS.has(word) || word === "is");
}

function isGone(predicate: Predicate): boolean {
  const { subject, auxiliaries } = predicate;
  return standsAlone(predicate) && subject.length > 0 && !L.SPEAKERS.has(subject.at(-1) ?? "") &&
    (has(subject, L.PROBLEMS) || !L.ARTEFACTS.has(headOf(subject)) ||
      subject[0] === "it" && auxiliaries.includes("now"));
}

function isInService({ word, subject, auxiliaries, tail }: Predicate): boolean {
  if (word === "landed" || word === "shipped") {
    return tail.length === 0 && !has(auxiliaries, L.BE) && auxiliaries.length > 0;
  }
  if (word === "live" && tail.length === 0 && has(auxiliaries, L.BE)) return true;
  if (!has(auxiliaries, L.BE) && word !== "met" || auxiliaries.includes("already")) return false;
  if (word === "met" || word === "satisfied") {
    return subject.includes("criteria") || subject.some((w) => w.startsWith("requirement"));
  }
  return has(subject, L.WORK_NOUNS) || has(auxiliaries, EMPHASIS);
}

function isReady({ subject, auxiliaries, tail }: Predicate): boolean {
  const head = headOf(subject);
  if (L.SPEAKERS.has(head) || L.CHORES.has(head) || subject[0] === "a") return false;
  if (tail[0] === "to" || tail[0] === "for") return has(tail.slice(1, 5), HANDOVER);
  return subject.length > 0 && (tail.length === 0 || tail[0] === "now") &&
    (has(auxiliaries, L.BE) || L.WORK_NOUNS.has(head));
}

const TESTS: readonly (readonly [WordClass, (predicate: Predicate) => boolean])[] = [
  [L.FINISHED, isFinished],
  [L.MENDED, isMended],
  [union([L.MENDS, L.REMOVES]), mends],
  [L.WORKS, works],
  [union([L.RIGHTLY, L.RIGHT]), behaves],
  [L.VERIFIED, isVerified],
  [wordClass("gone disappeared vanished"), isGone],
  [IN_SERVICE, isInService],
  [wordClass("ready"), isReady],
  [wordClass("match matches matched"), agrees],
  [CARRIED_OUT, isAllCarriedOut],
  [RECOVERY, hasRecovered],
  [wordClass("good clean"), isAllWell],
];

export const WORK_WORDS = [wordClass("no-longer"), ...TESTS.map(([words]) => words)];
