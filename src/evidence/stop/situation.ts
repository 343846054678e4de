import type { Kind } from "../checks/check.ts";
import type { ProjectCheck } from "../checks/project.ts";
import type { Reading } from "../claims/reading.ts";
import type { WeighedReceipt } from "../receipts/standing.ts";

export interface TurnReceipt extends WeighedReceipt {
  /** The agent ran it in this turn, in this working tree. */
  readonly inTurn: boolean;
  /** Code has changed since, but none of it by the agent. */
  readonly changedByOthers: boolean;
}

/** One working tree that the turn reached. */
export interface Scene {
  readonly root: string;
  /** Oldest first. */
  readonly receipts: readonly TurnReceipt[];
  /** The code files that the agent changed, as absolute paths. */
  readonly code: readonly string[];
  readonly changedProse: boolean;
  /** The project's checks that would speak for one file, and all of them. */
  checksFor(path: string): readonly ProjectCheck[];
  projectChecks(): readonly ProjectCheck[];
}

/** All that the Stop rule decides from. */
export interface Situation {
  readonly reading: Reading;
  readonly scenes: readonly Scene[];
  /** The kinds of check that passed in this turn outside any repository. */
  readonly passedElsewhere: readonly Kind[];
}
