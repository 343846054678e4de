import { type Check, type Counts, type Finding, type Kind, KINDS, type Result } from "./check.ts";
import { linesOf } from "./output/summary.ts";

/** What one line printed by `tezgah check` or `tezgah verify` says. */
export interface Trailer {
  readonly result: Result;
  readonly kind: Kind;
  /** The kind, with whatever tells the check from others of that kind in the same command. */
  readonly label: string;
  /** On one line, and cut short if it is long. */
  readonly command: string;
  readonly counts?: Counts;
  readonly reason?: string;
}

const DOT = " · ";
const LONGEST_FIELD = 110;

function field(text: string): string {
  const plain = text.replace(/[\s\p{Cc}]+/gu, " ").replaceAll("·", ".").trim();
  return plain.length > LONGEST_FIELD ? `${plain.slice(0, LONGEST_FIELD - 1)}…` : plain;
}

/** How a trailer names a check. */
export function namesOf({ kind, suite, runner, partial, command }: Check): Pick<Trailer, "label" | "command"> {
  const details = [suite, partial && runner].filter(Boolean).join(", ");
  return { label: details ? `${kind} (${details})` : kind, command: field(command) };
}

function formatCounts({ passed, failed, skipped, suites }: Counts): string {
  const rest = [failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`].filter(Boolean);
  const where = suites === undefined ? "" : ` in ${suites} ${suites === 1 ? "suite" : "suites"}`;
  return [`${passed} passed`, ...rest].join(", ") + where;
}

export function formatTrailer({ check, result, counts, reason }: Finding): string {
  const { label, command } = namesOf(check);
  const details = [counts && formatCounts(counts), reason && field(reason)].filter(Boolean);
  return [`tezgah: ${result}`, label, command, ...details].join(DOT);
}

export function parseTrailer(line: string): Trailer | undefined {
  const result = line.match(/^tezgah: (pass|fail|unknown) · /)?.[1] as Result | undefined;
  if (!result) return undefined;
  const [, label = "", command, ...details] = line.split(DOT);
  const kind = KINDS.find((each) => each === label.split(" ")[0]);
  if (!kind || !command) return undefined;
  const numbers = details[0]?.match(/^(\d+) passed(?:, (\d+) failed)?(?:, (\d+) skipped)?(?: in (\d+) suites?)?$/);
  const counts = numbers && {
    passed: Number(numbers[1]),
    failed: Number(numbers[2] ?? 0),
    skipped: Number(numbers[3] ?? 0),
    ...numbers[4] && { suites: Number(numbers[4]) },
  };
  const reason = details[counts ? 1 : 0];
  return { result, kind, label, command, ...counts && { counts }, ...reason && { reason } };
}

/** Every trailer in some output, oldest first. Whether to believe them is for `trustOf` to say. */
export function parseTrailers(output: string): Trailer[] {
  return linesOf(output).flatMap((line) => parseTrailer(line) ?? []);
}
