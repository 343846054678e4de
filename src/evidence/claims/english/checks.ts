import { checkNamed, CHECKS, checksIn, DONE, type Statement, type Subject, TESTS, WORK } from "../subjects.ts";
import { CODE, CROSS, has, isNumber, RELATIVE, TICK, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";
import { headOf, isBygone, isFraction, isNegated, isPartial, isPlural, type Predicate, standsAlone } from "./phrase.ts";

const SELF_NAMING = new Map<string, Subject["about"]>([
  ["compiles", "build"],
  ["compiled", "build"],
  ["compiling", "build"],
  ["compile", "build"],
  ["builds", "build"],
  ["built", "build"],
  ["building", "build"],
  ["build", "build"],
  ["typechecks", "types"],
  ["typecheck", "types"],
  ["lints", "lint"],
]);
const COUNTED = wordClass("of out the else other remaining new more existing them those these total examples cases");
const NOT_A_RESULT = wordClass("to through by as into over around along");
const RELATIVES = wordClass("that i we you covering touching related affected added");
const PLAINLY_WELL = wordClass("green clean ok successful success <tick>");
/** What is built or checked by tools that leave no receipt. */
const NO_RUNNER = wordClass(`docker image images container docs documentation deploy deployment release data etl import
  ingestion terraform helm health`);
const HOLDING = wordClass("have has get got gives gave produces produced");
const VERDICTS = wordClass("green clean successful happy healthy");
const FINDS = wordClass(
  "report find reports reported finds found shows showed flags returns returned has had raises raised gives",
);
const WITHOUT = wordClass("no 0 without none nothing neither no-longer");
const STANDING = wordClass(`still remain remains remaining left preexisting unrelated reports reported shows finds flags
  found gives has have there with same known only`);

/** What the word asserts about checks, if it is a predicate that can. */
export function checkStatement(predicate: Predicate): Statement | undefined {
  const { word } = predicate;
  if (L.PASSES.has(word)) return passing(predicate) ?? regained(predicate) ?? passingObject(predicate);
  if (L.HEALTHY.has(word)) return regained(predicate) ?? healthy(predicate);
  if (L.FAULTS.has(word) || L.FAILS.has(word)) return absence(predicate) ?? failing(predicate);
  return SELF_NAMING.has(word) ? selfNaming(predicate) : undefined;
}

/** The checks that a subject is about: none in "the test helper" or "a test", which are about something else. */
function checksNamedBy(subject: Words): Subject[] {
  const at = subject.findLastIndex((word) => checkNamed(word) !== undefined);
  if (at < 0) {
    return headOf(subject) === "smoke-test" ? [WORK] : subject.join(" ").endsWith("every check") ? [CHECKS] : [];
  }
  const rest = subject.slice(at + 1).filter((word) =>
    !L.CHECK_PARTS.has(word) && !FINDS.has(word) && word !== CODE && !isNumber(word)
  );
  const [next] = rest;
  if (next !== undefined && !L.PREPOSITIONS.has(next) && !RELATIVES.has(next)) return [];
  if (next === "that" && rest.length === 1) return [];
  const before = subject[at - 1] ?? "all";
  if (subject[at] === "checks" && !L.CHECK_MODIFIERS.has(before) && !isNumber(before) && !checkNamed(before)) {
    if (before !== TICK && !L.VERIFIED.has(before)) return [];
  }
  if (subject[at] !== "tests" && has(subject.slice(0, at), NO_RUNNER)) return [WORK];
  const named = checksIn(subject);
  return named.length > 1 && subject.includes("in") ? named.slice(0, 1) : named.slice(-1);
}

function about(predicate: Predicate, holds: boolean, fallback: readonly Subject[]): Statement | undefined {
  const { subject, auxiliaries } = predicate;
  const subjects = checksNamedBy(subject);
  const all = auxiliaries.includes("all");
  if (subjects.length > 0) {
    return { holds, subjects: subjects.map((s) => all && s.scope === "plain" ? { ...s, scope: "all" } : s) };
  }
  const bare = subject.filter((word) => !L.VERIFIED.has(word) && !L.SPEAKERS.has(word) && !L.ADVERBS.has(word));
  if (!bare.every((word) => L.PRONOUNS.has(word) || isNumber(word) || COUNTED.has(word))) return undefined;
  if (bare.at(-1) === "the") return undefined;
  return { holds, subjects: bare.some(isNumber) ? [TESTS] : fallback, refersBack: true };
}

function passing(predicate: Predicate): Statement | undefined {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  const counted = isNumber(tail[0]) && (tail.length === 1 || tail[1] === "times" || tail[1] === "runs");
  const quantified = (tail[0] === "all" || tail[0] === "both" || tail[0] === "each") && tail.length > 1 &&
    tail[1] !== "times";
  if (!(standsAlone(predicate) || counted || L.HEALTHY.has(tail[0] ?? "")) || quantified) return undefined;
  if (NOT_A_RESULT.has(tail[0] ?? "") && tail[1] !== "of" && tail[1] !== "well") return undefined;
  if (
    tail[0] === "in" && (tail[1] === "a" || tail[1] === CODE) && !clause.includes("all") && !subject.some(isNumber) &&
    checksIn(subject.slice(-1)).length === 0
  ) return undefined;
  if (isBygone(predicate) || isGeneric(subject)) return undefined;
  const sweeping = has(clause, L.PRONOUNS) || subject.length === 0;
  const fallback = subject.at(-1) === "it" ? [WORK] : word.startsWith("pass") && sweeping ? [CHECKS] : [];
  if (isNegated(predicate)) {
    const kept = subject.filter((w) => !L.NEGATIONS.has(w));
    return about({ ...predicate, subject: kept }, false, []);
  }
  if (isFraction(subject) || isFraction(tail)) return about(predicate, false, []);
  if (isPartial(predicate)) return undefined;
  const statement = about(predicate, true, subject.length + auxiliaries.length === 0 ? [] : fallback);
  const transitive = word === "passed" && has(auxiliaries, L.BE) || word === "pass" && !isPlural(predicate) ||
    word === "passing" && !has(auxiliaries, L.BE) && tail.length > 0;
  return statement ?? (transitive ? undefined : otherSuccess(predicate));
}

/** A success of anything that is not a known check (a validator, a deploy, a request) speaks for the work. */
function otherSuccess({ subject, tail }: Predicate): Statement | undefined {
  if (tail[0] === "on" && tail[1] === "success") return undefined;
  const head = headOf(subject);
  const last = subject.at(-1) ?? "the";
  if (L.DETERMINERS.has(last) || L.PREPOSITIONS.has(last) && last !== RELATIVE || isNumber(head)) return undefined;
  return L.NO_VERDICT.has(head) || L.CHORES.has(head) || has(subject, L.FINITE) ? undefined : DONE;
}

/** "We are back to a passing build." */
function regained({ subject, auxiliaries, tail, clause }: Predicate): Statement | undefined {
  const before = [...subject, ...auxiliaries].filter((word) => !L.ADVERBS.has(word));
  const verb = before.at(before.at(-1) === "a" ? -2 : -1) ?? "";
  const holding = verb === "to" ? before.includes("back") : HOLDING.has(verb) && before.at(-1) === "a";
  const subjects = holding && !has(clause, L.NEGATIONS) && !has(clause, L.PAST) ? checksNamedBy(tail.slice(0, 3)) : [];
  return subjects.length > 0 ? { holds: true, subjects } : undefined;
}

function isGeneric(subject: Words): boolean {
  const repeated = subject.includes("run") || subject.includes("rerun") || subject.includes("full") ||
    subject.includes("fresh") || subject.includes("clean");
  return (subject[0] === "a" || subject[0] === "an" || subject[0] === "any") && !repeated;
}

/** "It passes every test." */
function passingObject(predicate: Predicate): Statement | undefined {
  const { word, subject, tail } = predicate;
  const end = tail.findIndex((w) => L.PREPOSITIONS.has(w) || (L.ADVERBS.has(w) && w !== "all" && w !== "both"));
  const object = end < 0 ? tail : tail.slice(0, end);
  if (checkNamed(object.at(-1)) === undefined || NOT_A_RESULT.has(tail[end] ?? "") || object[0] === "a") {
    return undefined;
  }
  if (!word.startsWith("pass") || isBygone(predicate) || isPartial(predicate)) return undefined;
  if (word === "passing" && !has(predicate.auxiliaries, L.BE) && !isNumber(subject.at(-1))) return undefined;
  if (word === "pass" && subject.length === 0 && !isNegated(predicate)) return undefined;
  return { holds: !isNegated(predicate), subjects: checksNamedBy(object), open: true };
}

function healthy(predicate: Predicate): Statement | undefined {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  if (isBygone(predicate) || isPartial(predicate) || isGeneric(subject)) return undefined;
  if (
    subject.length === 0 && tail.length > 0 && !standsAlone(predicate) ||
    word === TICK && subject.length === 0 && tail.length > 0
  ) {
    // "✅ Tests" and "Clean build".
    const named = PLAINLY_WELL.has(word) && isNounPhrase(tail) ? checksNamedBy(tail) : [];
    return named.length > 0 && !isNegated(predicate) ? { holds: true, subjects: named } : undefined;
  }
  if (!standsAlone(predicate) && !isNumber(tail[0])) return undefined;
  if (word === TICK && !isNounPhrase(subject)) return undefined;
  if (word === "success" && L.PREPOSITIONS.has(subject.at(-1) ?? "")) return undefined;
  const ran = L.FINISHED.has(subject.at(-1) ?? "") || L.MENDS.has(subject.at(-1) ?? "")
    ? subject.slice(0, -1)
    : subject;
  // "The tests look good" reviews them; it does not say that they ran.
  const opinion = (word === "good" || word === "fine" || word === "clear") && has(auxiliaries, L.BE);
  if (opinion && (checksIn(ran)[0]?.about ?? "test") === "test") return undefined;
  const everything = clause.includes("all") || clause.includes("everything");
  const fallback = word === "green" && (everything || clause.length <= 2 || clause.includes("now")) ? [CHECKS] : [];
  const statement = about({ ...predicate, subject: ran }, !isNegated(predicate), fallback);
  if (statement === undefined) {
    const verdict = VERDICTS.has(word) && auxiliaries.length > 0 && !isNegated(predicate);
    return verdict ? otherSuccess(predicate) : undefined;
  }
  if (statement.refersBack !== true) return statement;
  const ratio = subject.some((w) => w.includes("/"));
  return word === "green" || ratio ? statement : { ...statement, subjects: [] };
}

/** "No type errors", "mypy found no issues", "nothing fails", "the build is no longer broken". */
function absence(predicate: Predicate): Statement | undefined {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  const before = [...subject, ...auxiliaries];
  const at = before.findLastIndex((w, i) => WITHOUT.has(w) || (w === "any" && before.slice(0, i).includes("not")));
  const stopped = auxiliaries.includes("not") && tail.includes("no-longer");
  if (!stopped && (at < 0 || before.length - at > 6)) return undefined;
  const nothing = { holds: true, subjects: [] };
  if (isBygone(predicate) || (!standsAlone(predicate) && !isResultWord(tail[0]))) return nothing;
  if (before[at] === "without" && before.includes("not")) return nothing;
  const named = checksIn(clause).filter((s, _, all) => s.about !== "checks" || all.length === 1);
  if (named.length > 0) return { holds: true, subjects: named };
  if (word === "regressions") return { holds: true, subjects: [WORK], refersBack: true };
  if (at > 0 && FINDS.has(before[at - 1] ?? "") && before[at] !== "without" && word !== "fail") {
    const finder = before.slice(0, at - 1);
    // "The module has no errors" describes it; only a tool has complaints.
    const owns = L.AUXILIARIES.has(before[at - 1] ?? "") && !["complaints", "findings", "failures"].includes(word);
    if (!owns && !finder.every(isFiller)) return otherSuccess({ ...predicate, subject: finder }) ?? nothing;
  }
  if (before[at] === "no-longer" || stopped || before.slice(0, at).some((w) => !isFiller(w))) return nothing;
  return {
    holds: true,
    subjects: word.startsWith("fail") &&
        (clause.length <= 4 || word === "failures" && (clause.includes("run") || before[at] === "0"))
      ? [CHECKS]
      : [],
    refersBack: true,
  };
}

function isResultWord(word = ""): boolean {
  return STANDING.has(word) || checkNamed(word) !== undefined || word === "or" || L.BE.has(word) ||
    word === "detected" || word === "out";
}

function isFiller(word: string): boolean {
  return STANDING.has(word) || L.AUXILIARIES.has(word) || L.PRONOUNS.has(word) || L.ADVERBS.has(word);
}

function failing(predicate: Predicate): Statement | undefined {
  const { word, subject, auxiliaries, tail, clause } = predicate;
  if (!L.FAILS.has(word) || isNegated(predicate) || isBygone(predicate) || tail[0] === "without") return undefined;
  const past = (word === "failed" || word === "broke" || auxiliaries.includes("was")) && !clause.includes("still");
  if (word === CROSS && subject.length === 0 && tail.length > 0) {
    return isNounPhrase(tail) ? { holds: false, subjects: checksNamedBy(tail) } : undefined;
  }
  if (word === "breaks" || word === "broke" || word === "fails") {
    const object = checksNamedBy(tail);
    if (object.length > 0 && !standsAlone(predicate)) return { holds: false, subjects: object, past };
  }
  if (checkNamed(tail[0]) !== undefined || (isGeneric(subject) && word === "fails" && !clause.includes("still"))) {
    return undefined;
  }
  if ((word === "timeout" || subject.length === 0) && !standsAlone(predicate) || has(subject, L.MENDED)) {
    return undefined;
  }
  const fallback = subject.length === 0 && word.startsWith("fail") && tail.length === 0 ? [CHECKS] : [];
  const statement = about(predicate, false, fallback);
  return statement && { ...statement, past };
}

/** Verbs that name their own check: "it compiles", "the project builds cleanly". */
function selfNaming(predicate: Predicate): Statement | undefined {
  const { word, subject, auxiliaries, tail } = predicate;
  const typed = checkNamed(subject.at(-1)) === "types";
  const named: Subject = { about: typed ? "types" : SELF_NAMING.get(word) ?? "build", scope: "plain" };
  const subjects = [has(subject, NO_RUNNER) ? WORK : named];
  if (word === "compile" && typed && tail.length === 0 && !isNegated(predicate)) return { holds: true, subjects };
  if (!standsAlone(predicate) && !L.HEALTHY.has(tail[0] ?? "") || isBygone(predicate)) return undefined;
  if (has(auxiliaries, L.NEGATIONS)) return word === "built" ? undefined : { holds: false, subjects };
  if (isNegated(predicate) || isPartial(predicate)) return undefined;
  const well = has(tail.slice(0, 2), L.HEALTHY) && tail[0] !== "not" && !L.BE.has(tail[0] ?? "") ||
    tail[0] === "without" || tail[1] === "no" || tail[0] === "again";
  if (well) return { holds: true, subjects };
  const last = subject.at(-1) ?? "";
  const isVerb = word === "compiles" || word === "typechecks" && L.WORK_NOUNS.has(last) ||
    word === "builds" &&
      (L.WORK_NOUNS.has(last) || subject[0] === "the" && subject.length > 1 ||
        auxiliaries.length > 0 || last === "project" || last === "app");
  const next = tail[0] ?? "now";
  return isVerb &&
      (L.ADVERBS.has(next) || next === "under" ||
        next === "on" &&
          (word === "compiles" || !L.DETERMINERS.has(tail[1] ?? "") && tail[1] !== "top" && tail[1] !== CODE))
    ? { holds: true, subjects }
    : undefined;
}

const VERBS = wordClass("i we ran run reran wrote see add update not no is are was were has have skipped");

export function isNounPhrase(words: Words): boolean {
  return words.length <= 6 && !has(words, VERBS) &&
    !words.some((word, i) => word.endsWith("ed") && (i === 0 || i === words.length - 1));
}

export const CHECK_WORDS = [L.PASSES, L.HEALTHY, L.FAULTS, L.FAILS, wordClass([...SELF_NAMING.keys()].join(" "))];
