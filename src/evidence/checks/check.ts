export const KINDS = ["test", "lint", "types", "build"] as const;
export type Kind = typeof KINDS[number];

export type Ecosystem =
  | "js"
  | "python"
  | "go"
  | "rust"
  | "jvm"
  | "dotnet"
  | "ruby"
  | "php"
  | "elixir"
  | "c"
  | "swift"
  | "dart"
  | "zig";

export type Result = "pass" | "fail" | "unknown";

export interface Counts {
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
  /** How many test files, suites or packages ran, where the runner says so. */
  readonly suites?: number;
}

/** One check as it was run. Plain data, because receipts store it. Paths are absolute. */
export interface Check {
  /** The program and its arguments, without wrappers, pipes and redirects: `npm test`. */
  readonly command: string;
  /** How to start it again, where `command` in `folder` would not do. This folder is relative to that one. */
  readonly again?: { readonly command: string; readonly folder: string };
  readonly kind: Kind;
  /** The row of the runner table that did the work: `vitest` for an `npm test` that starts it. */
  readonly runner: string;
  /** Sets a check apart from others of its kind that it cannot stand in for, such as `format` or `e2e`. */
  readonly suite?: string;
  /** Where it really ran. */
  readonly folder: string;
  /** The packages that it speaks for, by folder. */
  readonly packages: readonly string[];
  /** The files or folders that it was narrowed to. */
  readonly paths: readonly string[];
  /** Any other narrowing, such as a test name pattern, a shard or `--changed`. */
  readonly filter?: string;
  /** Absent for a runner that can check anything, such as `make` or a declared command. */
  readonly ecosystem?: Ecosystem;
  /** When present, it enters no nested package outside these folders. They are relative to `folder`. */
  readonly reach?: readonly string[];
  /** The project itself defines it, as a script, a task or a declared check. */
  readonly own?: true;
  /** What it starts is not known, so `runner` names only the launcher. */
  readonly opaque?: true;
  /** Its command also runs another runner of the same kind and suite. */
  readonly partial?: true;
}

export function isFiltered(check: Check): boolean {
  return check.paths.length > 0 || check.filter !== undefined;
}

/** A check from `checks` in a config file. */
export interface DeclaredCheck {
  readonly command: string;
  readonly kind: Kind;
  /** Absolute. Without it, the check counts wherever it is run. */
  readonly folder?: string;
}

/** How a command line ended, as far as the host says. */
export interface Outcome {
  /** Absent when the host does not know it. */
  readonly exit?: number;
  /** Standard output and standard error together. */
  readonly output: string;
  /** The host left part of the output out. */
  readonly cut?: boolean;
}

/** What an outcome proves about one check. */
export interface Finding {
  readonly check: Check;
  readonly result: Result;
  readonly counts?: Counts;
  /** For `unknown`: a clause that says why, such as "the pipe into tail hid its exit status". */
  readonly reason?: string;
  /** For `unknown`: the line failed, and this is one of the checks that may have caused it. */
  readonly suspect?: true;
}
