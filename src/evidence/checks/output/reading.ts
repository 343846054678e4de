import type { Line, Run, Stream } from "../../../shell/line.ts";
import type { Counts } from "../check.ts";
import type { Found } from "../find.ts";
import type { Layer } from "../job.ts";
import { summariesOf } from "../runners/table.ts";
import { type Launcher, speaksIn, type Summary, type Tally, tallyAll } from "./summary.ts";
import { impostorIn } from "./trust.ts";
import { type Extent, isWhole, type Route, Streams, type View, viewOf } from "./view.ts";

/** What the output says about one check. */
export interface Reading {
  /** Why the output may not be this check's own. */
  readonly doubt?: string;
  /** Its runner, or its launcher, reports a failure. */
  readonly failed: boolean;
  /** Its runner reports a pass that speaks for the whole run. */
  readonly passed: boolean;
  /** Why nothing was checked. */
  readonly empty?: string;
  /** Something shows that it started. */
  readonly started: boolean;
  /** Its launcher printed the script's name or body. */
  readonly announced?: boolean;
  /** Something shows that a test ran. */
  readonly ran: boolean;
  /** Nothing that it printed was dropped. */
  readonly whole: boolean;
  /** Its launcher reports that everything passed, which is as good as exit status 0. */
  readonly vouched?: boolean;
  /** The failure is in a runner's closing summary, which outweighs exit status 0. */
  readonly contradicts?: boolean;
  /** Why a summary that is there falls short. */
  readonly gap?: string;
  readonly counts?: Counts;
}

/** A line that has ended, with what is worked out once for all its checks. */
export class Scene {
  readonly #streams = new Map<Line, Streams>();
  readonly #summaries = new Map<Found, readonly Summary[]>();
  readonly #checks: ReadonlySet<Run>;

  constructor(
    readonly line: Line,
    readonly found: readonly Found[],
    readonly lines: readonly string[],
    readonly extent: Extent,
  ) {
    this.#checks = new Set(
      found.flatMap((each) => [each.run, ...each.jobs.flatMap(({ layers }) => layers.map(({ run }) => run))]),
    );
  }

  streams(line: Line): Streams {
    if (!this.#streams.has(line)) this.#streams.set(line, new Streams(line));
    return this.#streams.get(line)!;
  }

  summaries(found: Found): readonly Summary[] {
    if (!this.#summaries.has(found)) {
      const all = found.jobs.flatMap((job) => job.opaque ? summariesOf(job.kind) : job.summaries);
      this.#summaries.set(found, found.together || found.rewrites ? [] : [...new Set(all)]);
    }
    return this.#summaries.get(found)!;
  }

  /** Each job's runs, from its runner out to the agent's line. */
  layers(found: Found): (readonly Layer[])[] {
    return found.jobs.map(({ layers }) => [...layers, { line: this.line, run: found.run }]);
  }

  /** The routes by which a stream of the innermost of these runs reaches the agent. */
  routes(layers: readonly Layer[], stream: "stdout" | "stderr"): readonly Route[] {
    let routes: readonly Route[] = [[]];
    for (const { line, run } of layers) {
      const target: Stream = run[stream];
      const onward = this.streams(line).routes(target);
      routes = routes.flatMap((route) => onward.map((next) => [...route, ...next]));
      // Whatever goes into a pipe or a file comes out again on standard output.
      if (target.type !== "host") stream = "stdout";
    }
    return routes;
  }

  impostor(layers: readonly Layer[], speaks: (line: string) => boolean): Run | undefined {
    const isCheck = (run: Run): boolean => this.#checks.has(run);
    for (const { line } of layers) {
      const run = impostorIn(line, { streams: this.streams(line), isCheck, speaks, isScript: line !== this.line });
      if (run) return run;
    }
    return undefined;
  }
}

/** rtk shortens what it passes on, but keeps the failures and the end. */
const SHORTENED: Route = [{ type: "tail", lines: 0 }];

function viewsOf(scene: Scene, found: Found, summary: Summary): View[][] {
  const shortened = found.run.wrappers.some(({ program }) => program === "rtk") ? SHORTENED : [];
  return scene.layers(found).map((layers) =>
    scene.routes(layers, summary.stream ?? "stdout")
      .map((route) => viewOf([...shortened, ...route], scene.extent, summary.dense ?? false))
  );
}

