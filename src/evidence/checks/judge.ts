import { isFolder } from "../../platform/files.ts";
import { isKnown, type Line } from "../../shell/line.ts";
import type { Finding, Outcome } from "./check.ts";
import type { Found } from "./find.ts";
import { read, type Reading } from "./output/reading.ts";
import { Scene } from "./output/scene.ts";
import { readTrailer } from "./output/trailers.ts";

import { hiddenBy, type Status, statusesOf } from "./status.ts";

export { type Trust, trustOf } from "./output/trust.ts";

type Verdict = Omit<Finding, "check">;

/** Each check is weighed against every other one of its line. */
const MOST_CHECKS = 100;

function unknown(reason: string): Verdict {
  return { result: "unknown", reason };
}

/** Why no status and no output can prove anything about this check. */
function obstacleTo({ run, check, rewrites, jobs }: Found, line: Line): string | undefined {
  if (line.syntaxError) return "the line has a syntax error";
  if (run.background) return "it ran in the background";
  if (!isKnown(run.folder) || !isKnown(check.folder) || !run.folderIsSure) {
    return "the folder that it ran in is not certain";
  }
  if (!isFolder(run.folder) || !isFolder(check.folder)) return "its folder does not exist";
  return rewrites ? "it rewrites the files that it checks" : jobs[0]!.hollow;
}

/** A status that comes from a timeout, a signal or the shell, and not from the program. */
function abnormal(exit: number | undefined): string | undefined {
  if (exit === 124) return "it timed out";
  if (exit === 126 || exit === 127) return "a command could not be started";
  return exit !== undefined && (exit < 0 || (exit > 128 && exit <= 192)) ? "it was stopped by a signal" : undefined;
}

function afterZero(found: Found, reading: Reading): Verdict {
  if (reading.contradicts) return { result: "fail" };
  const mayBeEmpty = found.check.kind === "test" &&
    found.jobs.some((job) => job.needsCounts || (!reading.whole && job.filters.some(({ picks }) => picks)));
  return mayBeEmpty && !reading.ran ? unknown("nothing shows that a test ran") : { result: "pass" };
}

function decide(found: Found, reading: Reading, status: Status, line: Line, exit: number | undefined): Verdict {
  const stopped = abnormal(exit);
  if (stopped && status !== "passed") return unknown(stopped);
  if (reading.missing) return unknown("there was nothing by that name to run");
  if (reading.empty) return unknown(reading.empty);
  if (status === "passed") return afterZero(found, reading);
  if (status === "skipped") return unknown("an earlier step failed, so it did not start");
  if (reading.unstarted) return unknown(reading.unstarted);
  // Some programs use 128 and above for an ordinary failure, so there the output has to agree.
  if (status === "failed") {
    return exit! >= 128 && !reading.failed ? unknown(`it ended with status ${exit}`) : { result: "fail" };
  }
  if (status === "suspect") {
    if (reading.passed) {
      return unknown("it reported a pass, but a failure of the line hid its exit status");
    }
    return { ...unknown("the line failed, and it cannot be told which of its steps did"), suspect: true };
  }
  if (!reading.doubt && reading.failed) return { result: "fail" };
  if (!reading.doubt && reading.passed) return { result: "pass" };
  const hidden = hiddenBy(found, line, exit);
  const rest = reading.gap ? reading.doubt ?? reading.gap : "it printed no summary that could be read";
  return unknown(`${hidden}, and ${rest}`);
}

/** A declared check of several commands passes as a whole, and only if each check within it does. */
function combine(verdict: Verdict, parts: readonly Verdict[]): Verdict {
  if (parts.some(({ result }) => result === "fail")) return { result: "fail" };
  const unproven = parts.find(({ result }) => result === "unknown");
  return verdict.result === "pass" && unproven ? unknown(unproven.reason!) : verdict;
}

/** What the outcome of a line proves about each check in it, in the order of `found`. */
export function judge(line: Line, found: readonly Found[], outcome: Outcome): Finding[] {
  if (found.length === 0) return [];
  if (found.length > MOST_CHECKS) {
    return found.map(({ check }) => ({ check, ...unknown(`the line runs more than ${MOST_CHECKS} checks`) }));
  }
  const scene = new Scene(line, found, outcome);
  const readings = found.map((each) => readTrailer(scene, each) ?? read(scene, each));
  const statuses = statusesOf(scene, readings, abnormal(outcome.exit) ? undefined : outcome.exit);
  const verdicts = found.map((each, at): Verdict => {
    const obstacle = obstacleTo(each, line);
    if (obstacle) return unknown(obstacle);
    const { counts } = readings[at]!;
    const verdict = decide(each, readings[at]!, statuses[at]!, line, outcome.exit);
    return counts && verdict.result !== "unknown" ? { ...verdict, counts } : verdict;
  });
  return found.map(({ check, together }, at) => {
    const parts = verdicts.filter((_, other) =>
      together?.includes(found[other]!.run) && !found[other]!.together && !found[other]!.rewrites
    );
    return { check, ...combine(verdicts[at]!, parts) };
  });
}
