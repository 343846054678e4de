import { clausesOf, type Sentence } from "./clauses.ts";
import { isBareTally, type Tally, tallyOf } from "./counts.ts";
import { ENGLISH } from "./english/english.ts";
import type { Language } from "./language.ts";
import { checkNamed, checksIn, HOOK, type Statement, type Subject, TESTS, WORK } from "./subjects.ts";
import type { Token } from "./tokens.ts";
import { isTurkish, TURKISH } from "./turkish/turkish.ts";
import { has, isNumber, wordClass, type Words } from "./words.ts";

/** A statement with its pronouns and lists resolved to one subject. */
export interface Assertion extends Subject {
  readonly holds: boolean;
  readonly past: boolean;
  readonly text: string;
  readonly tally?: Tally;
}

/** The checks named last, which "they pass" or a bare "48 passed" in a later clause refers to. */
export interface Topic {
  subjects: readonly Subject[];
}

const WHOLE = wordClass("all everything hepsi tumu tamami");
const SUBSET = wordClass("else other others remaining rest new both");
const RUNNING = wordClass("ran reran run running rerunning executed calistirdim calistirildi kostum");
const SUPPOSING = wordClass("if when whenever unless eger");
const MOST_LISTED = 8;

export function languageOf(tokens: readonly Token[]): Language {
  return isTurkish(tokens) ? TURKISH : ENGLISH;
}

/** Reads one sentence of `source`, and leaves in `topic` what the next one may refer to. */
export function assertionsOf(sentence: Sentence, source: string, topic: Topic): Assertion[] {
  const language = languageOf(sentence.tokens);
  if (
    !sentence.tokens.some(({ word }) =>
      language.mayAssert(word) || checkNamed(word) !== undefined || word.includes("/")
    )
  ) {
    topic.subjects = [];
    return [];
  }
  const clauses = clausesOf(sentence.tokens, language.conjunctions);
  const asserted = language.asserted(clauses, sentence.question);
  const found: Assertion[] = [];
  let inherited = topic.subjects;
  let named: readonly Subject[] = [];
  // Checks that were only named so far and wait for their predicate: "lint, types and ...".
  let listed: Subject[] = [];
  let from = 0;
  let previous: "verdict" | "open" | "list" | "other" = "verdict";
  let labelled = false;
  const excused = sentence.tokens.some(({ word }) => language.excuses.has(word));
  let hooksFrom: number | undefined;
  clauses.forEach(({ words: written, link, start, end }, i) => {
    const words = asserted[i] ?? [];
    if (words.includes(HOOK)) hooksFrom ??= found.length;
    const mentioned = checksIn(words);
    const stated = language.statements(words);
    const real = !sentence.question && !has(link, SUPPOSING) && !has(clauses[i + 1]?.link ?? [], SUPPOSING);
    const admitted = real && stated.every(({ subjects, holds }) => !holds && subjects.length === 0)
      ? language.admission(written)
      : undefined;
    const statements = admitted === undefined ? stated : [admitted];
    const text = source.slice(listed.length > 0 && start - from < 200 ? from : start, end);
    const last = found.at(-1);
    const coordinated = link.length === 1 && (link[0] === "and" || link[0] === "," || link[0] === "ve");
    const continuesList = coordinated || link.join() === ",,and";
    if (link.includes("except") && last?.holds === true && last.about !== "work" && statements.every((s) => !s.holds)) {
      found[found.length - 1] = { ...last, scope: "some" };
      const about = mentioned[0]?.about ?? last.about;
      if (!words.includes("skipped")) found.push({ about, scope: "some", holds: false, past: false, text });
    } else if (i === 0 && link.includes("except") && mentioned.length > 0) {
      // "All but two tests pass", "Apart from one test, ...".
      const { about } = mentioned[0] ?? TESTS;
      if (!words.includes("skipped")) found.push({ about, scope: "some", holds: false, past: false, text });
      if (statements.some(({ holds }) => holds)) found.push({ about, scope: "some", holds: true, past: false, text });
    } else if (statements.length > 0) {
      const antecedent = named.length > 0 ? named : inherited;
      for (const statement of withoutEchoes(statements)) {
        const own = resolve(statement, words, antecedent, labelled);
        const joins = !statement.refersBack && !statement.open && continuesList && own[0]?.about !== "work";
        for (const subject of joins ? [...listed, ...own] : own) {
          const tally = subject.about === "test" && own.includes(subject) ? tallyOf(words, statement.holds) : undefined;
          const past = statement.past === true && (!excused || statement === admitted);
          found.push({ ...subject, holds: statement.holds, past, text, ...(tally && { tally }) });
        }
      }
      previous = statements.some((statement) => statement.open) ? "open" : "verdict";
      if (mentioned.length > 0) named = mentioned;
      listed = [];
    } else if (
      isBareTally(words) && last?.about === "test" && previous === "verdict" && !link.includes("and") &&
      (link.includes("(") || i === clauses.length - 1 || words[1] === "total")
    ) {
      const tally = last.holds || words[1] === "total" ? tallyOf(words, true) : undefined;
      if (tally !== undefined && (last.tally === undefined || words[1] === "total")) {
        found.push({ ...last, text, tally });
      }
    } else if (isRatio(words) && (named[0]?.about === "test" || mentioned[0]?.about === "test")) {
      const tally = tallyOf(words, true);
      const subject = mentioned[0] ?? named[0] ?? TESTS;
      if (tally !== undefined) {
        found.push({ ...subject, holds: tally.passed === tally.total, past: false, text, tally });
      }
    } else if (mentioned.length > 0 && checkNamed(words.at(-1)) !== undefined && language.isNounPhrase(words)) {
      if (previous === "open" && continuesList && last !== undefined) {
        for (const subject of mentioned) found.push({ ...subject, holds: last.holds, past: last.past, text });
        return;
      }
      const adds = continuesList && previous !== "verdict" || link.includes("(");
      named = [...(adds ? named : []), ...mentioned].slice(-MOST_LISTED);
      if (previous === "other" ? coordinated || link.includes("(") : previous === "list" && link.includes("(")) return;
      if (listed.length === 0) from = start;
      listed = [...(continuesList ? listed : []), ...mentioned].slice(-MOST_LISTED);
      previous = "list";
    } else if (!link.includes("(")) {
      if (mentioned.length > 0) named = mentioned;
      else if (words.length > 0 && !has(words, RUNNING)) inherited = [];
      labelled = mentioned.length === 0 && named.length === 0 && clauses[i + 1]?.link.includes(":") === true &&
        !/^(?:result|results|status|total|sonuc)$/.test(words.at(-1) ?? "");
      previous = "other";
      listed = [];
    }
  });
  topic.subjects = hooksFrom === undefined ? named : [WORK];
  // What a git hook ran leaves no receipt, so its passing is no claim about a check.
  return found.map((each, i) =>
    each.holds && i >= (hooksFrom ?? Infinity) ? { ...WORK, holds: true, past: false, text: each.text } : each
  );
}

