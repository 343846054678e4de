import type { Outcome } from "../../src/evidence/checks/check.ts";
import type { Ending } from "../claude-shaped.ts";
import { objectOf, type Payload, textOf } from "../payload.ts";

// A result is flat text. dsh writes its markers last, with no line break after them, so a command cannot hide them.

/** The second form is the persistent shell's. */
const EXIT = /^\[(?:exit code:|Command finished with exit code) (-?\d+)\]$/;
const OTHER_ENDING =
  /^(\[(exit code|timed out|stopped|killed|sandbox|still running|Command |shell )|The persistent \w+ shell was reset)/;
const CUT = /^\[(output truncated|some output was dropped|result truncated)|<response clipped>|^\(Omitted \d+ bytes/m;
const STATUS = /\[status: (\w+)(?:, exit code: (\d+))?[^\]\n]{0,200}\]/;

export interface JobEnd {
  readonly job: string;
  readonly exit?: number;
  outcome(): Outcome;
}

function splitLastLine(text: string): [string, string] {
  const at = text.lastIndexOf("\n");
  return [text.slice(0, Math.max(0, at)), text.slice(at + 1)];
}

function outcomeOf(exit: number, body: string): Outcome {
  return { exit, output: body.replace(/^(\[stderr\]\n|\(no output\)$)/m, ""), cut: CUT.test(body) };
}

/** The job that a command became, by request or by outliving its timeout. */
export function jobStartedIn(text: string): string | undefined {
  const [, last] = splitLastLine(text);
  return (text.match(/^started background job (\S+)$/) ??
    last.match(/^\[still running after \d+ms; moved to background job (\S+)\]$/))?.[1];
}

export function endingOf(payload: Payload): Ending {
  const text = textOf(payload.tool_response) ?? "";
  const outcome = (): Outcome => ({ output: "" });
  const isError = text.startsWith("Error: ");
  if (payload.tool_name === "terminal_send") return { result: "unknown", outcome };
  if (!/^(bash|pwsh)$/i.test(String(payload.tool_name))) return { result: isError ? "failed" : "ok", outcome };
  if (jobStartedIn(text) || objectOf(payload.tool_input).run_in_background) return { result: "running", outcome };
  // The note on a result that was too large to show comes after the markers.
  const [body, last] = splitLastLine(text.replace(/\n\n\(Omitted \d+ bytes[^\n]{0,2000}$/, ""));
  const code = last.match(EXIT)?.[1];
  const wasStopped = /^\[(timed out|stopped|sandbox)/.test(splitLastLine(body)[1]);
  if (code !== undefined && !wasStopped) {
    const exit = Number(code);
    const read = (): Outcome => ({ ...outcomeOf(exit, body), cut: CUT.test(text) });
    return { result: exit === 0 ? "ok" : "failed", exit, outcome: read };
  }
  // Exit 0 has no marker. A command that printed nothing has "(no output)", so no text at all means it was cancelled.
  const isMarked = OTHER_ENDING.test(last || splitLastLine(body.trimEnd())[1]);
  if (isMarked || isError || text === "") return { result: "unknown", outcome };
  return { result: "ok", exit: 0, outcome: () => outcomeOf(0, text) };
}

/** A read gives only what the job printed since the last one. */
function jobEnd(job: string, status: string, output: string): JobEnd | undefined {
  const [, state, code] = status.match(STATUS) ?? [];
  if (!state || state === "running" || state === "stopping") return undefined;
  const exit = state === "completed" && code !== undefined ? Number(code) : undefined;
  return { job, exit, outcome: () => exit === undefined ? { output: "" } : { ...outcomeOf(exit, output), cut: true } };
}

export function jobInRead(payload: Payload): JobEnd | undefined {
  const [output, status] = splitLastLine(textOf(payload.tool_response) ?? "");
  const job = textOf(objectOf(payload.tool_input).job_id);
  return job && status.startsWith("[status: ") ? jobEnd(job, status, output) : undefined;
}

export function isJobNotice(prompt: string): boolean {
  return /^background job \S+ \(\w+: /.test(prompt);
}

/** A notice without the output tells the agent to read it, and the job counts then. */
export function jobInNotice(prompt: string): JobEnd | undefined {
  const [heading = "", rest = "", ...more] = prompt.split(") finished [status: ");
  const [, status, output = ""] = rest.match(/^([^\n\]]*\])\. (?:No new output\.|Output:\n([^]*))$/) ?? [];
  // A second status is another job's, or the command's own text.
  return status && more.length === 0 ? jobEnd(heading.split(" ")[2]!, `[status: ${status}`, output) : undefined;
}
