import type { Counts } from "../checks/check.ts";
import type { QuotedCounts } from "../claims/reading.ts";
import { newestOfEach, type WeighedReceipt } from "../receipts/standing.ts";

/** Every combination of this many runs is tried. */
const MOST_SUMMED = 10;

function matches(quoted: QuotedCounts, { passed, failed, skipped }: Counts): boolean {
  const agrees = (said: number | undefined, ...real: number[]): boolean =>
    said === undefined || real.some((count) => quoted.partial ? said <= count : said === count);
  return agrees(quoted.passed, passed) && agrees(quoted.failed, failed) &&
    agrees(quoted.total, passed + failed, passed + failed + skipped);
}

function sum(a: Counts, b: Counts): Counts {
  return { passed: a.passed + b.passed, failed: a.failed + b.failed, skipped: a.skipped + b.skipped };
}

/** Whether the numbers are those of one test run or of several added up, or may be those of a run that gave none. */
export function isBorneOut(quoted: QuotedCounts, runs: readonly WeighedReceipt[]): boolean {
  const current = newestOfEach(runs.filter((run) => run.holds));
  if (current.some((run) => !run.counts && run.result !== "unknown")) return true;
  const singles = runs.flatMap(({ counts }) => counts ?? []);
  const sums = current.slice(-MOST_SUMMED).flatMap(({ counts }) => counts ?? [])
    .reduce<Counts[]>((totals, counts) => [...totals, counts, ...totals.map((total) => sum(total, counts))], []);
  const ofSuites = singles.flatMap(({ suites, failed }) =>
    suites && !failed ? { passed: suites, failed, skipped: 0 } : []
  );
  return [...singles, ...sums, ...ofSuites].some((counts) => matches(quoted, counts));
}
