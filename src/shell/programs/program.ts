import type { Run } from "../line.ts";
import type { Arguments, Syntax } from "../options.ts";
import type { Effects } from "../touch.ts";

/** One row of the table of programs: how it reads its arguments, and what it then does to files. */
export interface Program extends Syntax {
  /** Separated by spaces. */
  readonly names: string;
  effects(parsed: Arguments, run: Run): Effects;
}
