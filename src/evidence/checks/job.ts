import { relative } from "pathe";
import type { Line, Run } from "../../shell/line.ts";
import type { Ecosystem, Kind } from "./check.ts";
import type { Launcher, Summary } from "./output/summary.ts";

/** A run within the line that holds it: the agent's own, or the body of a script. */
export interface Layer {
  readonly line: Line;
  readonly run: Run;
  /** The line only lists steps that start side by side, so one starting says nothing of another. */
  readonly parallel?: boolean;
}

export interface Narrowing {
  /** The argument that it came from. */
  readonly word: string;
  readonly value: string;
  /** It picks tests by name or by what changed, so it may well pick none. */
  readonly picks?: boolean;
}

/** One start of one runner, however many scripts deep. */
export interface Job {
  readonly kind: Kind;
  readonly runner: string;
  readonly suite?: string;
  readonly ecosystem?: Ecosystem;
  readonly folder: string;
  readonly packages: readonly string[];
  readonly paths: readonly Narrowing[];
  readonly filters: readonly Narrowing[];
  /** Absolute here. */
  readonly reach?: readonly string[];
  readonly rewrites: boolean;
  readonly summaries: readonly Summary[];
  /** Innermost first, like `launchers`. */
  readonly layers: readonly Layer[];
  readonly launchers: readonly Launcher[];
  /** The innermost script or target that started it. */
  readonly script?: { readonly name: string; readonly body?: string };
  readonly own?: boolean;
  readonly opaque?: boolean;
  /** Why it can prove nothing, whatever happens. */
  readonly hollow?: string;
  /** It exits 0 even when it fails. */
  readonly masked?: boolean;
  /** It can fail on a limit that its summary leaves out. */
  readonly strict?: boolean;
  /** It prints nothing and exits 0 when it finds no test. */
  readonly needsCounts?: boolean;
  /** It may print any number of summaries. */
  readonly several?: boolean;
  /** Its runner prints a summary for each package, but it has just the one. */
  readonly single?: boolean;
  /** Its script goes on to steps that print no known summary. */
  readonly followed?: boolean;
}

export function plainJob(kind: Kind, runner: string, folder: string): Job {
  const nothing = { paths: [], filters: [], summaries: [], layers: [], launchers: [] };
  return { kind, runner, folder, packages: [folder], rewrites: false, ...nothing };
}

export function withFilter(job: Job, value: string, word = value): Job {
  return { ...job, filters: [...job.filters, { word, value }] };
}

/** For a selector that names no package that can be found. */
export function unresolved(job: Job, selector: string): Job {
  return withFilter({ ...job, packages: [] }, selector);
}

/**
 * What the project itself calls "the tests" is not narrowed, whatever folders or projects its script lists.
 * Only the arguments that the agent added narrow it, and a pick by name.
 */
export function asWhole(job: Job, added: readonly string[]): Job {
  const words = new Set(added);
  const options = added.filter((arg) => arg[0] === "-");
  const isAdded = ({ word }: Narrowing): boolean =>
    words.has(word) || (word[0] === "-" && options.some((option) => option.startsWith(word)));
  const listed = job.paths.filter((path) => !isAdded(path)).map(({ value }) => value);
  return {
    ...job,
    paths: job.paths.filter(isAdded),
    filters: job.filters.filter((filter) => filter.picks || isAdded(filter)),
    reach: job.reach ?? (listed.length > 0 ? listed : undefined),
  };
}

export function relativeTo(folder: string, path: string): string {
  return relative(folder, path) || ".";
}
