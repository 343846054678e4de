import { join } from "pathe";
import type { JobsEnded } from "../../hooks/event.ts";
import type { Outcome } from "../../src/evidence/checks/check.ts";
import { readTail } from "../../src/platform/stored.ts";
import type { Ending } from "../claude-shaped.ts";
import { endJob } from "../jobs.ts";
import { type Payload, textOf } from "../payload.ts";
import { geminiFolder } from "./folder.ts";

const MOST_OUTPUT = 4 * 2 ** 20;
/** In a terminal, older lines scroll away and leave no mark. */
const SCROLLBACK = 50_000;

/** The lines that Gemini CLI puts after an output, last first. Only the first is always there. */
const TRAILERS = ["Process Group PGID", "Background PIDs", "Signal", "Exit Code"];

export const nothing = (): Outcome => ({ output: "" });

function unwrapped(response: Payload): string {
  const text = (textOf(response.llmContent) ?? "").replace(/^<untrusted_context[^>\n]*>\n/, "");
  // One that the command printed is escaped. Gemini CLI may add remarks after its own.
  return text.split("\n</untrusted_context>")[0]!.replaceAll("&lt;/untrusted_context&gt;", "</untrusted_context>");
}

/** The process that a call left running. A command's own output never comes first. */
export function backgroundPid(response: Payload): string | undefined {
  return unwrapped(response).match(/^Command (?:moved to background \(|is running in background\. )PID: (\d+)/)?.[1];
}

/** Takes the trailers off, but nothing within the first `known` characters. */
function split(text: string, known: number): { output: string; fields: ReadonlyMap<string, string> } {
  const fields = new Map<string, string>();
  let end = text.length;
  for (const name of TRAILERS) {
    const start = text.lastIndexOf("\n", end - 1);
    if (start < known || !text.startsWith(`\n${name}: `, start)) continue;
    fields.set(name, text.slice(start + name.length + 3, end));
    end = start;
  }
  return { output: text.slice(0, end), fields };
}

/** Exit 0 has no line of its own, so it is inferred only from a result that has Gemini CLI's whole shape. */
export function shellEnding(response: Payload): Ending {
  const unknown: Ending = { result: "unknown", outcome: nothing };
  if (response.error) return { result: "failed", outcome: nothing };
  const whole = unwrapped(response);
  if (!whole.startsWith("Output: ")) return unknown;
  const text = whole.slice("Output: ".length);
  // Outside a terminal and debug mode, the user is shown the bare output. That tells where the command's own text ends.
  const shown = text.startsWith("(empty)\n") || response.returnDisplay === whole ? "" : textOf(response.returnDisplay);
  // Otherwise it is a model's summary, which may have left the exit code out.
  if (shown && !text.startsWith(`${shown}\n`)) return unknown;
  const { output, fields } = split(text, shown?.length ?? 0);
  const exit = Number(fields.get("Exit Code") ?? 0);
  const hasStrayLines = Boolean(shown) && output !== shown;
  if (!fields.has("Process Group PGID") || fields.has("Signal") || hasStrayLines || Number.isNaN(exit)) return unknown;
  const outcome = (): Outcome => ({
    exit,
    output: output === "(empty)" ? "" : output,
    cut: output.includes("\n[GEMINI_CLI_WARNING: Output truncated") ||
      (shown === undefined && output.split("\n").length >= SCROLLBACK),
  });
  return { result: exit === 0 ? "ok" : "failed", exit, outcome };
}

/** The answer of `list_background_processes` is the only place where a background command's exit code is told. */
export function jobsIn(session: string, response: Payload): JobsEnded["jobs"] {
  return `\n${unwrapped(response)}`.split("\n- [PID ").flatMap((entry) => {
    const pid = entry.match(/^(\d+)\] EXITED: /)?.[1];
    const call = pid && endJob(session, pid);
    if (!call) return [];
    const code = entry.slice(entry.lastIndexOf("`")).match(/^` \(Exit Code: (\d+)\)$/)?.[1];
    if (code === undefined) return { call, outcome: nothing };
    const exit = Number(code);
    const outcome = (): Outcome => {
      const log = join(geminiFolder(), `tmp/background-processes/background-${pid}.log`);
      const { text, cut } = readTail(log, MOST_OUTPUT);
      return { exit, output: text, cut: cut || text === "" };
    };
    return { call, exit, outcome };
  });
}
