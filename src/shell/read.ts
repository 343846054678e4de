import { parse } from "unbash";
import type { Context, Reading } from "./context.ts";
import { eitherWay, factsOf, type Flow, succeeds } from "./flow.ts";
import { launch, processEnd } from "./launch.ts";
import { Budget } from "./limits.ts";
import type { Line } from "./line.ts";
import { ShellState } from "./state.ts";
import { readNode, readScript } from "./walk.ts";

function read(size: number, folder: string, walk: (context: Context) => Flow): Line {
  const reading: Reading = {
    runs: [],
    budget: new Budget(size),
    written: new Map(),
    readSource(source, context, before) {
      reading.budget.spend(source.length);
      return readScript(parse(source), context, before);
    },
    readNode: (node, context, facts) => readNode(node, context, eitherWay(facts)),
  };
  const state = new ShellState(folder);
  const host = { type: "host" } as const;
  const streams = { stdin: host, stdout: host, stderr: host };
  const last = walk({
    reading,
    state,
    ...streams,
    redirects: [],
    wrappers: [],
    background: false,
    tested: false,
    depth: 0,
  });
  const { runs, syntaxError } = reading;
  const flow = syntaxError ? eitherWay(undefined) : processEnd(state, last, undefined);
  return { runs, ifZero: factsOf(flow.zero), ifNonZero: factsOf(flow.nonZero), syntaxError };
}

/** Reads a Bash command line that starts in `folder`. Nothing is run. Throws `ShellLimitError` past the limits. */
export function readLine(command: string, folder: string): Line {
  return read(command.length, folder, (context) => context.reading.readSource(command, context, succeeds(undefined)));
}

/** The same for a program that is started directly, without a shell. */
export function readWords(words: readonly string[], folder: string): Line {
  const size = words.reduce((sum, word) => sum + word.length, 0);
  return read(size, folder, (context) => launch(words, new Map(), context, undefined, eitherWay(undefined)));
}

export { powerShellAsBash } from "./powershell.ts";
