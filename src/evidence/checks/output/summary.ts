import { isListed } from "../../../shell/options.ts";

/** How a runner reports a run. Patterns are tried on single lines, trimmed and without colour. */
export interface Summary {
  readonly stream?: "stderr";
  /** The line without which no run has passed. Counts are read from it. */
  readonly closing?: RegExp;
  /** The very last line that it prints, where that is not `closing`. */
  readonly ending?: RegExp;
  /** Further lines that hold counts. */
  readonly tallies?: RegExp;
  /** Counts are written `passed: 3`, not `3 passed`. */
  readonly wordFirst?: true;
  /** For a runner that prints a line for each test and no totals. */
  readonly marks?: { readonly passed?: RegExp; readonly failed?: RegExp; readonly skipped?: RegExp };
  readonly failed?: RegExp;
  /** Means an empty run, unless another line shows that something ran. */
  readonly empty?: RegExp;
  /** Shows that a test ran, where there are no counts. */
  readonly ran?: RegExp;
  /** Shows that one pass stands for no test, as when a name pattern matches nothing in a file. */
  readonly phantom?: RegExp;
  /** Samples of the failure lines that can stand beside a passing `closing`. A filter has to let them through. */
  readonly alarms?: readonly string[];
  /** No alarm comes before this line. Without it, alarms only follow `closing`. */
  readonly first?: RegExp;
  /** No alarm comes after this line. */
  readonly last?: RegExp;
  /** Its `first` line and some alarms go to standard error, though the rest does not. */
  readonly usesBoth?: true;
  /** A total that equals the passed and skipped tests rules out every alarm. */
  readonly balances?: true;
  /** It closes once for each package or binary. */
  readonly repeats?: true;
  /** Each closing line includes the counts of those before it. */
  readonly cumulative?: true;
  /** The closing line speaks for the whole run without giving counts. */
  readonly uncounted?: true;
  /** It prints no blank lines, which a host might have trimmed away. */
  readonly dense?: true;
  /** Too common a shape to be looked for in the output of an unknown script. */
  readonly generic?: true;
}

/** How a program that starts scripts reports on them. */
export interface Launcher {
  readonly program: string;
  /** The first group, if any, is the script's name. */
  readonly failed?: RegExp;
  /** A sample of the line that it always prints when a script fails. */
  readonly alarm?: string;
  /** Printed last, and only when everything passed. */
  readonly passed?: RegExp;
  /** It ran nothing. */
  readonly missing?: RegExp;
  /** What it puts before each line of a script's output. */
  readonly prefix?: RegExp;
}

/** What the output holds in one runner's format. */
export interface Tally {
  readonly summary: Summary;
  closings: number;
  passed: number;
  failed: number;
  skipped: number;
  suites?: number;
  /** The number of tests that passed is known. */
  counted: boolean;
  balanced: boolean;
  phantoms: number;
  /** How many lines count no passing test. */
  empties: number;
  readonly seen: Set<"failed" | "empty" | "ran" | "first" | "last">;
}

const WORDS = {
  passed: "passed passing pass succeeded flaky xpassed",
  failed: "failed failing fail failure failures error errors cancelled interrupted invalid uncaught unhandled timed",
  skipped: "skipped skip skips pending ignored todo excluded incomplete xfailed did known",
  total: "total test tests example examples runs run ran spec specs doctest doctests property properties",
};
type Numbers = Partial<Record<keyof typeof WORDS, number>>;

function numbersIn(line: string, wordFirst: boolean): Numbers {
  const text = line.toLowerCase().replace("expected failures", "skipped").replace(/out of (\d+)/, "$1 total")
    .replace(/\(\d+ excluded\)|\d+ expected fail/, "");
  const pairs = wordFirst
    ? /\b(?<word>[a-z]+)[:=]? *(?<count>\d+)/g
    : /\b(?<count>\d+) (?:tests? (?=passed|failed|skipped|todo))?(?<word>[a-z]+)/g;
  const numbers: Numbers = {};
  for (const { groups } of text.matchAll(pairs)) {
    const key = KEYS.find((each) => isListed(WORDS[each], groups!.word!));
    if (key) add(numbers, key, Number(groups!.count));
  }
  return numbers;
}

