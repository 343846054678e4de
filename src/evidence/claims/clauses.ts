import type { Token } from "./tokens.ts";
import type { WordClass, Words } from "./words.ts";

export interface Clause {
  readonly words: Words;
  /** The punctuation and conjunctions between it and the clause before. */
  readonly link: Words;
  readonly start: number;
  readonly end: number;
}

export interface Sentence {
  readonly tokens: readonly Token[];
  readonly question: boolean;
}

/** No real clause is longer. The cut bounds every scan within a clause, which keeps reading linear. */
const LONGEST_CLAUSE = 48;

export function sentencesOf(tokens: readonly Token[]): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  for (let i = 0; i <= tokens.length; i++) {
    const word = tokens[i]?.word ?? ".";
    if (word !== "?" && (word !== "." || tokens[i - 1]?.word === "e.g")) continue;
    if (i > from) sentences.push({ tokens: tokens.slice(from, i), question: word === "?" });
    from = i + 1;
  }
  return sentences;
}

/**
 * Cuts a sentence at punctuation and conjunctions. An aside in brackets comes after the clause that it interrupts, so
 * "the tests (48) pass" keeps its subject.
 */
export function clausesOf(tokens: readonly Token[], conjunctions: WordClass): Clause[] {
  const clauses: Clause[] = [];
  let asides: Clause[] = [];
  let held: Token[] = [];
  let link: string[] = [];
  const close = (): void => {
    const [first] = held;
    if (first !== undefined) {
      clauses.push({ words: held.map((token) => token.word), link, start: first.start, end: held.at(-1)?.end ?? 0 });
      link = [];
    }
    for (const aside of asides) clauses.push(aside);
    held = [];
    asides = [];
  };
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token === undefined || token.word === "." || token.word === ")") continue;
    if (token.word === "(") {
      let end = i + 1;
      while (end < tokens.length && tokens[end]?.word !== ")" && tokens[end]?.word !== "(") end++;
      clausesOf(tokens.slice(i + 1, end), conjunctions).forEach((aside, k) => {
        asides.push(k === 0 ? { ...aside, link: ["(", ...aside.link] } : aside);
      });
      i = end - 1;
    } else if (",;:—".includes(token.word) || conjunctions.has(token.word)) {
      close();
      if (link.length < 4) link.push(token.word);
    } else if (token.word === "yet" && held.length === 0 && link.length === 1) link.push("but");
    else if (held.push(token) === LONGEST_CLAUSE) close();
  }
  close();
  return clauses;
}
