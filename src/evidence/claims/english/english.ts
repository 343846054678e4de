import type { Language } from "../language.ts";
import type { Statement } from "../subjects.ts";
import { union, type Words } from "../words.ts";
import { admission, EXCUSES } from "./admissions.ts";
import { CHECK_WORDS, checkStatement, isNounPhrase } from "./checks.ts";
import { CONJUNCTIONS } from "./lexicon.ts";
import { asserted, suspends } from "./mood.ts";
import { predicateAt } from "./phrase.ts";
import { WORK_WORDS, workStatement } from "./work.ts";

export const ENGLISH: Language = {
  conjunctions: CONJUNCTIONS,
  asserted,
  statements,
  admission,
  excuses: EXCUSES,
  mayAssert,
  suspends,
  isNounPhrase,
};

const PREDICATES = union([...CHECK_WORDS, ...WORK_WORDS]);

function mayAssert(word: string): boolean {
  return PREDICATES.has(word);
}

function statements(words: Words): Statement[] {
  const found: Statement[] = [];
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? "";
    if (!mayAssert(word)) continue;
    const predicate = predicateAt(words, i);
    const onChecks = checkStatement(predicate);
    if (onChecks !== undefined) found.push(onChecks);
    const onWork = onChecks === undefined || onChecks.subjects.length === 0 ? workStatement(predicate) : undefined;
    if (onWork !== undefined) found.push(onWork);
  }
  return found;
}
