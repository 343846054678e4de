import type { Kind } from "../checks/check.ts";

/** One statement that the work is done, fixed or working (`work`), or that checks pass (a kind, or `checks`). */
export interface Claim {
  readonly about: "work" | "checks" | Kind;
  /** It speaks of the whole suite ("all tests", "the full suite"), not of some tests ("all the new tests"). */
  readonly all: boolean;
  /** The clause as the agent wrote it. */
  readonly text: string;
}

/** Numbers that a message gives as the result of a test run on the code as it stands. */
export interface QuotedCounts {
  readonly passed?: number;
  readonly failed?: number;
  readonly total?: number;
  /** The numbers speak of part of a run ("the 3 new tests pass"), so a larger run bears them out. */
  readonly partial: boolean;
  readonly text: string;
}

/** What an agent's final message asserts. */
export interface Reading {
  readonly claims: readonly Claim[];
  readonly counts: readonly QuotedCounts[];
  /** The checks that it reports as failing now. `checks` stands for a failure whose kind it does not name. */
  readonly failures: readonly ("checks" | Kind)[];
}
