import type { Found } from "../find.ts";
import type { Scene } from "./scene.ts";
import type { Summary, Tally } from "./summary.ts";
import { isWhole, type Route, type View, viewOf } from "./view.ts";

/** rtk shortens what it passes on, but keeps the failures and the end. */
const SHORTENED: Route = [{ type: "tail", lines: 0 }];
/** The least that `tail` must leave for the line about a missed limit, which stands near the summary, to be seen. */
const ROOM_FOR_LIMITS = 10;
/** These stand for the two streams as such. */
const STDOUT: Summary = {};
const STDERR: Summary = { stream: "stderr" };

/** Answers how much of one check's output was seen, and whether that is enough. */
export class Sight {
  readonly #found: Found;
  /** By format, then by job: a view for each route. */
  readonly #views: ReadonlyMap<Summary, readonly (readonly View[])[]>;
  /** It runs several packages, each with a summary of its own. */
  readonly isSeveral: boolean;

  constructor(scene: Scene, found: Found) {
    const shortened = found.run.wrappers.some(({ program }) => program === "rtk") ? SHORTENED : [];
    const viewsOf = ({ stream, dense }: Summary): View[][] =>
      scene.layers(found).map((layers) =>
        scene.routes(layers, stream ?? "stdout").map((route) =>
          viewOf([...shortened, ...route], scene.extent, dense ?? false)
        )
      );
    this.#found = found;
    this.#views = new Map([...scene.summaries(found), STDOUT, STDERR].map((summary) => [summary, viewsOf(summary)]));
    this.isSeveral = found.jobs.length > 1 || found.jobs.some(({ several }) => several);
  }

  #some(summary: Summary, test: (view: View) => boolean): boolean {
    return this.#views.get(summary)!.every((views) => views.some(test));
  }

  shows(summary: Summary): boolean {
    return this.#some(summary, () => true);
  }

  isWhole(summary: Summary = STDOUT): boolean {
    return this.#some(summary, isWhole);
  }

  /** Whether the last lines of both its streams were shown, whatever they say. */
  showsEnd(): boolean {
    const keepsEnd = ({ end, room, ordered, searched }: View): boolean => end && room > 0 && ordered && !searched;
    return this.#some(STDOUT, keepsEnd) && this.#some(STDERR, keepsEnd);
  }

  repeats(summary: Summary): boolean {
    return this.isSeveral || (summary.repeats === true && !this.#found.jobs[0]!.single);
  }

  /** Whether a failure would have shown, had there been one. */
  suffices(tally: Tally): boolean {
    const needsStderr = tally.summary.usesBoth || this.#found.jobs[0]!.strict;
    if (needsStderr && !this.shows(STDERR)) return false;
    return this.#some(tally.summary, (view) => this.#rulesOutFailure(view, tally));
  }

  /** A `first` line that went round the pipe does not show where the cut in the pipe fell. */
  #sawFirst({ summary, seen }: Tally): boolean {
    return seen.has("first") && !(summary.usesBoth && this.#some(STDERR, ({ start }) => start));
  }

  #rulesOutFailure(view: View, tally: Tally): boolean {
    const { summary, seen, balanced } = tally;
    const { strict, masked, opaque, followed, filters } = this.#found.jobs[0]!;
    if (strict && (view.searched || !view.end || (!view.start && view.room < ROOM_FOR_LIMITS))) return false;
    if (summary.phantom && filters.some(({ picks }) => picks) && !isWhole(view)) return false;
    if ((opaque || followed) && !view.end) return false;
    if (this.isSeveral || masked) return isWhole(view);
    const repeats = this.repeats(summary);
    const alarms = summary.repeats && !repeats ? [] : summary.alarms ?? [];
    if (alarms.length === 0 || (summary.balances && balanced)) return true;
    // These runners print every count, so one that got through the filter and is not there was never printed.
    if (summary.balances && !seen.has("last")) return false;
    const hasStart = view.start || (view.ordered && (summary.first ? this.#sawFirst(tally) : !repeats));
    const hasEnd = view.end || (view.ordered && seen.has("last"));
    return hasStart && hasEnd && alarms.every(view.keeps);
  }

  /** Whether every line that holds a count was seen, once. */
  hasAllCounts(tally: Tally): boolean {
    const { summary, balanced } = tally;
    if (this.#views.get(summary)!.some((views) => views.length !== 1)) return false;
    if (this.isSeveral || summary.marks?.passed || summary.uncounted) return this.isWhole(summary);
    if (this.repeats(summary)) {
      return this.#some(summary, (view) => !view.searched && view.end && (view.start || this.#sawFirst(tally)));
    }
    return !summary.tallies || balanced ||
      this.#some(summary, (view) => !view.searched && this.#rulesOutFailure(view, tally));
  }
}
