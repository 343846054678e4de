import type { Clause } from "../clauses.ts";
import type { Language } from "../language.ts";
import { checkNamed } from "../subjects.ts";
import type { Token } from "../tokens.ts";
import { has, wordClass, type Words } from "../words.ts";
import { admission, EXCUSES } from "./admissions.ts";
import * as L from "./lexicon.ts";
import { isConditional, plainCheckNoun, verbOf } from "./morphology.ts";
import { statements } from "./statements.ts";

export const TURKISH: Language = {
  conjunctions: L.CONJUNCTIONS,
  asserted,
  statements,
  admission,
  excuses: EXCUSES,
  mayAssert: () => true,
  suspends,
  isNounPhrase,
};

const ENGLISH_MARKERS = wordClass("the is are to of it i that with not was have has for this in now all");
const ENDING = /[iu]yor|(?:[lnmr][dt][iu]|[ae]di|[a-z]{2}[dt][iu]m|m[iu]st[iu]r|[ae]c[ae]k|m[ae]li|l[ae]ri)$/;

const SURELY_ENGLISH = -3;

export function isTurkish(tokens: readonly Token[]): boolean {
  let score = 0;
  for (const { word, turkish } of tokens) {
    // "İş" (work) and "önce" (before) fold to English words, so they count for neither language.
    if (word === "is" || word === "once") continue;
    if (score === SURELY_ENGLISH) return false;
    if (ENGLISH_MARKERS.has(word)) score--;
    else if (
      turkish || L.MARKERS.has(word) || (word.length > 4 && "riumk".includes(word.at(-1) ?? "") && ENDING.test(word))
    ) {
      score++;
    }
  }
  return score > 0;
}

const FRESH_START = wordClass("ama ancak fakat cunku lakin oysa ; —");

function asserted(clauses: readonly Clause[], question: boolean): Words[] {
  const particle = clauses.some(({ words }) => has(words, L.QUESTION_PARTICLES));
  let unreal = false;
  return clauses.map(({ words, link }, i) => {
    if (has(link, FRESH_START)) unreal = false;
    const next = clauses[i + 1];
    const told = words.some((word) => verbOf(word)?.tense === "past") || words.includes("artik");
    const condition = words.some((word) => isConditional(word) && (/s[ae]/.test(word.slice(-5)) || !told));
    const reported = words.includes("gore") || (next?.link.includes(":") === true && suspends(words));
    if (link.includes("eger") || condition || reported || has(words, L.HEDGES)) unreal = true;
    const asked = has(words, L.QUESTION_PARTICLES) || (question && (!particle || next === undefined));
    const embedded = has(words, L.EMBEDDERS) ||
      (next !== undefined && !has(next.link, FRESH_START) && L.EMBEDDERS.has(next.words.at(-1) ?? "") &&
        next.words.length <= 3);
    return unreal || asked || embedded ? [] : words.map(plainCheckNoun);
  });
}

function suspends(words: Words): boolean {
  return has(words, L.FORWARD_LABELS) || has(words, L.EMBEDDERS) ||
    words.some((word) => isConditional(word) || /m[ae]li(?:dir)?$|[ae]c[ae](?:k|gim)$|^gerek/.test(word));
}

function isNounPhrase(words: Words): boolean {
  return words.length <= 4 && words.every((word) => checkNamed(word) !== undefined || verbOf(word) === undefined);
}
