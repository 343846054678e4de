import type { Clause } from "./clauses.ts";
import type { Statement } from "./subjects.ts";
import type { WordClass, Words } from "./words.ts";

export interface Language {
  readonly conjunctions: WordClass;
  /** For each clause of a sentence, the leading words that it states as fact: all, some or none of them. */
  asserted(clauses: readonly Clause[], question: boolean): Words[];
  statements(words: Words): Statement[];
  /** A failing check that a clause owns up to in passing, whatever its mood. */
  admission(words: Words): Statement | undefined;
  /** Words that say a failure is still there or is not the agent's own. */
  readonly excuses: WordClass;
  /** False for a word that is never a predicate, so that most sentences need no parse. */
  mayAssert(word: string): boolean;
  /** Whether a heading or lead-in makes what follows a plan, a wish, an example or someone else's words. */
  suspends(words: Words): boolean;
  /** Whether the words only name something, as a label or a member of a list does. */
  isNounPhrase(words: Words): boolean;
}