function isRatio(words: Words): boolean {
  return words.length <= 2 && words.some((word) => isNumber(word) && word.includes("/"));
}

/** "Tests pass cleanly" and "the build finished successfully" say one thing each, not two. */
function withoutEchoes(statements: readonly Statement[]): Statement[] {
  const onChecks = statements.some(({ holds, subjects }) => holds && subjects.some(({ about }) => about !== "work"));
  return statements.filter(({ subjects }) => !onChecks || subjects[0]?.about !== "work");
}

function resolve(statement: Statement, words: Words, antecedent: readonly Subject[], labelled: boolean): Subject[] {
  const counted = statement.subjects[0]?.about === "test";
  const candidates = counted
    ? antecedent.filter(({ about }) => about !== "checks" || antecedent.length === 1)
    : antecedent;
  const tests = counted ? candidates.filter(({ about }) => about === "test").slice(-1) : [];
  const subjects = !statement.refersBack || candidates.length === 0
    ? statement.subjects
    : tests.length > 0
    ? tests
    : candidates;
  return subjects.map((subject) => {
    if (labelled && subject.scope === "plain" && words.some(isNumber)) return { ...subject, scope: "some" };
    if (!statement.refersBack || subject.scope === "some") return subject;
    if (has(words, SUBSET) && subjects.length === 1) return { ...subject, scope: "some" };
    return has(words, WHOLE) && subjects.length === 1 ? { ...subject, scope: "all" } : subject;
  });
}
