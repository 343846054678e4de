import { passedIn, type Run } from "../../../shell/line.ts";
import type { Counts } from "../check.ts";
import type { Found } from "../find.ts";
import { summariesOf } from "../runners/table.ts";
import { hearsAlarm, launchersOf, readLaunchers, withoutPrefixes } from "./launched.ts";
import type { Scene } from "./scene.ts";
import { Sight } from "./sight.ts";
import { speaksIn, type Tally, tallyAll } from "./summary.ts";
import { whyUnstarted } from "./unstarted.ts";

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
  /** Why it never got as far as the code. */
  readonly unstarted?: string;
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

function doubtAbout(twin: Found | undefined, impostor: Run | undefined, isShown: boolean): string | undefined {
  if (twin) return `its output cannot be told from that of \`${twin.check.command}\``;
  if (impostor) return `the output could have come from ${impostor.program}`;
  return isShown ? undefined : "its output was not shown as it was printed";
}

function emptiness({ check }: Found, sight: Sight, closed: readonly Tally[]): string {
  if (check.kind !== "test") return "it found nothing to check";
  const isPartial = closed.some(({ summary }) => sight.repeats(summary) && !sight.isWhole(summary));
  return isPartial ? "the output that was shown counts no test, and the rest was cut off" : "no test ran";
}

/**
 * Whether what earlier steps printed cannot be taken for the check's summary, as in `python edit.py; pytest | tail`.
 * The check surely ran, all that it printed last was shown, and the output ends with its one summary.
 */
function hasLastWord(scene: Scene, found: Found, sight: Sight, closed: readonly Tally[]): boolean {
  const [tally, ...others] = closed;
  if (!tally || others.length > 0 || tally.closings !== 1 || found.check.opaque) return false;
  if (sight.repeats(tally.summary) || !sight.showsEnd()) return false;
  const { after } = found.run;
  const surelyRan = scene.exit === 0 && (!after || passedIn(scene.line.ifZero, after.run) === after.passed);
  const { closing, ending = closing } = tally.summary;
  return surelyRan && ending?.test(scene.lines.findLast(Boolean) ?? "") === true;
}

export function read(scene: Scene, found: Found): Reading {
  const { jobs, check } = found;
  const summaries = scene.summaries(found);
  const sight = new Sight(scene, found);
  const launched = readLaunchers(scene, found);
  const twin = scene.twin(found);
  const speaks = (line: string): boolean =>
    speaksIn(summaries, line) || launchersOf(found).some(({ passed }) => passed?.test(line));

  const picks = jobs.some(({ filters }) => filters.some((filter) => filter.picks));
  const tallies = tallyAll(summaries, withoutPrefixes(scene, found))
    .map((tally) => picks ? { ...tally, passed: Math.max(0, tally.passed - tally.phantoms) } : tally);
  const closed = tallies.filter(({ closings }) => closings > 0);
  const stranger = scene.impostor(found, speaks);
  const impostor = stranger && hasLastWord(scene, found, sight, closed)
    ? scene.impostor(found, speaks, true)
    : stranger;
  // Of all the formats that an unknown script might use, a stray count in one that never closed means nothing.
  const used = check.opaque ? closed : tallies;
  const hasAll = closed.reduce((sum, { closings }) => sum + closings, 0) >= jobs.length;
  // A test that runs a test runner can print a summary that is not the run's.
  const isNested = !check.opaque && closed.some(({ closings, summary }) => closings > 1 && !sight.repeats(summary));
  const doubt = doubtAbout(twin, impostor, closed.every(({ summary }) => sight.shows(summary)));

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
    empty: isEmpty ? emptiness(found, sight, closed) : undefined,
    missing: launched.missing && !ran,
    unstarted: closed.length === 0 && !failed ? whyUnstarted(scene.lines, found) : undefined,
    started: launched.announced || launched.missing || (!doubt && (closed.length > 0 || failed)),
    announced: launched.announced,
    ran,
    whole: sight.isWhole() && summaries.every((summary) => sight.isWhole(summary)),
    vouched: stranger ? undefined : launched.vouched,
    counts: hasCounts ? countsOf(counted) : undefined,
  };
}