function originOf({ jobs, run }: Found): Run {
  return jobs[0]!.layers[0]?.run ?? run;
}

function twinOf(scene: Scene, found: Found): Found | undefined {
  const mine = scene.summaries(found);
  const streams = scene.streams(scene.line);
  return scene.found.find((other) => {
    // `mvn verify` is one run that is two checks, while `make test test-e2e` is two runs.
    const isSameRun = originOf(other) === originOf(found) &&
      other.jobs[0]!.script?.name === found.jobs[0]!.script?.name;
    if (other === found || isSameRun || other.jobs[0]!.hollow) return false;
    return scene.summaries(other).some((summary) =>
      mine.includes(summary) && streams.shows(other.run[summary.stream ?? "stdout"])
    );
  });
}

function launchersOf(found: Found): Launcher[] {
  return [...new Set(found.jobs.flatMap(({ launchers }) => launchers))];
}

/** Whether the line with which a launcher reports a failure would have been seen. */
function hearsAlarm(scene: Scene, found: Found, alarm: string | undefined): boolean {
  return alarm !== undefined &&
    (["stdout", "stderr"] as const).every((stream) =>
      scene.routes([{ line: scene.line, run: found.run }], stream)
        .map((route) => viewOf(route, scene.extent, false)).some((view) => view.end && view.keeps(alarm))
    );
}

function isBanner(line: string, { name, body }: { name: string; body?: string }): boolean {
  if (line.startsWith("> ")) return line.replace(/^> (\S*@\S* )?| \/.*/g, "") === name;
  return (body !== undefined && body !== "" && (line === `$ ${body}` || line.startsWith(`$ ${body} `))) ||
    [`[${name}] $ `, `task: [${name}] `, `Task ${name} `].some((start) => line.startsWith(start));
}

const NOT_INSTALLED =
  /^(\S*python[\d.]*: No module named |error: no such command: |npm error could not determine executable|(\S+: ){1,2}(line \d+: )?\S+: (command )?not found$)/;

interface Launched {
  readonly failed: boolean;
  /** A failure that may be another script's. */
  readonly unclear: boolean;
  readonly vouched: boolean;
  readonly missing: boolean;
}

function readLaunchers(scene: Scene, found: Found): Launched {
  const names = found.jobs.map(({ script }) => script?.name);
  const state = { failed: false, unclear: false, vouched: false, missing: false };
  for (const launcher of launchersOf(found)) {
    const sharing = scene.found.filter((other) =>
      originOf(other) !== originOf(found) && launchersOf(other).includes(launcher)
    );
    const others = scene.line.runs.filter((run) => run !== found.run && run.program === launcher.program);
    const isAlone = sharing.length === 0 && others.length === 0;
    const isOutermost = others.length === 0 && found.jobs.every(({ launchers }) => launchers.at(-1) === launcher);
    for (const line of scene.lines) {
      if (launcher.missing?.test(line)) {
        state[isAlone || names.some((name) => name && line.includes(name)) ? "missing" : "unclear"] = true;
      }
      if (isOutermost && launcher.passed?.test(line)) state.vouched = true;
      const failure = launcher.failed?.exec(line);
      if (!failure) continue;
      const isNamed = (other: Found): boolean => other.jobs.some(({ script }) => script && script.name === failure[1]);
      const isOthers = sharing.some(isNamed);
      if (isAlone || (isNamed(found) && !isOthers)) state.failed = true;
      else if (!isOthers || isNamed(found)) state.unclear = true;
    }
    const alarm = launcher.alarm ?? "error Command failed with exit code 1.";
    if (isOutermost && launcher.passed && !hearsAlarm(scene, found, alarm)) state.vouched = false;
  }
  return { ...state, vouched: state.vouched && !state.failed && !state.unclear && !state.missing };
}

/** The least that `tail` must leave for the line about a missed limit, which stands near the summary, to be seen. */
const ROOM_FOR_LIMITS = 10;