function add(numbers: Numbers, key: keyof Numbers, count: number | undefined): void {
  if (count !== undefined) numbers[key] = (numbers[key] ?? 0) + count;
}

function passedOf({ passed, total = 0, failed = 0, skipped = 0 }: Numbers): number {
  return passed ?? Math.max(0, total - failed - skipped);
}

const KEYS = ["passed", "failed", "skipped", "total"] as const;
const SIGNS = ["failed", "empty", "ran", "first", "last"] as const;
const MARKS = ["passed", "failed", "skipped"] as const;
const SUITES = /^(?:Test Files .*\((\d+)\)|Test Suites: .* (\d+) total|Ran \d+ tests? across (\d+) files?\..*)$/;

function patternsOf(summary: Summary): RegExp[] {
  const { closing, tallies, marks, phantom } = summary;
  return [closing, tallies, phantom, ...SIGNS.map((sign) => summary[sign]), ...MARKS.map((mark) => marks?.[mark])]
    .filter((pattern) => pattern !== undefined);
}

/** Whether any of these runners could have meant something by this line. */
export function speaksIn(summaries: readonly Summary[], line: string): boolean {
  return summaries.some((summary) => patternsOf(summary).some((pattern) => pattern.test(line)));
}

/** Past this many lines, one pattern that stands for all the others pays for its compilation. */
const MANY_LINES = 2000;

/** Reads the lines in each format. */
export function tallyAll(summaries: readonly Summary[], lines: readonly string[]): Tally[] {
  if (lines.length > MANY_LINES && summaries.length > 0) {
    const any = new RegExp([SUITES, ...summaries.flatMap(patternsOf)].map(({ source }) => source).join("|"));
    lines = lines.filter((line) => any.test(line));
  }
  return summaries.map((summary) => tally(summary, lines));
}

function tally(summary: Summary, lines: readonly string[]): Tally {
  const seen: Tally["seen"] = new Set();
  let numbers: Numbers = {};
  let closings = 0;
  let phantoms = 0;
  let empties = 0;
  let suites: number | undefined;
  for (const line of lines) {
    const closes = summary.closing?.test(line) ?? false;
    if (closes && summary.cumulative) [numbers, closings] = [{}, 0];
    if (closes) closings++;
    const holdsCounts = closes ? !summary.uncounted && !summary.marks?.passed : summary.tallies?.test(line);
    if (holdsCounts) {
      const own = numbersIn(line, summary.wordFirst ?? false);
      for (const key of KEYS) add(numbers, key, own[key]);
      if (summary.tallies ? (own.passed ?? own.total) === 0 : passedOf(own) === 0) empties++;
    }
    for (const mark of MARKS) if (summary.marks?.[mark]?.test(line)) add(numbers, mark, 1);
    for (const sign of SIGNS) if (summary[sign]?.test(line)) seen.add(sign);
    if (summary.phantom?.test(line)) phantoms++;
    const files = SUITES.exec(line);
    if (files) suites = (suites ?? 0) + Number(files[1] ?? files[2] ?? files[3]);
  }
  const { total, failed = 0, skipped = 0 } = numbers;
  const passed = passedOf(numbers);
  const isAllOnOneLine = closings > 0 && !summary.tallies && !summary.marks && !summary.uncounted;
  const counted = numbers.passed !== undefined || total !== undefined || isAllOnOneLine ||
    (summary.marks?.passed !== undefined && failed + skipped > 0);
  const balanced = numbers.passed !== undefined && total === passed + skipped;
  return { summary, closings, passed, failed, skipped, suites, counted, balanced, phantoms, empties, seen };
}

/** No summary is longer, and the limit keeps every pattern's time in proportion to the output. */
const LONGEST_LINE = 300;
const ESCAPE = "\x1b";

/** The output as a terminal would show it. */
export function shownLines(output: string): string[] {
  const plain = output.includes(ESCAPE) ? output.replace(new RegExp(`${ESCAPE}\\[[\\d;?]*[A-Za-z]`, "g"), "") : output;
  return plain.split(/\r\n?|\n/);
}

/** The lines that patterns are tried on. */
export function linesOf(output: string): string[] {
  return shownLines(output).map((line) => line.trim().slice(0, LONGEST_LINE));
}
