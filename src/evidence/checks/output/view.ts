import { resolve } from "pathe";
import { type Line, passedIn, type Run, type Stream } from "../../../shell/line.ts";
import { isListed } from "../../../shell/options.ts";
import { type Effect, type Filter, filterOf } from "./filters.ts";

/** One way by which a program's output reaches the agent. */
export type Route = readonly Effect[];

/** How much of a program's output arrived by one route. */
export interface View {
  readonly start: boolean;
  readonly end: boolean;
  /** How many lines a cut at the start left. */
  readonly room: number;
  /** Lines stand where they were printed, so that one line shows how far a cut went. */
  readonly ordered: boolean;
  /** Whether a line would have got through the searches on the way. */
  readonly keeps: (line: string) => boolean;
  readonly searched: boolean;
}

/** How much output there is in all. */
export interface Extent {
  /** From the first line that is not blank to the last. */
  readonly lines: number;
  readonly cut: boolean;
}

/** Follows the streams of one line. */
export class Streams {
  readonly #line: Line;
  readonly #filters = new Map<Run, Filter | undefined>();
  readonly #readers = new Map<string, Run[]>();
  readonly #writers = new Map<string, Run[]>();
  readonly #places = new Map<Run, number>();
  readonly #routes = new Map<Run, readonly Route[]>();

  constructor(line: Line) {
    this.#line = line;
    const note = (table: Map<string, Run[]>, path: string, run: Run): void => {
      if (!table.get(path)?.push(run)) table.set(path, [run]);
    };
    for (const [place, run] of line.runs.entries()) {
      const filter = filterOf(run);
      this.#filters.set(run, filter);
      this.#places.set(run, place);
      for (const path of filter?.files ?? []) note(this.#readers, path, run);
      const mayWrite = run.program === "tee" || (!filter && !isListed("rm wc ls echo test [", run.program));
      const written = new Set([
        ...run.redirects.filter(({ mode }) => mode !== "read").map(({ path }) => path),
        ...mayWrite && run.args.length < 10 ? run.args.map((arg) => resolve(run.folder, arg)) : [],
      ]);
      for (const path of written) note(this.#writers, path, run);
    }
  }

  filter(run: Run): Filter | undefined {
    return this.#filters.get(run);
  }

  /** Whether the file holds, when `reader` reads it, only what one run of this line wrote just before. */
  isFresh(path: string, reader: Run): boolean {
    const writers = this.#writers.get(path);
    const writer = writers?.length === 1 ? writers[0]! : undefined;
    if (!writer || writer.background || this.#places.get(writer)! > this.#places.get(reader)!) return false;
    const replaces = writer.redirects.some((each) => each.path === path && each.mode === "write") ||
      this.filter(writer)?.copies?.includes(path);
    // In `build && test > log; tail log`, a failed build leaves the log of an earlier day.
    for (let fact = writer.after; fact; fact = fact.earlier) {
      if (passedIn(reader.after, fact.run) !== fact.passed) return false;
    }
    return replaces ?? false;
  }

  #through(run: Run): readonly Route[] {
    let routes = this.#routes.get(run);
    if (routes) return routes;
    this.#routes.set(run, []);
    const filter = this.filter(run);
    const copies = filter?.copies?.flatMap((path) => this.routes({ type: "file", path, append: false })) ?? [];
    routes = filter ? [...this.routes(run.stdout).map((route) => [...filter.effects, ...route]), ...copies] : [];
    this.#routes.set(run, routes = routes.slice(0, MOST_ROUTES));
    return routes;
  }

  routes(stream: Stream): readonly Route[] {
    if (stream.type === "host") return [[]];
    if (this.#line.runs.length > MOST_RUNS) return [];
    if (stream.type === "pipe") {
      // Two readers share the lines between them.
      const [reader, ...others] = stream.readers;
      return reader && others.length === 0 && this.filter(reader)?.files.length === 0 ? this.#through(reader) : [];
    }
    if (stream.type !== "file") return [];
    return (this.#readers.get(stream.path) ?? [])
      .filter((reader) => this.filter(reader)!.files.length === 1 && this.isFresh(stream.path, reader))
      .flatMap((reader) => this.#through(reader));
  }

  /** Whether anything written to the stream may reach the agent, changed or not. */
  shows(stream: Stream): boolean {
    if (stream.type === "file") return this.#readers.has(stream.path);
    return stream.type === "host" || stream.type === "pipe";
  }
}

const MOST_ROUTES = 8;
/** Past this, streams are not followed and only exit statuses count. */
const MOST_RUNS = 500;
/** How many blank lines a host may have trimmed from the two ends of the output. */
const TRIMMED = 4;

export function viewOf(route: Route, extent: Extent, dense: boolean): View {
  let [start, end] = [!extent.cut, !extent.cut];
  let room = Infinity;
  // A `head` or `tail` that gave fewer lines than it was asked for cut nothing, but only if none were dropped after it.
  let most = extent.cut ? Infinity : extent.lines + (dense ? 0 : TRIMMED);
  let ordered = true;
  let hasCut = false;
  const searches: ((line: string) => boolean)[] = [];
  for (const effect of route.toReversed()) {
    if (effect.type === "copy") continue;
    if (effect.type === "grep") searches.push(effect.keeps);
    else if (effect.type === "shuffle") {
      if (hasCut) [start, end] = [false, false];
      ordered = false;
    } else if (most < effect.lines) continue;
    else {
      hasCut = true;
      if (effect.type === "head") end = false;
      else [start, room] = [false, Math.min(room, effect.lines)];
    }
    most = Infinity;
  }
  const keeps = (line: string): boolean =>
    // A search must keep the line whatever its numbers are.
    searches.every((search) => search(line) && search(line.replaceAll("1", "27")));
  return { start, end, room, ordered, keeps, searched: searches.length > 0 };
}

export function isWhole(view: View): boolean {
  return view.start && view.end && !view.searched;
}
