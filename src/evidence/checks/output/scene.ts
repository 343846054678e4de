import type { Line, Run } from "../../../shell/line.ts";
import { isListed } from "../../../shell/options.ts";
import type { Outcome } from "../check.ts";
import type { Found } from "../find.ts";
import type { Layer } from "../job.ts";
import { summariesOf } from "../runners/table.ts";
import { linesOf, type Summary } from "./summary.ts";
import { extentOf, impostorIn } from "./trust.ts";
import { type Extent, type Route, Streams } from "./view.ts";

/** `mvn verify` is one start that is two checks, while `make lint test` is two starts. */
export function isSameStart(a: Found, b: Found): boolean {
  const origin = ({ jobs, run }: Found): Run => jobs[0]!.layers[0]?.run ?? run;
  return origin(a) === origin(b) && a.jobs[0]!.script?.name === b.jobs[0]!.script?.name;
}

/** A line that has ended, with what is worked out once for all its checks. */
export class Scene {
  readonly line: Line;
  readonly found: readonly Found[];
  readonly lines: readonly string[];
  readonly extent: Extent;
  readonly exit?: number;
  readonly #streams = new Map<Line, Streams>();
  readonly #summaries = new Map<Found, readonly Summary[]>();
  readonly #checks: ReadonlySet<Run>;

  constructor(line: Line, found: readonly Found[], outcome: Outcome) {
    this.line = line;
    this.found = found;
    this.exit = outcome.exit;
    this.lines = linesOf(outcome.output);
    this.extent = extentOf(this.lines, outcome);
    this.#checks = new Set(found.flatMap((each) => this.layers(each).flat().map(({ run }) => run)));
  }

  streams(line: Line): Streams {
    if (!this.#streams.has(line)) this.#streams.set(line, new Streams(line));
    return this.#streams.get(line)!;
  }

  /** The formats in which a check may report. */
  summaries(found: Found): readonly Summary[] {
    if (!this.#summaries.has(found)) {
      const { opaque, kind } = found.check;
      const all = opaque ? summariesOf(kind) : found.jobs.flatMap(({ summaries }) => summaries);
      // An unknown formatter may print anything, but none of it is a linter's summary.
      this.#summaries.set(found, found.together || (opaque && found.rewrites) ? [] : [...new Set(all)]);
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
      const target = run[stream];
      const onward = this.streams(line).routes(target);
      routes = routes.flatMap((route) => onward.map((next) => [...route, ...next]));
      // Whatever goes into a pipe or a file comes out again on standard output.
      if (target.type !== "host") stream = "stdout";
    }
    return routes;
  }

  /** The programs that ended before a check started, apart from those that only repeat a text or a file. */
  #workersBefore({ run }: Found): Run[] {
    const earlier = this.line.runs.slice(0, this.line.runs.indexOf(run));
    return earlier.filter((each) =>
      !each.background && !isListed("echo printf", each.program) && !this.streams(this.line).filter(each)
    );
  }

  /** A program other than a check that could have printed one of the lines that matter. */
  impostor(found: Found, speaks: (line: string) => boolean, hasLastWord = false): Run | undefined {
    const excused = new Set(hasLastWord ? this.#workersBefore(found) : []);
    const isCheck = (run: Run): boolean => this.#checks.has(run) || excused.has(run);
    for (const line of new Set(this.layers(found).flat().map((layer) => layer.line))) {
      const run = impostorIn(line, { streams: this.streams(line), isCheck, speaks, isScript: line !== this.line });
      if (run) return run;
    }
    return undefined;
  }

  /** Another check of the line that reports in the same format. */
  twin(found: Found): Found | undefined {
    const mine = this.summaries(found);
    return this.found.find((other) =>
      !isSameStart(other, found) && !other.jobs[0]!.hollow &&
      this.summaries(other).some((summary) =>
        mine.some((own) => own === summary || (own.closing && own.closing === summary.closing)) &&
        this.streams(this.line).shows(other.run[summary.stream ?? "stdout"])
      )
    );
  }
}
