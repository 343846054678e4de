import type { Run } from "../../../shell/line.ts";
import type { Counts } from "../check.ts";
import type { Found } from "../find.ts";
import { summariesOf } from "../runners/table.ts";
import { hearsAlarm, launchersOf, readLaunchers, withoutPrefixes } from "./launched.ts";
import type { Scene } from "./scene.ts";
import { Sight } from "./sight.ts";
import { speaksIn, type Tally, tallyAll } from "./summary.ts";

/** What the output says about one check. */
export interface Reading {
  /** Why the output may not be this check's own. */
  readonly doubt?: string;
  /** Its runner, or its launcher, reports a failure. */
  readonly failed: boolean;
  /** The failure is in a runner's closing summary, which outweighs exit status 0. */
  readonly contradicts: boolean;
  /** Its runner reports a pass that speaks for the whole run. */
  readonly passed: boolean;
  /** Why a summary that is there falls short. */
  readonly gap?: string;
  /** Why nothing was checked. */
  readonly empty?: string;
  /** Its launcher found no such script, target or package. */
  readonly missing?: boolean;
  /** A shell or an interpreter could not find some program. */
  readonly uninstalled?: boolean;
  /** Something shows that it started. */
  readonly started: boolean;
  /** Its launcher printed the script's name or body. */
  readonly announced?: boolean;
  /** Something shows that a test ran. */
  readonly ran: boolean;
  /** Nothing that it printed was dropped. */
  readonly whole: boolean;
  /** A launcher around it that reports that everything passed. */
  readonly vouched?: Run;
  readonly counts?: Counts;
}

const UNINSTALLED =
  /^(\S*python[\d.]*: No module named |error: no such command: |npm error could not determine executable|(\S*\/)?(ba|da|z)?sh: .*not found)/;

function fails(tally: Tally): boolean {
  return tally.failed > 0 || tally.seen.has("failed");
}

function countsOf(tallies: readonly Tally[]): Counts {
  const sum = (key: "passed" | "failed" | "skipped"): number => tallies.reduce((total, each) => total + each[key], 0);
  const suites = tallies[0]?.suites;
  return { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped"), ...suites && { suites } };
}

/** Whether something that prints no summary could have failed, or ended the run, without a trace. */
function mayHaveFailedUnseen(scene: Scene, found: Found, sight: Sight, closed: readonly Tally[]): boolean {
  const { opaque, masked, launchers } = found.jobs[0]!;
  const isTimed = found.run.wrappers.some(({ program }) => program.endsWith("timeout"));
  // Packages that are counted show by their number that none is missing.
  if (isTimed && closed.some(({ summary }) => sight.repeats(summary) && (summary.repeats || opaque))) return true;
  const alarm = launchers.findLast((launcher) => launcher.alarm)?.alarm;
  const needsAlarm = found.jobs.some(({ followed }) => followed) || (opaque && alarm !== undefined && !masked);
  return needsAlarm === true && !hearsAlarm(scene, found, alarm);
}

export function read(scene: Scene, found: Found): Reading {
  const { jobs, check } = found;
  const summaries = scene.summaries(found);
  const sight = new Sight(scene, found);
  const launched = readLaunchers(scene, found);
  const twin = scene.twin(found);
  const speaks = (line: string): boolean =>
    speaksIn(summaries, line) || launchersOf(found).some(({ passed }) => passed?.test(line));
  const impostor = scene.impostor(found, speaks);

  const picks = jobs.some(({ filters }) => filters.some((filter) => filter.picks));
  const tallies = tallyAll(summaries, withoutPrefixes(scene, found))
    .map((tally) => picks ? { ...tally, passed: Math.max(0, tally.passed - tally.phantoms) } : tally);
  const closed = tallies.filter(({ closings }) => closings > 0);
  // Of all the formats that an unknown script might use, a stray count in one that never closed means nothing.
  const used = check.opaque ? closed : tallies;
  const hasAll = closed.reduce((sum, { closings }) => sum + closings, 0) >= jobs.length;
  // A test that runs a test runner can print a summary that is not the run's.
  const isNested = !check.opaque && closed.some(({ closings, summary }) => closings > 1 && !sight.repeats(summary));
  const doubt = twin
    ? `its output cannot be told from that of \`${twin.check.command}\``
    : impostor
    ? `the output could have come from ${impostor.program}`
    : closed.every(({ summary }) => sight.shows(summary))
    ? undefined
    : "its output was not shown as it was printed";

  const testFormats = summariesOf("test");
  const countsTests = check.kind === "test" && summaries.some((each) => each.marks || testFormats.includes(each));
  // A line for each test counts them only when none was dropped.
  const isCounted = ({ counted, summary }: Tally): boolean =>
    counted && (!summary.marks?.passed || sight.isWhole(summary));
  const ran = used.some((tally) =>
    tally.passed > 0 || (!isCounted(tally) && tally.seen.has("ran") && tally.phantoms === 0)
  );
  const failed = used.some(fails) || tallies.some(({ seen }) => seen.has("failed"));
  const saysEmpty = tallies.some(({ seen, phantoms }) => seen.has("empty") || phantoms > 0) ||
    (countsTests && closed.some(isCounted));
  const mayBeTheEmptyTwin = twin !== undefined && (picks || check.paths.length > 0) &&
    tallies.some(({ seen, empties, phantoms }) => seen.has("empty") || empties > 0 || (picks && phantoms > 0));
  const isEmpty = (saysEmpty && !ran && !failed) || (mayBeTheEmptyTwin && !failed);
  const hasProof = ran || !countsTests || closed.some(({ summary }) => summary.uncounted);
  const isComplete = hasAll && !scene.extent.cut && closed.every((tally) => sight.suffices(tally)) &&
    !mayHaveFailedUnseen(scene, found, sight, closed);
  const counted = used.filter((tally) => tally.counted && (tally.closings > 0 || fails(tally)));
  const hasCounts = countsTests && !doubt && !isNested && (jobs.length === 1 || hasAll) && counted.length > 0 &&
    counted.every((tally) => sight.hasAllCounts(tally));

  return {
    doubt,
    failed: (failed && !twin) || launched.failed,
    contradicts: !doubt && !isNested && used.some((tally) => fails(tally) && tally.summary.closing),
    passed: isComplete && hasProof && !failed && !launched.failed && !launched.unclear,
    gap: closed.length > 0 || failed
      ? "the part of its output that was shown does not speak for the whole run"
      : undefined,
    empty: !isEmpty ? undefined : check.kind === "test" ? "no test ran" : "it found nothing to check",
    missing: launched.missing && !ran,
    uninstalled: closed.length === 0 && !failed && scene.lines.some((line) => UNINSTALLED.test(line)),
    started: launched.announced || launched.missing || (!doubt && (closed.length > 0 || failed)),
    announced: launched.announced,
    ran,
    whole: sight.isWhole() && summaries.every((summary) => sight.isWhole(summary)),
    vouched: impostor ? undefined : launched.vouched,
    counts: hasCounts ? countsOf(counted) : undefined,
  };
}
