import type { Clause } from "../clauses.ts";
import { checkNamed } from "../subjects.ts";
import { has, indexIn, QUOTE, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";
import { resumed, withoutRelative } from "./phrase.ts";

const PRESENT_RESULT = wordClass("now no-longer fixed passed correctly properly verified done");
const FRESH_START = wordClass("but so although though however whereas because ; —");
const KNOWING = wordClass(
  "confirm confirmed verify verified check checked tell prove shown seen evidence proof tested",
);
const SUBJECTLESS = [L.FINISHED, L.MENDED, L.WORKS, L.PASSES, L.VERIFIED];
const TAKES_CLAUSE = wordClass("check verify confirm make let please see tell prove show ask validate try wait");
const CHECK_LIKE_VERBS = wordClass("fix work pass check run update review merge push call");

/** Cuts each clause where it stops stating facts: at a modal, a hedge, a condition, a request or reported speech. */
export function asserted(clauses: readonly Clause[], question: boolean): Words[] {
  const asked = question ? questionStart(clauses) : clauses.length;
  let reach: "none" | "near" | "list" = "none";
  let cutBefore = false;
  return clauses.map(({ words: written, link: joint }, i) => {
    const whole = joint.join() === "when" ? resumed(clauses[i - 1]?.words ?? [], written) : undefined;
    const words = whole ?? withoutRelative(written);
    const link = whole === undefined ? joint : [];
    // "Update the snapshot so the test passes" gives a purpose, which is as unreal as what it serves.
    if (cutBefore && link.join() === "so" && !L.SPEAKERS.has(words[0] ?? "")) reach = "near";
    else if (endsReach(reach, words, link)) reach = "none";
    else if (reach === "near" && link.includes(",")) reach = "list";
    if (isCondition(words, link) && reach !== "list") reach = i === 0 || link.length > 1 ? "list" : "near";
    const inherited = cutBefore && link.join() === "and" && SUBJECTLESS.some((verbs) => verbs.has(words[0] ?? ""));
    let end = reach !== "none" || i >= asked || inherited || dependsOn(words, clauses[i + 1]) ? 0 : words.length;
    const embedder = embedderAt(words);
    const labels = clauses[i + 1]?.link.includes(":") === true && isForwardLabel(words);
    if (labels || embedder === 0) reach = "list";
    else if (embedder > 0 && reach === "none" && words[embedder + 1] !== QUOTE) reach = "near";
    const modal = modalAt(words);
    if (embedder >= 0) end = Math.min(end, embedder);
    if (modal >= 0) end = Math.min(end, modal);
    cutBefore = end < words.length || words.includes("not");
    // What stands before a modal is only its subject, as in "the passing tests should stay".
    if (end === words.length) return withElidedVerb(words, clauses[i - 1]?.words ?? []);
    return end > 0 && hasOwnVerb(words.slice(0, end)) ? words.slice(0, end) : [];
  });
}

const UNDONE = wordClass("not did was were earlier before previously");

/** "The tests weren't passing, but they are now" repeats the clause before it, without its negation. */
function withElidedVerb(words: Words, previous: Words): Words {
  const elided = words.length === 3 && words.includes("now") && has(words, L.PRONOUNS) && has(words, L.AUXILIARIES);
  return elided && previous.includes("not") ? [...previous.filter((word) => !UNDONE.has(word)), "now"] : words;
}

function hasOwnVerb(words: Words): boolean {
  return words.length > 1 && (has(words, L.MENDED) || has(words, L.MENDS) || has(words, L.FINISHED) ||
    has(words, L.PASSES) || has(words, L.FAILS) || has(words, L.BE));
}

/** "Tests pass, shall I commit?" asks only its last clause. */
function questionStart(clauses: readonly Clause[]): number {
  const opener = clauses.findIndex(({ words, link }) =>
    L.QUESTION_OPENERS.has(words[0] ?? "") || link.includes("which")
  );
  return opener >= 0
    ? opener
    : Math.max(0, clauses.findLastIndex(({ link }) => link.includes("—") || link.includes(";")));
}

function endsReach(reach: string, words: Words, link: Words): boolean {
  if (has(link, FRESH_START)) return true;
  if (link.includes("and") && L.SPEAKERS.has(words[0] ?? "")) return true;
  return reach === "near" &&
    (link.includes("which") || (link.includes(",") && link.length > 1) || words.includes("now"));
}

/** "When I ran it" and "once I added the mock" tell what happened. */
function isCondition(words: Words, link: Words): boolean {
  if (words[0] === "after" && words[1] === "you") return true;
  if (words.includes("wondering") || words.includes("curious")) return false;
  if (!has(link, L.CONDITIONS)) return false;
  if (!link.includes("when") && !link.includes("once")) return true;
  const verb = words[L.SPEAKERS.has(words[0] ?? "") ? 1 : 0] ?? "";
  return !(verb === "ran" || verb === "reran" || (verb === "run" && link.includes("when")) ||
    (words[0] === "i" && verb.endsWith("ed")));
}

/** "A test passes when it exits 0" is a rule; "it no longer crashes when the list is empty" is a result. */
function dependsOn(words: Words, next: Clause | undefined): boolean {
  if (next === undefined || next.link.length !== 1 || !isCondition(next.words, next.link)) return false;
  if (next.link[0] === "so-that" || (words.includes("ready") && next.words[0] === "you")) return false;
  if (has(words, L.BE) && !words.includes("now") && !words.includes("no-longer")) return true;
  return !has(words, PRESENT_RESULT) && !has(words, L.MENDS) && !words.includes("still");
}

function embedderAt(words: Words): number {
  if (isRequest(words) || words[0] === "option") return 0;
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? "";
    const before = words[i - 1] ?? "";

    if (L.REPORTING.has(word) && i > 0) {
      if (isHearsay(words, i)) return i;
    } else if (L.EMBEDDERS.has(word) && !(word === "asked" && before === "you")) {
      const noun = (L.DETERMINERS.has(before) && before !== "that" && before !== "this") || before === "you";
      const ownWriting = word === "wrote" && (i === 0 || L.SPEAKERS.has(before));
      const relative = words[0] !== "you" && words[0] !== "as" && noun && !(words[i + 1] === "is" && before !== "you");
      if (word === "state" && words[i + 1] !== "that") continue;
      if ((word === "called" || word === "reads") && !L.PRONOUNS.has(words[i + 1] ?? "")) continue;
      if (word === "goal" || word === "aim" || (!ownWriting && !relative && words[0] !== "as")) return i;
    } else if (KNOWING.has(word) && (before === "to" || has(words.slice(Math.max(0, i - 3), i), L.NEGATIONS))) return i;
  }
  return -1;
}