/** Whether a failure would have shown in this view, had there been one. */
function suffices(view: View, { summary, seen, balanced }: Tally, found: Found): boolean {
  const job = found.jobs[0]!;
  const isSeveral = found.jobs.length > 1 || found.jobs.some(({ several }) => several);
  const repeats = (summary.repeats ?? false) && !job.single;
  if (job.strict && (view.searched || !view.end || (!view.start && view.room < ROOM_FOR_LIMITS))) return false;
  if (summary.bareFile && job.filters.some(({ picks }) => picks) && !isWhole(view)) return false;
  if (isSeveral && !(view.start && view.end)) return false;
  if ((job.opaque || job.followed) && !view.end) return false;
  const alarms = summary.repeats && !repeats && !isSeveral ? [] : summary.alarms ?? [];
  if (isSeveral && view.searched && !(alarms.length > 0 && summary.repeats)) return false;
  if (alarms.length === 0 || (summary.balances && balanced && !isSeveral)) return true;
  const hasStart = view.start || (view.ordered && (summary.first ? seen.has("first") : !repeats));
  const hasEnd = view.end || (view.ordered && seen.has("last"));
  return hasStart && hasEnd && alarms.every(view.keeps);
}

function countsOf(tallies: readonly Tally[]): Counts {
  const sum = (key: "passed" | "failed" | "skipped"): number => tallies.reduce((total, each) => total + each[key], 0);
  const suites = tallies[0]?.suites;
  return { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped"), ...suites && { suites } };
}

function withoutPrefixes(lines: readonly string[], found: Found): readonly string[] {
  const prefixes = launchersOf(found).flatMap(({ prefix }) => prefix ?? []);
  const mayPrefix =
    found.jobs.some(({ several, opaque, layers }) => several || opaque || layers.some(({ parallel }) => parallel)) ||
    found.run.args.some((arg) => /^(-F|--filter|-r|--recursive)/.test(arg));
  if (prefixes.length === 0 || !mayPrefix) return lines;
  // A summary such as `test result: ok` can look like a prefix itself.
  const summaries = found.jobs.flatMap((job) => job.opaque ? summariesOf(job.kind) : job.summaries);
  const known = [...new Set(summaries)];
  return lines.map((line) => {
    const prefix = prefixes.find((each) => each.test(line));
    return prefix && !speaksIn(known, line) ? line.replace(prefix, "").trim() : line;
  });
}

export function read(scene: Scene, found: Found): Reading {
  const { jobs, check } = found;
  const job = jobs[0]!;
  const summaries = scene.summaries(found);
  const picks = jobs.some(({ filters }) => filters.some((filter) => filter.picks));
  const isSeveral = jobs.length > 1 || jobs.some(({ several, opaque }) => several || opaque);
  const tallies = tallyAll(summaries, withoutPrefixes(scene.lines, found))
    .map((tally) => picks ? { ...tally, passed: Math.max(0, tally.passed - tally.bareFiles) } : tally);
  const views = new Map(summaries.map((summary) => [summary, viewsOf(scene, found, summary)]));
  const isSeen = (tally: Tally, test: (view: View) => boolean): boolean =>
    views.get(tally.summary)!.every((each) => each.some(test));
  const launched = readLaunchers(scene, found);
  const launcherSpeaks = (line: string): boolean => launchersOf(found).some(({ passed }) => passed?.test(line));
  const impostor = scene.impostor(
    scene.layers(found).flat(),
    (line) => speaksIn(summaries, line) || launcherSpeaks(line),
  );
  const twin = twinOf(scene, found);

  const closed = tallies.filter(({ closings }) => closings > 0);
  const fails = (tally: Tally): boolean => tally.failed > 0 || tally.seen.has("failed");
  // Marks that were only partly seen do not show that nothing passed.
  const isCounted = (tally: Tally): boolean =>
    tally.counted && (!tally.summary.marks?.passed || isSeen(tally, isWhole));
  const hasRun = (tally: Tally): boolean => tally.passed > 0 || (!isCounted(tally) && tally.seen.has("ran"));
  const ran = tallies.some((tally) => (tally.closings > 0 || !job.opaque) && hasRun(tally));
  const countsTests = check.kind === "test" &&
    (job.opaque || summaries.some((each) => summariesOf("test").includes(each) || each.marks));
  const saysEmpty = (tally: Tally): boolean =>
    tally.seen.has("empty") || (!!countsTests && tally.closings > 0 && isCounted(tally));
  const failed = tallies.some((tally) =>
    fails(tally) && (tally.closings > 0 || !job.opaque || tally.seen.has("failed"))
  );
  const hasEmptyPart = twin && (picks || check.paths.length > 0) &&
    tallies.some(({ seen, empties }) => seen.has("empty") || empties > 0);
  const isEmpty = (!ran && !failed && tallies.some(saysEmpty)) || hasEmptyPart;
  const isMissing = launched.missing ||
    (closed.length === 0 && !failed && scene.lines.some((line) => NOT_INSTALLED.test(line)));
  const isNested = !isSeveral && closed.some(({ closings, summary }) => closings > 1 && !summary.repeats);

  const mayBeKilled = found.run.wrappers.some(({ program }) => program.endsWith("timeout")) &&
    (isSeveral && !job.opaque || closed.some(({ summary }) => summary.repeats && !job.single));
  const alarm = job.launchers.findLast((launcher) => launcher.alarm)?.alarm;
  const needsAlarm = jobs.some(({ followed }) => followed) || (job.opaque && alarm !== undefined && !job.masked);
  const hasAll = closed.reduce((sum, { closings }) => sum + closings, 0) >= jobs.length;
  const isComplete = closed.every((tally) => isSeen(tally, (view) => suffices(view, tally, found))) && hasAll;
  const hasProof = ran || !countsTests || closed.some(({ summary }) => summary.uncounted);
  const passed = closed.length > 0 && isComplete && hasProof && !failed && !launched.failed && !launched.unclear &&
    !mayBeKilled && (!needsAlarm || hearsAlarm(scene, found, alarm));

  const counted = tallies.filter((tally) => tally.counted && (tally.closings > 0 || (!job.opaque && fails(tally))));
  const hasAllCounts = (tally: Tally): boolean => {
    const { tallies, marks, uncounted, repeats, first } = tally.summary;
    const isSummed = isSeveral && !job.opaque || job.several || marks?.passed || uncounted || (repeats && !job.single);
    return views.get(tally.summary)!.every((each) => each.length === 1) && isSeen(tally, (view) => {
      if (isSummed) {
        return !view.searched && view.end && (view.start || (!isSeveral && !!first && tally.seen.has("first")));
      }
      return !tallies || (tally.balanced || (!view.searched && suffices(view, tally, found)));
    });
  };
  const hasCounts = countsTests && counted.length > 0 && counted.every(hasAllCounts) && !isNested &&
    (jobs.length === 1 || hasAll);
  const isOnlyScript = (name: string): boolean =>
    scene.found.every((other) => originOf(other) === originOf(found) || other.jobs[0]!.script?.name !== name);
  const hasBanner = job.script !== undefined && isOnlyScript(job.script.name) &&
    scene.lines.some((line) => isBanner(line, job.script!));
  const isShown = tallies.every((tally) => tally.closings === 0 || isSeen(tally, () => true));
  const doubt = twin
    ? `its output cannot be told from that of \`${twin.check.command}\``
    : impostor
    ? `the output could have come from ${impostor.program}`
    : undefined;
  return {
    doubt: doubt ?? (isShown ? undefined : "its output was not shown as it was printed"),
    failed: (failed && !twin) || launched.failed,
    passed,
    empty: isMissing
      ? "the script or its runner was not found"
      : isEmpty
      ? check.kind === "test" ? "no test ran" : "it found nothing to check"
      : undefined,
    started: hasBanner || (!doubt && isShown && (closed.length > 0 || failed)),
    announced: hasBanner,
    ran,
    whole: [...views.values()].every((each) => each.every((some) => some.some(isWhole))),
    vouched: launched.vouched && !impostor,
    contradicts: !doubt && !isNested && tallies.some((tally) => fails(tally) && (tally.closings > 0 || !job.opaque)),
    gap: closed.length === 0 ? undefined : "the part of its output that was shown does not speak for the whole run",
    counts: hasCounts && !doubt ? countsOf(counted) : undefined,
  };
}
