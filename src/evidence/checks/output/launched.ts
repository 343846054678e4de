import type { Run } from "../../../shell/line.ts";
import { isListed } from "../../../shell/options.ts";
import type { Found } from "../find.ts";
import type { Layer } from "../job.ts";
import { isSameStart, type Scene } from "./scene.ts";
import { type Launcher, speaksIn } from "./summary.ts";
import { viewOf } from "./view.ts";

/** What package managers and task runners said about a check. */
export interface Launched {
  readonly failed: boolean;
  /** A failure that may be another script's. */
  readonly unclear: boolean;
  readonly missing: boolean;
  /** The launcher printed the script's name or body, as it does when it starts one. */
  readonly announced: boolean;
  /** A launcher that reports that everything passed, which is as good as its exit status 0. */
  readonly vouched?: Run;
}

export function launchersOf(found: Found): Launcher[] {
  return [...new Set(found.jobs.flatMap(({ launchers }) => launchers))];
}

/** Whether the line with which a launcher reports a failure would have been seen. */
export function hearsAlarm(scene: Scene, found: Found, alarm: string | undefined): boolean {
  const isHeard = (stream: "stdout" | "stderr"): boolean =>
    scene.routes([{ line: scene.line, run: found.run }], stream).map((route) => viewOf(route, scene.extent, false))
      .some((view) => view.end && view.keeps(alarm!));
  const { program, args } = found.run;
  const isSilenced = isListed("pnpm yarn bun", program) && args.some((arg) => isListed("-s --silent", arg));
  return alarm !== undefined && !isSilenced && isHeard("stdout") && isHeard("stderr");
}

/** The output without the package names that a launcher puts before each line. */
export function withoutPrefixes(scene: Scene, found: Found): readonly string[] {
  const prefixes = launchersOf(found).flatMap(({ prefix }) => prefix ?? []);
  if (prefixes.length === 0) return scene.lines;
  return scene.lines.map((line) => {
    const prefix = prefixes.find((each) => each.test(line));
    // A summary such as `test result: ok` can look like a prefix itself.
    return prefix && !speaksIn(scene.summaries(found), line) ? line.replace(prefix, "").trim() : line;
  });
}

function isAnnounced(scene: Scene, found: Found): boolean {
  const { name, body } = found.jobs[0]!.script ?? {};
  const isNamesake = (other: Found): boolean => !isSameStart(other, found) && other.jobs[0]!.script?.name === name;
  if (name === undefined || scene.found.some(isNamesake)) return false;
  const starts = [`[${name}] $ `, `task: [${name}] `, `Task ${name} `];
  return scene.lines.some((line) =>
    line.startsWith("> ")
      ? line.replace(/^> (\S*@\S* )?| \/.*/g, "") === name
      : line === `$ ${body}` || starts.some((start) => line.startsWith(start))
  );
}

/** The run of this launcher that holds the check, if it is the only one that could report a pass. */
function soleRunOf(launcher: Launcher, scene: Scene, found: Found): Run | undefined {
  const outermost = (each: Found): Layer | undefined =>
    scene.layers(each)[0]!.findLast(({ run }) => run.program === launcher.program);
  const mine = outermost(found);
  const isOnly = mine?.line.runs.every((run) => run === mine.run || run.program !== launcher.program) &&
    scene.found.every((other) => !launchersOf(other).includes(launcher) || outermost(other)?.run === mine.run);
  return isOnly ? mine?.run : undefined;
}

export function readLaunchers(scene: Scene, found: Found): Launched {
  const state = { failed: false, unclear: false, missing: false };
  let vouched: Run | undefined;
  for (const launcher of launchersOf(found)) {
    const sharing = scene.found.filter((other) => !isSameStart(other, found) && launchersOf(other).includes(launcher));
    const isAlone = sharing.length === 0 &&
      scene.line.runs.every((run) => run === found.run || run.program !== launcher.program);
    const blame = (sign: "failed" | "missing", names: readonly (string | undefined)[]): void => {
      const isNamed = ({ jobs }: Found): boolean => jobs.some(({ script }) => script && names.includes(script.name));
      const isOthers = sharing.some(isNamed);
      if (isAlone || (isNamed(found) && !isOthers)) state[sign] = true;
      else if (!isOthers || isNamed(found)) state.unclear = true;
    };
    let saysPassed = false;
    for (const line of scene.lines) {
      if (launcher.missing?.test(line)) blame("missing", line.split(/[\s"'`]+/));
      const failure = launcher.failed?.exec(line);
      if (failure) blame("failed", [failure[1]]);
      saysPassed ||= launcher.passed?.test(line) ?? false;
    }
    if (saysPassed && hearsAlarm(scene, found, launcher.alarm)) vouched = soleRunOf(launcher, scene, found) ?? vouched;
  }
  const isClean = !state.failed && !state.unclear && !state.missing;
  return { ...state, announced: isAnnounced(scene, found), vouched: isClean ? vouched : undefined };
}
