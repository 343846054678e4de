import { checksIn, DONE, type Statement } from "../subjects.ts";
import { CODE, has, isNumber, RELATIVE, union, type WordClass, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";
import { headOf, isBygone, isNegated, isPartial, isPlural, type Predicate, standsAlone } from "./phrase.ts";

const MEANS = wordClass("by via using through in at on as with inside to against from relative like per lazily around");
const PINNED = wordClass("at to by per relative against as inside");
const EMPHASIS = wordClass("now been fully all completely finally successfully both");
const HANDOVER = wordClass("review merge merging ship use go production release deploy deployment commit test testing");
const AS_WANTED = wordClass(
  "now again too correctly properly fine perfectly well end-to-end great successfully reliably",
);
const FINDINGS = wordClass(`cause hypothesis theory suspicion diagnosis exists exist reproduces missing not preexisting
  already only nothing approaches`);
const ONLY_FOR_PROBLEMS = wordClass("handled sorted plugged patched eliminated closed restored");
const IN_SERVICE = wordClass("in-place wired-up live met satisfied landed shipped");
const RETURNS = wordClass(
  `returns return renders render loads responds shows show displays display redirects behaves runs starts produces
  produce matches match writes gives give prints yields gets get got lands land`,
);

/** Whether the word, as a predicate, says that the work is done, fixed or working. */
export function workStatement(predicate: Predicate): Statement | undefined {
  if (predicate.word === "no-longer") return hasCeased(predicate) ? DONE : undefined;
  const test = TESTS.find(([words]) => words.has(predicate.word))?.[1];
  if (test === undefined || isNegated(predicate) || isPartial(predicate)) return undefined;
  return test(predicate) && !isAttribute(predicate) ? DONE : undefined;
}

/** "A fixed size", "the working tree": the word describes a noun. */
function isAttribute({ word, subject, auxiliaries }: Predicate): boolean {
  if (auxiliaries.length > 0 || L.RIGHT.has(word) || RECOVERY.has(word) || subject.includes("got")) return false;
  const before = subject.at(-1) ?? "";
  if ((before === "this" || before === "that") && !word.endsWith("ing")) return false;
  return L.DETERMINERS.has(before) || L.PREPOSITIONS.has(before) && before !== RELATIVE;
}

function isBySpeaker({ subject, auxiliaries }: Predicate): boolean {
  const last = subject.at(-1);
  return last === undefined ? !has(auxiliaries, L.BE) : L.SPEAKERS.has(last);
}

function isGeneric({ subject, clause }: Predicate): boolean {
  if (subject[1] === "of" || subject[1] === "one" || clause.includes("now") || subject.some(isNumber)) return false;
  return subject[0] === "a" || subject[0] === "an" || subject[0] === "each" || subject[0] === "any";
}

/** "Validation is done in the middleware" tells how, not that. */
function tellsHow({ tail, auxiliaries }: Predicate): boolean {
  const next = tail[0] ?? "";
  return (MEANS.has(next) || (next.endsWith("ly") && !L.ADVERBS.has(next))) && !has(auxiliaries, EMPHASIS);
}

function isFinished(predicate: Predicate): boolean {
  const { word, subject, auxiliaries, tail } = predicate;
  if (L.CHORES.has(headOf(subject)) || tail.includes("so-far") || isGeneric(predicate)) return false;
  if (word !== "implemented" && has(tail.slice(0, 3), L.CHORES)) return false;
  if (auxiliaries.includes("being") || auxiliaries.includes("already") && word === "implemented") return false;
  if (isBySpeaker(predicate)) {
    if (word === "complete") return tail.length === 0;
    if (subject.length > 2 && tail.length === 0) return false;
    // "Completed uploads trigger a webhook" has a verb of its own.
    const hasVerb = has(tail, L.FINITE) || tail[0]?.endsWith("s") === true && !L.PREPOSITIONS.has(tail[1] ?? "of");
    if (subject.length === 0 && hasVerb && !L.DETERMINERS.has(tail[0] ?? "") && !standsAlone(predicate)) {
      return false;
    }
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
  if (isBySpeaker(predicate)) return !(subject.length === 0 && tail[0] === "at");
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

function works(predicate: Predicate): boolean {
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
function behaves(predicate: Predicate): boolean {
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

const ERRANDS = wordClass(
  "pushed committed downloaded cloned installed fetched pulled reproduced rebased created merged commits",
);

function isVerified(predicate: Predicate): boolean {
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

const THE_CHANGE = wordClass("this that change patch fix commit pr");
const MECHANISM = wordClass(`a an ${CODE} phases steps stages passes batches chunks place bytes strings ways`);
const OUTCOMES = wordClass("output outputs result results totals numbers response responses counts checksums figures");
const CARRIED_OUT = wordClass("made applied built");
const STEADY = wordClass("stable flat steady smooth normally");
const RECOVERY = wordClass(
  "again fine stable flat steady smooth smoothly normally reliably cleanly without asked requested",
);

/** "The page loads again", "it starts without errors", "that is everything you asked for". */
function hasRecovered(predicate: Predicate): boolean {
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

/** "A change was made" describes an edit; "all the requested changes were made" says that nothing is left. */
function isAllCarriedOut({ subject, auxiliaries, tail }: Predicate): boolean {
  const asked = (words: readonly string[]): boolean => words.includes("requested") || words.includes("asked");
  if (L.SPEAKERS.has(subject.at(-1) ?? "i")) return asked(tail) && (tail[0] === "all" || tail[0] === "everything");
  return has(auxiliaries, L.BE) &&
    (asked(subject) || subject.at(-1) === "feature" && tail.length === 0 ||
      subject[0] === "all" && L.WORK_NOUNS.has(headOf(subject)));
}

/** "The numbers match" is how a comparison by hand is reported. */
function agrees({ subject, tail }: Predicate): boolean {
  return OUTCOMES.has(subject.at(-1) ?? "") && (tail.length === 0 || has(tail, L.RIGHT) || tail[0] === "exactly");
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

/** "No longer times out" ends a problem; "no longer uses lodash" describes an edit, and "no longer starts" a new fault. */
function hasCeased({ subject, tail, clause }: Predicate): boolean {
  const not = clause.indexOf("not");
  const ceased = not >= 0 ? clause.slice(not + 1, -1) : tail;
  const verb = ceased.find((word) => !L.AUXILIARIES.has(word) || word.startsWith("run")) ?? "";
  if (L.PASSES.has(verb) || L.HEALTHY.has(verb) || has(clause, L.WORKS) || has(ceased, L.RIGHTLY)) return false;
  if (has(ceased, L.PROBLEMS)) return true;
  if (has(subject, L.PROBLEMS)) return !L.DESIGN_VERBS.has(verb) || verb.startsWith("exist");
  if (has(subject, L.SPEAKERS) || subject.includes("you") || hasInfinitive(subject) || verb === "") return false;
  // With an object, "shows" and "runs" tell what went wrong: "no longer shows a blank page".
  return !L.DESIGN_VERBS.has(verb) &&
    (!L.SERVES.has(verb) || ceased[1] === "a" || ceased[1] === "an" || ceased[1] === "out");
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
