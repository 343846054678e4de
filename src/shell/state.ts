import { isAbsolute, resolve } from "pathe";
import type { Function as FunctionNode } from "unbash";
import { ENDED, type Flow } from "./flow.ts";
import { isKnown, UNKNOWN } from "./line.ts";

/** A stretch of shell that may be skipped. What it set is only a guess once it has ended. */
export interface Branch {
  /** False only for the line itself, which always runs. */
  readonly optional: boolean;
  ended: boolean;
}

interface Variable {
  readonly values: readonly string[];
  readonly branch: Branch;
  /** It had another value before, which stands if the branch was skipped. */
  readonly replaced: boolean;
  /** Set by `name=$?`, so that `exit $name` can pass that status on. */
  readonly status?: Flow;
}

interface Definition {
  readonly node: FunctionNode;
  readonly branch: Branch;
}

/** The variables that a hook shares with the agent's shell and that paths are commonly built from. */
const INHERITED = /^(HOME|USER|TMPDIR|XDG_\w+_HOME|CLAUDE_CONFIG_DIR|CLAUDE_PROJECT_DIR|CODEX_HOME)$/;

/** What one shell process remembers between commands. */
export class ShellState {
  folder: string;
  folderBranch: Branch = { optional: false, ended: false };
  previousFolder = UNKNOWN;
  pushedFolders: readonly string[] = [];
  branch: Branch = { optional: false, ended: false };
  exported: ReadonlyMap<string, string> = new Map();
  /** Undefined when the arguments are not known. */
  positional?: readonly string[];
  /** The branch that switched each option on. One that may have been skipped proves no status. */
  errexitFrom?: Branch;
  pipefailFrom?: Branch;
  allExport = false;
  /** How the process ends through `exit` or `set -e`. */
  exits: Flow = ENDED;
  /** How many times a variable was read that may never have been set. */
  guesses = 0;
  /** A trap can replace the exit status. */
  trapped = false;
  readonly #variables = new Map<string, Variable>();
  readonly #functions = new Map<string, Definition>();
  readonly #parent?: ShellState;

  constructor(folder: string, parent?: ShellState) {
    this.folder = folder;
    this.#parent = parent;
  }

  get errexit(): boolean {
    return this.errexitFrom?.ended === false;
  }

  get pipefail(): boolean {
    return this.pipefailFrom?.ended === false;
  }

  /** The state of a subshell. */
  fork(): ShellState {
    return Object.assign(new ShellState(this.folder, this), this, { exits: ENDED, trapped: false });
  }

  variable(name: string): Variable | undefined {
    return this.#variables.get(name) ?? this.#parent?.variable(name);
  }

  /** The elements of a variable, or undefined when the line does not show them. */
  lookUp(name: string): readonly string[] | undefined {
    if (name === "@" || name === "*") return this.positional;
    if (/^[1-9]\d*$/.test(name)) return this.positional && [this.positional[Number(name) - 1] ?? ""];
    const variable = this.variable(name);
    if (variable?.branch.ended) this.guesses++;
    if (variable) return variable.replaced && variable.branch.ended ? [UNKNOWN] : variable.values;
    if (name === "PWD") return [this.folder];
    if (name === "OLDPWD") return [this.previousFolder];
    const value = this.exported.get(name) ?? (INHERITED.test(name) ? Deno.env.get(name) : undefined);
    return value === undefined ? undefined : [value];
  }

  assign(name: string, values: readonly string[], status?: Flow): void {
    const old = this.variable(name);
    const replaced = old !== undefined && (old.branch !== this.branch || old.replaced);
    this.#variables.set(name, { values, branch: this.branch, replaced, status });
    if (this.allExport || this.exported.has(name)) this.export(name);
  }

  export(name: string): void {
    this.exported = new Map(this.exported).set(name, this.lookUp(name)?.[0] ?? UNKNOWN);
  }

  unset(name: string): void {
    this.assign(name, []);
    const exported = new Map(this.exported);
    if (exported.delete(name)) this.exported = exported;
  }

  define(node: FunctionNode): void {
    this.#functions.set(node.name.value, { node, branch: this.branch });
  }

  functionNamed(name: string): Definition | undefined {
    return this.#functions.get(name) ?? this.#parent?.functionNamed(name);
  }

  moveTo(target: string): void {
    const wasSure = !this.folderBranch.ended;
    this.previousFolder = this.folder;
    this.folder = resolvePath(this.folder, target);
    if (wasSure || isAbsolute(target)) this.folderBranch = this.branch;
  }

  /** Reads a stretch of shell that may not run. */
  maybe<T>(read: () => T): T {
    const outer = this.branch;
    const inner: Branch = this.branch = { optional: true, ended: false };
    const result = read();
    inner.ended = true;
    this.branch = outer;
    return result;
  }
}

/** Longer than any system allows, and short enough that a chain of `cd` stays linear. */
const LONGEST_PATH = 4096;

/** An absolute path, or one that starts with `UNKNOWN` when its base cannot be known. */
export function resolvePath(folder: string, path: string): string {
  if (path.length + folder.length > LONGEST_PATH) return UNKNOWN;
  if (path.startsWith(UNKNOWN)) return path;
  if (!isAbsolute(path) && !isAbsolute(folder)) return `${UNKNOWN}/${path}`;
  // `$dir/..` is not the folder before `$dir`, which may hold several levels or none.
  if (!isKnown(folder + path) && path.includes("..")) return `${UNKNOWN}/${path}`;
  return resolve(folder, path);
}
