import type { CommandNode } from "unbash";
import type { Flow, Path } from "./flow.ts";
import type { Budget } from "./limits.ts";
import type { Redirect, Run, Stream, Wrapper } from "./line.ts";
import type { ShellState } from "./state.ts";

/** What one reading of a line collects, and the ways back into the walk for text that is itself shell. */
export interface Reading {
  readonly runs: Run[];
  readonly budget: Budget;
  /** The text of files that the line wrote, so that running one of them can be read too. */
  readonly written: Map<string, string>;
  syntaxError?: string;
  readSource(source: string, context: Context, before: Flow): Flow;
  readNode(node: CommandNode, context: Context, facts: Path): Flow;
}

/** Where in the line a piece of shell stands. */
export interface Context {
  readonly reading: Reading;
  readonly state: ShellState;
  readonly stdin: Stream;
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** Those of the groups around it, and its own. */
  readonly redirects: readonly Redirect[];
  readonly wrappers: readonly Wrapper[];
  readonly background: boolean;
  /** Its status is being tested, which suspends `set -e`. */
  readonly tested: boolean;
  readonly depth: number;
  /** The function or loop around it, which collects the paths that leave early. */
  readonly call?: { returns: Flow; readonly names: readonly string[] };
  readonly loop?: { leaves: Path };
}
