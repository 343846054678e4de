import type { Line, Run } from "../../shell/line.ts";
import { readLine } from "../../shell/read.ts";
import type { DeclaredCheck, Finding, Outcome } from "../checks/check.ts";
import { findChecks } from "../checks/find.ts";
import { trustOf } from "../checks/judge.ts";
import { projectChecks } from "../checks/project.ts";
import { namesOf, parseTrailers } from "../checks/trailer.ts";

/** What `tezgah verify` reported, for when a host's sandbox kept it from writing its own receipts. */
export function recoverVerify(
  line: Line,
  run: Run,
  outcome: Outcome,
  root: string,
  declared: readonly DeclaredCheck[],
): Finding[] {
  const trust = trustOf(line, run, outcome, (text) => text.includes("tezgah:"));
  const checks = projectChecks(root, declared)
    .flatMap(({ command, folder }) => findChecks(readLine(command, folder), declared)).map(({ check }) => check);
  // It ends with one line for each check, in order. Packages can share a command, so only that order tells them apart.
  const trailers = parseTrailers(outcome.output).slice(-checks.length);
  const isComplete = trailers.length === checks.length && checks.every((check, i) => {
    const { label, command } = namesOf(check);
    return trailers[i]!.label === label && trailers[i]!.command === command;
  });
  if (!trust.trusted || !trust.end || !isComplete) return [];
  return checks.map((check, i) => {
    const { result, counts, reason } = trailers[i]!;
    return { check, result, counts, reason };
  });
}
