import type { JobsEnded } from "../../hooks/event.ts";
import type { Outcome } from "../../src/evidence/checks/check.ts";
import { readTail } from "../../src/platform/stored.ts";
import type { Ending } from "../claude-shaped.ts";
import { objectOf, type Payload, textOf } from "../payload.ts";

const MOST_OUTPUT = 4 * 2 ** 20;
/** Room for the blank space that is taken off the ends of an output after it is cut. */
const TRIMMED = 100;

/** Claude Code's last line in the file of a background command. */
const CLOSING = /\n\[exited with code (\d+)\]\n$/;

function outputIn(file: string | undefined, exit: number): Outcome {
  const { text, cut } = file ? readTail(file, MOST_OUTPUT) : { text: "", cut: true };
  return { exit, output: text.replace(CLOSING, ""), cut: cut || text === "" };
}

/**
 * A failure's output is saved nowhere. Only its first 30,000 bytes are kept, and past 10,000 characters their middle
 * gives way to a mark. A user's lower limit on the first leaves no mark at all.
 */
function isShortened(output: string): boolean {
  const limit = Number(Deno.env.get("BASH_MAX_OUTPUT_LENGTH")) || Infinity;
  return /^\.\.\. \[\d+ (lines|characters) truncated\] \.\.\.$/m.test(output) ||
    new TextEncoder().encode(output).length >= limit - TRIMMED;
}

export function failureOf(payload: Payload): Ending {
  const error = textOf(payload.error) ?? "";
  const [heading = "", code] = (payload.is_interrupt ? undefined : error.match(/^Exit code (\d+)\n?/)) ?? [];
  const exit = code === undefined ? undefined : Number(code);
  // Without an exit code the command was cut off or never ran, so what it printed settles nothing.
  const output = exit === undefined ? "" : error.slice(heading.length);
  const outcome = (): Outcome => ({ exit, output, cut: isShortened(output) });
  return { result: payload.is_interrupt ? "unknown" : "failed", exit, outcome };
}

/** `PostToolUse` also reports a command that is still running, and exit code 1 from `grep`, `diff` or `test`. */
export function successOf(payload: Payload): Ending {
  const response = objectOf(payload.tool_response);
  const unknown = (): Outcome => ({ output: "" });
  const isLeftRunning = response.backgroundTaskId || response.timedOutAfterMs || payload.tool_name === "Monitor" ||
    objectOf(payload.tool_input).run_in_background;
  if (isLeftRunning) return { result: "running", outcome: unknown };
  if (payload.tool_name !== "Bash") return { result: "ok", outcome: unknown };
  if (response.interrupted || typeof response.stdout !== "string") return { result: "unknown", outcome: unknown };
  // Claude Code gives this reading even when the `grep` never ran, so the failure may be any step's.
  const exit = response.exitMeaning || response.returnCodeInterpretation ? 1 : 0;
  // With a saved copy, `stdout` is only the start, and nothing in it says so.
  const saved = textOf(response.persistedOutputPath);
  const stderr = textOf(response.stderr)?.replace(/\n?^Shell cwd was reset to .*$/m, "");
  const output = [response.stdout, stderr].filter(Boolean).join("\n");
  return { result: exit ? "failed" : "ok", exit, outcome: () => saved ? outputIn(saved, exit) : { exit, output } };
}

export function isNotification(prompt: string): boolean {
  return /^\s*(<system-reminder>[^<]*)?<task-notification>/.test(prompt);
}

/** The exit code is in prose, after the agent's own words in quotes. */
function exitOf(status: string, summary: string, file: string | undefined): number | undefined {
  if (status !== "completed" && status !== "failed") return undefined;
  const code = summary.slice(summary.lastIndexOf('"')).match(/\bexit (?:code )?(\d+)/)?.[1] ??
    // A Monitor that printed something ends with no code in its summary.
    (file ? readTail(file, 64).text.match(CLOSING)?.[1] : undefined);
  // "completed" can come with 1, as `PostToolUse` can.
  return code === undefined || (code === "0" && status === "failed") ? undefined : Number(code);
}

/** The background commands whose end a prompt announces, in the middle of a turn or after it. */
export function jobsIn(prompt: string): JobsEnded["jobs"] {
  return prompt.split("<task-notification>").slice(1).flatMap((text) => {
    const field = (name: string): string | undefined => text.split(`<${name}>`)[1]?.split(`</${name}>`)[0];
    const [call, status, file] = [field("tool-use-id"), field("status"), field("output-file")];
    const summary = field("summary") ?? "";
    if (!call || !status || summary.startsWith("Agent ")) return [];
    const exit = exitOf(status, summary, file);
    const outcome = (): Outcome => {
      if (exit === undefined) return { output: "" };
      const read = outputIn(file, exit);
      return summary.startsWith("Monitor ") ? { ...read, output: read.output.replace(/^\[stderr\] /gm, "") } : read;
    };
    return { call, exit, outcome };
  });
}

/** No hook hears of the end of a subagent's background command. Only its transcript has the notice. */
export function jobsOfSubagent(payload: Payload): JobsEnded["jobs"] {
  const file = textOf(payload.agent_transcript_path);
  // The first line may have lost its start to the limit, and the last may be half written.
  const { text, cut } = file ? readTail(file, MOST_OUTPUT) : { text: "", cut: false };
  return text.split("\n").slice(cut ? 1 : 0, -1).filter((line) => line.includes('"kind":"task-notification"'))
    .flatMap((line) => {
      const row = objectOf(JSON.parse(line));
      const [holder, notice] = row.attachment
        ? [objectOf(row.attachment), objectOf(row.attachment).prompt]
        : [row, objectOf(row.message).content];
      return objectOf(holder.origin).kind === "task-notification" ? jobsIn(textOf(notice) ?? "") : [];
    });
}
