import type { Outcome } from "../../src/evidence/checks/check.ts";
import { readTail } from "../../src/platform/stored.ts";

const MOST_OUTPUT = 4 * 2 ** 20;

const EXITED = /^<(?:detached command with )?shellId: (.+) completed with exit code (-?\d+)>$/;
const STARTED = /^<command started in (?:detached )?background with shellId: (.+)>$/;
const STILL_RUNNING = /^<(?:detached )?command with shellId: (.+?) is still running\b.*>$/;
const STOPPED = /^<command with id: (.+) stopped>$/;
const SAVED = /^Output too large to read at once \([^)\n]*\)\. Saved to: (.*-copilot-tool-output-[\w-]+\.txt)\n/;

/** What a shell tool's result says about its shell. */
export interface Shell {
  readonly id: string;
  readonly isRunning: boolean;
  readonly exit?: number;
  outcome(): Outcome;
}

export const nothing = (): Outcome => ({ output: "" });

function outcomeOf(output: string, exit: number): Outcome {
  const file = output.match(SAVED)?.[1];
  if (!file) return { exit, output };
  const { text, cut } = readTail(file, MOST_OUTPUT);
  return { exit, output: text, cut: cut || text === "" };
}

/** Only the last line is Copilot CLI's own: a command can print the same words before it. */
export function shellIn(text: string): Shell | undefined {
  const start = text.lastIndexOf("\n") + 1;
  const last = text.slice(start, start + 2000);
  const [, id, code] = last.match(EXITED) ?? [];
  if (id !== undefined) {
    const exit = Number(code);
    const output = text.slice(last.startsWith("<detached") && text.startsWith("Output:\n") ? 8 : 0, start);
    return { id, isRunning: false, exit, outcome: () => outcomeOf(output, exit) };
  }
  const running = (last.match(STARTED) ?? last.match(STILL_RUNNING))?.[1];
  const named = running ?? last.match(STOPPED)?.[1];
  return named === undefined ? undefined : { id: named, isRunning: running !== undefined, outcome: nothing };
}
