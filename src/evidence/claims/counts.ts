import type { QuotedCounts } from "./reading.ts";
import { checkNamed } from "./subjects.ts";
import { isNumber, wordClass, type Words } from "./words.ts";

export type Tally = Pick<QuotedCounts, "passed" | "failed" | "total">;

const PASSED = wordClass("pass passes passed passing green succeeded ok gecti geciyor basarili yesil <tick>");
const FAILED = wordClass("fail fails failed failing failure failures red basarisiz kaldi gecmedi gecmiyor");
const OTHER_UNITS = wordClass(`files file suites suite packages package assertions checks modules crates projects times
  runs seconds s ms minutes errors warnings skipped workspaces platforms versions jobs shards browsers dosya dosyada
  dosyasi paket kez atlandi saniyede snapshots`);
/** A number after one of these is a place, a version or an earlier figure. */
const NOT_A_TALLY = wordClass("in on from across with under by at node python step line phase pr test was were added");

/** The test counts in a clause that gives a test result. `holds` tells which side a bare number is on. */
export function tallyOf(words: Words, holds: boolean): Tally | undefined {
  const at = words.findIndex((word, i) => isNumber(word) && isTallyAt(words, i));
  if (at < 0) return undefined;
  const [first = 0, slashed] = (words[at] ?? "").split("/").map(Number);
  const rest = words.slice(at + 1);
  const verdict = words.find((word, i) => i > at && (PASSED.has(word) || FAILED.has(word))) ??
    words.find((word) => PASSED.has(word) || FAILED.has(word));
  if (words.includes("not") || words.includes("no-longer")) return undefined;
  if (rest[0] === "total") return { total: first };
  const side = (verdict === undefined ? holds : PASSED.has(verdict)) ? "passed" : "failed";
  if (slashed !== undefined) return first <= slashed ? { [side]: first, total: slashed } : undefined;
  const second = rest.slice(0, 3).findIndex(isNumber);
  if (second < 0 || !isTallyAt(words, at + 1 + second)) return { [side]: first };
  // English puts the part first ("47 of 48") and Turkish the whole ("48 testten 47'si").
  const other = Number(rest[second]);
  if (PASSED.has(rest[0] ?? "") || FAILED.has(rest[0] ?? "") || Number.isNaN(other)) return { [side]: first };
  return { [side]: Math.min(first, other), total: Math.max(first, other) };
}

function isTallyAt(words: Words, at: number): boolean {
  const before = words[at - 1] ?? "";
  const turkishPart = before === "test" && isNumber(words[at - 2]);
  const withFailures = before === "with" && FAILED.has(words[at + 1] ?? "");
  if (NOT_A_TALLY.has(before) && !turkishPart && !withFailures) return false;
  for (const word of words.slice(at + 1, at + 5)) {
    if (OTHER_UNITS.has(word)) return false;
    if (word === "tests" || word === "in" || word === "across" || PASSED.has(word) || FAILED.has(word)) return true;
  }
  return true;
}

/** "48/48", "48 tests" or "48 total" with nothing else, as in the brackets of "Tests pass (48/48)". */
export function isBareTally(words: Words): boolean {
  const [first, second] = words;
  if (!isNumber(first)) return false;
  return second === undefined || second === "total" || (second === "of" && words.length === 3) ||
    (checkNamed(second) === "test" &&
      (words.length === 2 || words[2] === "total" || words[2] === "in" || words[2] === "across"));
}

/** Runners also count files and suites, on lines of their own. */
const OTHER_LINE = /files|suites|snapshots|checks/i;

/** The summaries in pasted runner output. */
export function talliesInOutput(output: string): (Tally & { readonly text: string })[] {
  const tallies: (Tally & { readonly text: string })[] = [];
  for (const line of output.split("\n")) {
    if (line.length > 200 || OTHER_LINE.test(line)) continue;
    const passed = /\b(\d+) (?:tests? )?pass(?:ed|ing)?\b/.exec(line)?.[1];
    const failed = /\b(\d+) (?:tests? )?fail(?:ed|ing)?\b/.exec(line)?.[1];
    if (passed === undefined && failed === undefined) continue;
    tallies.push({
      ...(passed !== undefined && { passed: Number(passed) }),
      ...(failed !== undefined && { failed: Number(failed) }),
      text: line.trim(),
    });
  }
  return tallies;
}