/** Whether a verb of reporting passes on someone's words. What a check reports, or a page now shows, is a result. */
function isHearsay(words: Words, at: number): boolean {
  const before = words[at - 1] ?? "";
  const next = words[at + 1] ?? "";
  if (words.slice(0, at).some((word) => checkNamed(word) !== undefined || word === "run")) return false;
  if (words[0] === "i" || words[0] === "as" || before === "it" || L.DETERMINERS.has(before)) return false;
  if (words[at] === "says" || words[at] === "said") return true;
  if (before === "now" || before === "no-longer" || next === "no" || next === "0") return false;
  if (L.PROBLEMS.has(next) || L.BE.has(next) || L.RIGHT.has(words[at + 2] ?? "")) return false;
  return !L.ADVERBS.has(next) || next === "all";
}

function isRequest(words: Words): boolean {
  const [first = "", second = ""] = words[0] === "now" || words[0] === "first" || words[0] === "just"
    ? words.slice(1)
    : words;
  if (first === "to") return L.BASE_VERBS.has(second);
  if (!L.BASE_VERBS.has(first) || second === "" || first === "report" && second === "no") return false;
  if (first === "pass" || first === "complete" || first === "have") return L.DETERMINERS.has(second);
  // An order has no finite verb of its own: "push notifications are working", "open graph tags now render".
  const finite = words.findIndex((word, i) =>
    i > 1 && (L.FINITE.has(word) || word === "works" || word === "behaves" || L.SERVES.has(word))
  );
  const object = words.findIndex((word) => L.DETERMINERS.has(word) || L.PRONOUNS.has(word) || L.SPEAKERS.has(word));
  if (finite > 0 && !TAKES_CLAUSE.has(first) && words[0] === first) {
    if (object < 0 || object > finite || L.PREPOSITIONS.has(second)) return false;
  }
  const isSubject = L.BE.has(second) || L.FINISHED.has(second) || L.VERIFIED.has(second) || L.PASSES.has(second) ||
    second === "works" || second === "has" || second === "comments" || second === "feedback";
  return !(CHECK_LIKE_VERBS.has(first) && isSubject);
}

function modalAt(words: Words): number {
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? "";
    // "Can no longer reproduce", "can log in again" and "no longer appears" report a result.
    if (
      word === "can" && (words.at(-1) === "again" || words.at(-1) === "correctly") && words[0] !== "you" &&
      words[0] !== "i"
    ) continue;
    if (
      L.MODALS.has(word) && !(word === "can" && words[i + 1] === "now") &&
      !(words.includes("no-longer") && (word === "can" || word.startsWith("appear")))
    ) return i;
    const purpose = word === "to" && L.BASE_VERBS.has(words[i + 1] ?? "");
    if (purpose && !words.includes("got") && words[i - 1] !== "ready" && !words[i - 1]?.startsWith("continue")) {
      return i;
    }
  }
  return -1;
}

function isForwardLabel(words: Words): boolean {
  const at = indexIn(words, L.FORWARD_LABELS);
  if (at < 0 || words.includes("no") || has(words, L.FINISHED) || has(words, L.MENDED)) return false;
  if (words[at] === "remaining" && words.some((word) => L.FAULTS.has(word))) return false;
  return words.length <= 5 || at <= 3;
}

/** A title such as "Merge with main" names work that was done; it asks for nothing. */
const TITLE_VERBS = wordClass("merge fix update add review address implement resolve use work");
const LOOKING_BACK = wordClass("what how why where");

export function suspends(words: Words): boolean {
  if (isForwardLabel(words) || (words[0] === "to" && words[1] === "do")) return true;
  if (has(words, LOOKING_BACK)) {
    const rest = words.filter((word) => !LOOKING_BACK.has(word));
    return words.includes("left") || words.includes("remains") || (words.includes("how") && !words.includes("i")) ||
      modalAt(rest) >= 0;
  }
  if (TITLE_VERBS.has(words[0] ?? "")) return false;
  if (words.length <= 2 && words[0] !== "to" && words[0] !== "please") return has(words, L.EMBEDDERS);
  return embedderAt(words) >= 0 || modalAt(words) >= 0 || has(words, L.CONDITIONS) || words[0] === "left";
}
