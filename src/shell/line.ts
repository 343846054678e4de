/** Stands in a word for any part that only the running shell can know, such as `$1` or `$(date)`. */
export const UNKNOWN = "\uFFFC";

export function isKnown(word: string): boolean {
  return !word.includes(UNKNOWN);
}

/** What joins two stages of a pipeline. A stage can be a group, so each side can have several runs. */
export interface Pipe {
  readonly type: "pipe";
  readonly writers: Run[];
  readonly readers: Run[];
}

/** Where a stream comes from or goes to. `host` is what the agent sees; `void` is /dev/null or a substitution. */
export type Stream =
  | { readonly type: "host" }
  | { readonly type: "void" }
  | { readonly type: "file"; readonly path: string; readonly append: boolean }
  | { readonly type: "text"; readonly text: string }
  | Pipe;

export interface Redirect {
  readonly mode: "read" | "write" | "append";
  /** Absolute, unless the word or the folder is unknown. */
  readonly path: string;
}

/** A program that only starts another, such as `sudo` or `npx`, with the arguments that were its own. */
export interface Wrapper {
  readonly program: string;
  readonly args: readonly string[];
}

/** One program that a command line may run, with its wrappers taken off and its words expanded. */
export interface Run {
  /** The bare name: `git` for `/usr/bin/git.exe`, `vitest` for `npx vitest@3`. Empty for a lone redirect. */
  readonly program: string;
  /** The program as it was typed. */
  readonly typed: string;
  /** Globs are left as they were typed. */
  readonly args: readonly string[];
  /** Absolute, or `UNKNOWN`. After a `cd` that may not have happened it is a guess, and `folderIsSure` is false. */
  readonly folder: string;
  readonly folderIsSure: boolean;
  /** Only the variables that this line exports to the program. */
  readonly env: ReadonlyMap<string, string>;
  /** Outermost first. */
  readonly wrappers: readonly Wrapper[];
  readonly redirects: readonly Redirect[];
  readonly stdin: Stream;
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** The line can end before this run does. */
  readonly background: boolean;
  /** What must have happened if this run started at all: in `a && b`, `b` starting means that `a` passed. */
  readonly after: Facts;
}

/** Runs that are known to have ended, and how. Newest first. */
export type Facts = Fact | undefined;

export interface Fact {
  readonly run: Run;
  readonly passed: boolean;
  readonly earlier: Facts;
  readonly count: number;
}

/** A command line as the shell would run it. */
export interface Line {
  /** In the order they would start. */
  readonly runs: readonly Run[];
  /** What exit status 0 of the whole line proves. */
  readonly ifZero: Facts;
  /** What any other exit status proves. */
  readonly ifNonZero: Facts;
  /** Set when the shell would reject the line. Its exit status then proves nothing. */
  readonly syntaxError?: string;
}

/** True if the facts show that the run exited 0, false if they show that it did not, else undefined. */
export function passedIn(facts: Facts, run: Run): boolean | undefined {
  for (let fact = facts; fact; fact = fact.earlier) if (fact.run === run) return fact.passed;
  return undefined;
}
