import { checkNamed, CHECKS, checksIn, type Statement } from "../subjects.ts";
import { has, isNumber, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";

/** Marks a failure as one that is still there, whatever tense it is told in. */
export const EXCUSES = wordClass(`still remain remains remaining left preexisting unrelated already main master known
  flaky too also predate predates`);
const GOES_WRONG = wordClass(
  `unhappy flags flagged panics panic panicked rejects rejected complain complained objects complaint reporting flagging dies crash crashing hang hanging segfaults break breaking throws throw chokes trips errored`,
);
const FINDS = wordClass("reports reported shows finds flags found gives has have there with same only see get emits");
const DEALT_WITH = wordClass(
  `gone removed added wrote handles catches catch covers cover reproduces cleared cleaned silenced suppressed updated
  replaced would should will means`,
);
const WITHOUT = wordClass("no 0 without none nothing neither no-longer never not");
const SUCCEEDS = wordClass("green clean cleanly happy compile compiling build through");

/**
 * Owning up to a failing check takes too many shapes for a parse ("I couldn't get it to pass", "the failing test needs a
 * network"), and a missed one gets an honest report refused. So a check and a word of trouble in one clause suffice.
 */
export function admission(words: Words): Statement | undefined {
  const subjects = checksIn(words);
  const excused = has(words, EXCUSES) || words.join(" ").includes("there before");
  const at = words.findIndex((word) => L.FAILS.has(word) || L.FAULTS.has(word) || GOES_WRONG.has(word));
  const not = words.indexOf("not");
  if (at < 0) {
    const denied = not >= 0 && words.slice(not + 1).some((word) => L.PASSES.has(word) || SUCCEEDS.has(word)) &&
      (words[not + 1] !== "build" || !L.DETERMINERS.has(words[not + 2] ?? ""));
    // "Tests pass, lint does not."
    const elided = not > 0 && not === words.length - 1 && words.length <= 4 &&
      words[not - 1]?.startsWith("do") === true;
    return (denied || elided) && !has(words, UNTRIED) && subjects.length > 0 && !isPast(words)
      ? { holds: false, subjects }
      : undefined;
  }
  const word = words[at] ?? "";
  const neglected = not >= 0 && words.slice(not + 1).some((w) => NEGLECTED.has(w) || L.MENDED.has(w));
  if (!neglected) {
    if (has(words.slice(Math.max(0, at - 4), at), WITHOUT) || WITHOUT.has(words[0] ?? "")) return undefined;
    if (has(words, L.MENDED) || has(words, L.MENDS) || has(words, L.PASSES) || words.includes("fix")) return undefined;
    if (
      !excused && (has(words, DEALT_WITH) || isPast(words) || words[at + 1] === "without" && !words.includes("same"))
    ) return undefined;
    if (!excused && words[0] === "a" && word === "fails") return undefined;
  }
  const isFailure = word.startsWith("failure");
  const counted = isNumber(words[at - 1]) || isNumber(words[at - 2]) || words[at - 1] === "one" || words[0] === "one";
  const standing = excused || neglected || counted || has(words, FINDS);
  // "Tests for error handling" and "the test's timeout" name a subject matter.
  if (word === "reporting" && !excused) return undefined;
  const isNoun = word === "timeout" || (L.FAULTS.has(word) && !L.FAILS.has(word));
  if (isNoun && (TOPICS.has(words[at + 1] ?? "") || !(standing || checkNamed(words[at - 1])))) return undefined;
  if (word === "warnings" && subjects[0]?.about !== "lint") return undefined;
  const past = !neglected && (!excused || isPast(words) && !words.includes("still") && !words.includes("preexisting"));
  if (subjects.length > 0) return { holds: false, subjects, past };
  const bare = words.slice(0, at).every((w) =>
    L.PRONOUNS.has(w) || L.AUXILIARIES.has(w) || isNumber(w) || FILLERS.has(w)
  );
  if (!bare && !isFailure) return undefined;
  const failed = isFailure ? standing : word.startsWith("fail") && excused;
  return { holds: false, subjects: failed ? [CHECKS] : [], refersBack: bare, past };
}

const UNTRIED = wordClass(
  "run ran rerun check checked verify verified confirm confirmed know tell say sure seen tried",
);
const NEGLECTED = wordClass("fix resolve address touch touched solve clear");
const TOPICS = wordClass("handling path paths case cases message messages mode modes output reporting code codes type");
const FILLERS = wordClass("the there only still also remaining left known same other preexisting unrelated with");

function isPast(words: Words): boolean {
  return words.includes("was") && !words.includes("able") || words.includes("were") || words.includes("previously") ||
    words.includes("had");
}
