// Only Codex's transcript says how a call ended and where it ran. The format is internal, so nothing in it is a given.
import type { JobsEnded } from "../../hooks/event.ts";
import type { Outcome } from "../../src/evidence/checks/check.ts";
import { listOf, objectOf, type Payload, textOf } from "../payload.ts";
import { rowsAtEnd } from "../transcript.ts";

/** A call's line is nearly always among the last. One that ended long before it was polled is further back. */
const NEAR = 2 ** 15;
const FAR = 4 * 2 ** 20;

const CUT = /\.\.\. (command output truncated|\d+ bytes omitted)|…\d+ (tokens|chars) truncated…/;

function itemsIn(file: string | undefined, limit: number, mark: RegExp): Payload[] {
  const events = (file ? rowsAtEnd(file, limit, mark) : []).map(({ payload }) => objectOf(payload));
  return events.filter(({ type }) => type === "item_completed").map(({ item }) => objectOf(item));
}

/** What Codex noted of a call that has ended. Empty when there is no such line. */
export function findItem(file: string | undefined, call: string): Payload {
  const mark = new RegExp(`"${call.replace(/\W/g, ".")}"`);
  const within = (limit: number): Payload | undefined => itemsIn(file, limit, mark).findLast(({ id }) => id === call);
  return within(NEAR) ?? within(FAR) ?? {};
}

export function folderOf({ cwd }: Payload): string | undefined {
  const text = textOf(cwd);
  if (!text?.startsWith("file://")) return text;
  const { host, pathname } = new URL(text);
  return (host && `//${host}`) + decodeURIComponent(pathname).replace(/^\/(?=[A-Za-z]:)/, "");
}

/** The hook's own `tool_response` is no substitute: after a poll it has only the last piece, and nothing says so. */
export function outcomeOf(item: Payload): Outcome {
  const { exit_code: exit, status } = item;
  const isSettled = typeof exit === "number" && status === (exit === 0 ? "completed" : "failed");
  if (!isSettled) return { output: "" };
  const output = textOf(item.aggregated_output);
  return { exit, output: output ?? "", cut: output === undefined || CUT.test(output) };
}

/** The commands that have ended lately. No hook hears of one that the model left running and never polled. */
export function jobsIn(file: string | undefined): JobsEnded["jobs"] {
  return itemsIn(file, FAR / 4, /"CommandExecution"/).flatMap((item) => {
    const [call, command] = [textOf(item.id), textOf(listOf(item.command).at(-1))];
    if (item.type !== "CommandExecution" || !call || !command) return [];
    const outcome = outcomeOf(item);
    return { call, command, startedIn: folderOf(item), exit: outcome.exit, outcome: () => outcome };
  });
}
