import { fileNameFor } from "../src/platform/paths.ts";
import { recall, remember } from "./memory.ts";

// For a host that gives no call id, and tells the end of a background command under a name of its own, such as a pid.

interface Job {
  readonly call: string;
  /** The host may use a name again, so an end that it told before this time is another command's. */
  readonly at: number;
}

const jobKey = (name: string): string => `job-${fileNameFor(name)}`;
const callKey = (call: string): string => `call-${fileNameFor(call)}`;

function forget(session: string, key: string): void {
  if (recall(session, key)) remember(session, key, null);
}

export function startJob(session: string, name: string, call: string, at = 0): void {
  remember(session, jobKey(name), { call, at } satisfies Job);
  remember(session, callKey(call), name);
}

/** A command that starts again has the same id. The end of its earlier run must not prove the later one's tree. */
export function restartCall(session: string, call: string): void {
  forget(session, callKey(call));
}

/** The call that started a job. It is given once. */
export function endJob(session: string, name: string, at = Infinity): string | undefined {
  const job = recall<Job | null>(session, jobKey(name));
  if (!job || at < job.at) return undefined;
  forget(session, jobKey(name));
  return recall(session, callKey(job.call)) === name ? job.call : undefined;
}
