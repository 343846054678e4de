import { z } from "zod";
import type { Host } from "../setup/host.ts";

/** What a front hands to a command. */
export interface Surroundings {
  readonly folder: string;
  /** Their wiring brings parsers along that few commands need. */
  hosts(): Promise<readonly Host[]>;
  readonly commands: readonly Command[];
  /** A person is watching, so output can be shown as it comes. */
  readonly isLive: boolean;
  /** Shows progress. It never carries the result. */
  say(text: string): void;
  /** Asks a yes-or-no question. Absent without a terminal. */
  readonly confirm?: (question: string) => boolean;
}

/** The command was called wrongly. */
export class Misuse extends Error {}

/** One row of the command table. Fronts derive their arguments, help and output from it. */
export interface Command<Input extends z.ZodObject = z.ZodObject, Data = unknown> {
  readonly name: string;
  readonly summary: string;
  readonly example: string;
  /** Each field is a flag, unless `operands` names it. Its description is its help. */
  readonly input: Input;
  readonly operands?: readonly string[];
  /** Its last operand is another command, whose flags are not tezgah's. */
  readonly wraps?: boolean;
  run(input: z.output<Input>, around: Surroundings): Promise<Data>;
  print(data: Data, around: Surroundings): string;
  /** 0 unless this says otherwise. */
  exitCode?(data: Data): number;
}

export function defineCommand<Input extends z.ZodObject, Data>(command: Command<Input, Data>): Command<Input, Data> {
  return command;
}

export const yes: z.ZodOptional<z.ZodBoolean> = z.boolean().optional().describe("go ahead without asking");

export function confirmed(question: string, isGiven: boolean | undefined, { confirm }: Surroundings): boolean {
  if (!isGiven && !confirm) {
    throw new Error("There is no terminal to ask on, so nothing was changed. To go ahead, add --yes");
  }
  return isGiven || confirm!(question);
}
