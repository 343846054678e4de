import { type Block, blocksOf } from "./blocks.ts";
import { type Sentence, sentencesOf } from "./clauses.ts";
import { talliesInOutput } from "./counts.ts";
import type { Claim, QuotedCounts, Reading } from "./reading.ts";
import { type Assertion, assertionsOf, languageOf, type Topic } from "./sentence.ts";
import { tokenize } from "./tokens.ts";
import { has, TICK, wordClass, type Words } from "./words.ts";

/** Reads what an agent's final message asserts about its work and its checks. */
export function readMessage(text: string): Reading {
  const sentences: Assertion[][] = [];
  const counts: QuotedCounts[] = [];
  const topic: Topic = { subjects: [] };
  /** The heading or lead-in that makes the blocks under it a plan, a wish or an example. */
  let suspension: Block | undefined;
  let previous: Block | undefined;
  let leadTopic: Topic["subjects"] = [];
  let presentsOutput = false;
  for (const block of blocksOf(text)) {
    if (suspension !== undefined && !isUnder(block, suspension, previous)) suspension = undefined;
    previous = block;
    if (block.kind === "code") {
      if (presentsOutput && suspension === undefined) readOutput(block.text, counts, sentences);
      continue;
    }
    presentsOutput = false;
    if (suspension !== undefined && block.kind !== "ticked") {
      if (OPEN_ITEMS.test(suspension.text.slice(-100))) sentences.push(admissionsIn(block.text));
      continue;
    }
    const tokens = tokenize(block.text);
    if (block.kind === "ticked") tokens.unshift({ word: TICK, start: 0, end: 0 });
    const parts = sentencesOf(tokens);
    topic.subjects = block.kind === "paragraph" || block.kind === "heading" ? [] : leadTopic;
    for (const sentence of parts) {
      const assertions = assertionsOf(sentence, block.text, topic);
      sentences.push(assertions);
      addCounts(assertions, counts);
    }
    const last = parts.at(-1);
    if (last === undefined) continue;
    const leads = block.kind === "heading" || tokens.at(-1)?.word === ":";
    const resulted = sentences.at(-1)?.some(({ about }) => about !== "work") === true;
    const words = leads || resulted ? lastThought(last) : [];
    if (leads && !resulted && languageOf(last.tokens).suspends(words)) suspension ??= block;
    if (block.kind === "paragraph" || block.kind === "heading") leadTopic = leads ? topic.subjects : [];
    presentsOutput = (resulted || leads && has(words, OUTPUT)) && !has(words, EARLIER);
  }
  const failures = failuresOf(sentences.flat());
  // The counts of a run that failed before the fix say nothing of the code as it stands.
  const current = counts.filter(({ failed }) => !failed || failures.includes("test"));
  return { claims: claimsOf(sentences), counts: current, failures };
}

const OPEN_ITEMS = /remain|outstanding|left|pending|to-?do|next|kalan/i;
const MENDING = /fix|solv|correct|repair|address|gone|work|d[uü]zel|gider|[cç][oö]z/i;

/** A list of what is left to do claims nothing, but it is where failures are owned up to. */
function admissionsIn(text: string): Assertion[] {
  return sentencesOf(tokenize(text)).flatMap((sentence) =>
    assertionsOf(sentence, text, { subjects: [] }).filter(({ holds }) => !holds).map((each) => ({
      ...each,
      past: false,
    }))
  );
}

const OUTPUT = wordClass("output result results ran reran cikti ciktisi sonuc sonucu sonuclari calistirdim");
const EARLIER = wordClass("before previous previously earlier old original was were your you not once onceki");
const BREAKS = wordClass("; — but so ama ancak");

/** The end of a lead-in, which is what its list completes. */
function lastThought({ tokens }: Sentence): Words {
  const words = tokens.map(({ word }) => word).filter((word) => word !== ":");
  return words.slice(words.findLastIndex((word) => BREAKS.has(word)) + 1).slice(-48);
}

function isUnder(block: Block, lead: Block, previous: Block | undefined): boolean {
  if (block.kind === "heading") return false;
  if (lead.kind === "item" || lead.kind === "ticked") return block.indent > lead.indent || block.kind === "code";
  return block.kind !== "paragraph" || previous === lead;
}

function readOutput(output: string, counts: QuotedCounts[], sentences: Assertion[][]): void {
  const tallies = talliesInOutput(output);
  for (const tally of tallies) {
    counts.push({ ...tally, partial: tallies.length > 1 });
    if (tally.failed) sentences.push([{ about: "test", scope: "plain", holds: false, past: true, text: tally.text }]);
  }
}

/** "46 passed, 2 failed" is one set of counts; a second figure for the same side starts another. */
function addCounts(assertions: readonly Assertion[], counts: QuotedCounts[]): void {
  let open: QuotedCounts | undefined;
  for (const { tally, scope, text } of assertions) {
    if (tally === undefined || text === open?.text) continue;
    const partial = scope === "some";
    const known: object | undefined = open;
    if (open !== undefined && known !== undefined && Object.keys(tally).every((side) => !(side in known))) {
      open = { ...open, ...tally, partial: open.partial || partial, text: `${open.text}, ${text}` };
      counts[counts.length - 1] = open;
    } else counts.push(open = { ...tally, partial, text });
  }
}

function claimsOf(sentences: readonly (readonly Assertion[])[]): Claim[] {
  const claims = new Map<string, Claim>();
  for (const assertions of sentences) {
    // "46 passed, 2 failed" reports a failed run.
    const failedRun = assertions.some(({ about, holds, past, tally }) =>
      about === "test" && !holds && (tally || !past)
    );
    for (const { about, scope, holds, text, tally } of assertions) {
      if (!holds || (failedRun && about === "test" && tally !== undefined && scope !== "all")) continue;
      const all = about === "test" && scope === "all" && !failedRun;
      claims.set(`${about} ${all} ${text}`, { about, all, text });
    }
  }
  return [...claims.values()];
}

function failuresOf(assertions: readonly Assertion[]): Reading["failures"] {
  const failing = new Map<Reading["failures"][number], "now" | "past">();
  let mends = false;
  for (const { about, holds, past, scope, tally, text } of assertions) {
    if (failing.size > 0) mends = holds && (mends || about === "work" && MENDING.test(text));
    if (!holds && about !== "work") failing.set(about, past && failing.get(about) !== "now" ? "past" : "now");
    // A failure in the past tense is history once the message goes on to a fix or a pass; any other takes both.
    if (!holds || (tally !== undefined && scope !== "all")) continue;
    for (const [kind, when] of failing) {
      const mended = about === "work" ? MENDING.test(text) : about === "checks" || about === kind && scope !== "some";
      if (when === "past" ? mended : about === kind && scope === "all" && mends) failing.delete(kind);
    }
  }
  return [...failing.keys()];
}
