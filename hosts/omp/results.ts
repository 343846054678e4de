import type { AfterTool, JobsEnded } from "../../hooks/event.ts";
import type { Outcome } from "../../src/evidence/checks/check.ts";
import { stat } from "../../src/platform/files.ts";
import { readTail } from "../../src/platform/stored.ts";
import { textIn } from "../bridge/translate.ts";
import { endJob, startJob } from "../jobs.ts";
import { listOf, objectOf, type Payload, requiredText, textOf } from "../payload.ts";

const MOST_OUTPUT = 4 * 2 ** 20;
/** omp puts a summary in place of the output of tools that it knows, and saves the original. */
const SUMMARISED = /\[raw output: artifact:\/\/(\d+)\]\s*$/;
const SHORTENED = /\[…\d+\w+ elided…\]|\[raw output: artifact:|\[Showing |[Ff]ull output: artifact:/;

/** What the command printed, without the lines that omp adds after it. */
function printedIn(text: string): string {
  const end = text.lastIndexOf("\n\nWall time: ");
  return (end < 0 ? text : text.slice(0, end)).replace(/^\(no output\)$/, "");
}

function outcomeOf(exit: number | undefined, text: string, payload: Payload, meta: unknown): Outcome {
  if (exit === undefined) return { output: "" };
  const output = printedIn(text);
  const id = output.slice(-100).match(SUMMARISED)?.[1];
  const file = id && textOf(payload.file)?.replace(/\.jsonl$/, `/${id}.bash-original.log`);
  // A command could print that line itself, and so pass an earlier run's output off as its own.
  const saved = file && Date.now() - (stat(file)?.mtime?.getTime() ?? 0) < 1000
    ? readTail(file, MOST_OUTPUT)
    : undefined;
  if (saved) return { exit, output: saved.text, cut: saved.cut };
  return { exit, output, cut: objectOf(meta).truncation !== undefined || SHORTENED.test(text) };
}

export function endingOf(session: string, payload: Payload): Pick<AfterTool, "result" | "exit" | "outcome"> {
  const { async: job, exitCode, timedOut, meta, isError } = objectOf(payload.details);
  const { state, jobId } = objectOf(job);
  const unknown = (): Outcome => ({ output: "" });
  const hasFailed = payload.isError === true || isError === true;
  if (state === "running" || (payload.toolName === "hub" && objectOf(payload.input).op === "start" && !hasFailed)) {
    if (typeof jobId === "string") startJob(session, jobId, requiredText(payload, "toolCallId"));
    return { result: "running", outcome: unknown };
  }
  if (payload.toolName !== "bash") return { result: hasFailed ? "failed" : "ok", outcome: unknown };
  // `exitCode` is there only when it is not 0. An error without one was cut off, or never ran.
  const given = typeof exitCode === "number" ? exitCode : undefined;
  const exit = timedOut ? undefined : given ?? (payload.isError === false && !job ? 0 : undefined);
  const result = exit === undefined ? "unknown" : exit === 0 ? "ok" : "failed";
  return { result, exit, outcome: () => outcomeOf(exit, textIn(payload.content), payload, meta) };
}

/** Each job comes with omp's own word for how it ended, so its text only says which code a failure had. */
function endedJobs(session: string, payload: Payload, jobs: readonly Payload[]): JobsEnded["jobs"] {
  return jobs.flatMap(({ id, status, resultText, errorText, meta }) => {
    const call = typeof id === "string" && status !== "running" ? endJob(session, id) : undefined;
    if (!call) return [];
    const text = textOf(resultText ?? errorText) ?? "";
    const code = text.slice(-100).match(/\nCommand exited with code ([1-9]\d*)\s*$/)?.[1];
    const exit = status === "completed" ? 0 : status === "failed" && code ? Number(code) : undefined;
    return { call, exit, outcome: () => outcomeOf(exit, text, payload, meta) };
  });
}

/** The jobs that `hub` reports. omp then sends no notice of them. */
export function jobsOfHub(session: string, payload: Payload): JobsEnded["jobs"] {
  return endedJobs(session, payload, listOf(objectOf(payload.details).jobs).map(objectOf));
}

/** The jobs in an `async-result` message, which has their output but not their status. */
export function jobsOfNotice(session: string, payload: Payload): JobsEnded["jobs"] {
  const { content, details } = objectOf(payload.message);
  const notice = (textOf(content) ?? textIn(content)).replace(/\n<\/system-notice>\s*$/, "");
  const named = listOf(objectOf(details).jobs).map(objectOf);
  const sections = named.length > 1
    ? notice.split(/^── Job [^]*? ──\n/m).slice(1)
    : [notice.split("\n").slice(2).join("\n")];
  const jobs = named.map(({ jobId: id, meta }, i): Payload => {
    const status = listOf(payload.jobs).map(objectOf).find((job) => job.id === id)?.status;
    // With a section too many, a command printed a heading, and no output can be told from another's.
    return sections.length === named.length
      ? { id, status, meta, resultText: sections[i] }
      : { id, status, meta: { truncation: true } };
  });
  return endedJobs(session, payload, jobs);
}
