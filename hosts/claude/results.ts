import type { AfterTool, JobsEnded } from "../../hooks/event.ts";
import type { Outcome } from "../../src/evidence/checks/check.ts";
import { readTail } from "../../src/platform/stored.ts";
import { objectOf, type Payload, textOf } from "../payload.ts";

const MOST_OUTPUT = 4 * 2 ** 20;

type Ending = Pick<AfterTool, "result" | "exit" | "outcome">;

function outputIn(file: string | undefined, exit: number | undefined): Outcome {
  const { text, cut } = file ? readTail(file, MOST_OUTPUT) : { text: "", cut: true };
  return { exit, output: text, cut: cut || text === "" };
}

function inline(output: string, exit: number | undefined): Outcome {
  return { exit, output, cut: /^\.\.\. \[\d+ (lines|characters) truncated\] \.\.\.$/m.test(output) };
}

export function failureOf(payload: Payload): Ending {
  const error = textOf(payload.error) ?? "";
  const [heading = "", code] = (payload.is_interrupt ? undefined : error.match(/^Exit code (\d+)\n?/)) ?? [];
  const exit = code === undefined ? undefined : Number(code);
  // Without an exit code the command was cut off or never ran, so what it printed settles nothing.
  const outcome = (): Outcome => inline(exit === undefined ? "" : error.slice(heading.length), exit);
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
  const saved = textOf(response.persistedOutputPath);
  const output = [response.stdout, textOf(response.stderr)].filter(Boolean).join("\n");
  return { result: exit ? "failed" : "ok", exit, outcome: () => saved ? outputIn(saved, exit) : inline(output, exit) };
}

export function isNotification(prompt: string): boolean {
  return /^\s*(<system-reminder>[^<]*)?<task-notification>/.test(prompt);
}

/** The background commands whose end a prompt announces. Its exit code is in prose, after the agent's own words. */
export function jobsIn(prompt: string): JobsEnded["jobs"] {
  return prompt.split("<task-notification>").slice(1).flatMap((text) => {
    const field = (name: string): string | undefined => text.split(`<${name}>`)[1]?.split(`</${name}>`)[0];
    const [call, status] = [field("tool-use-id"), field("status")];
    const summary = field("summary") ?? "";
    if (!call || !status || summary.startsWith("Agent ")) return [];
    const code = summary.slice(summary.lastIndexOf('"')).match(/exit code (\d+)/)?.[1];
    const isConsistent = code !== undefined && (Number(code) === 0 ? status === "completed" : status !== "killed");
    const exit = isConsistent ? Number(code) : undefined;
    return { call, exit, outcome: () => exit === undefined ? { output: "" } : outputIn(field("output-file"), exit) };
  });
}
