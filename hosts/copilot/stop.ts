import { dirname } from "pathe";
import type { JobsEnded, Stop } from "../../hooks/event.ts";
import { isFolder } from "../../src/platform/files.ts";
import { endJob } from "../jobs.ts";
import { objectOf, type Payload, textOf } from "../payload.ts";
import { rowsAtEnd } from "../transcript.ts";

const MOST_TRANSCRIPT = 4 * 2 ** 20;
const LONGEST_WAIT = 3000;
const POLL = 10;

const TOLD = /"(assistant\.message|user\.message|session\.task_complete|system\.notification)"/;

function timeOf({ timestamp }: Payload): number {
  return Date.parse(textOf(timestamp) ?? "");
}

/** Copilot CLI writes its transcript about a tenth of a second late. It is whole once it has the start of this hook. */
async function untilWritten(file: string, at: number): Promise<void> {
  const deadline = Math.min(at, Date.now()) + LONGEST_WAIT;
  const isWritten = (): boolean => rowsAtEnd(file, 16_384, /"hook\.start"/).some((row) => timeOf(row) >= at);
  while (Date.now() < deadline && isFolder(dirname(file)) && !isWritten()) {
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
}

/** Background commands that ended, and whose output the agent never asked for. */
function jobsIn(session: string, rows: readonly Payload[]): JobsEnded["jobs"] {
  return rows.flatMap((row) => {
    const { type, shellId, exitCode } = objectOf(objectOf(row.data).kind);
    const call = type === "shell_completed" && endJob(session, String(shellId), timeOf(row));
    const exit = typeof exitCode === "number" ? exitCode : undefined;
    return call ? { call, exit, outcome: () => ({ exit, output: "", cut: true }) } : [];
  });
}

/** What the transcript tells of a turn that ended at this time. */
export async function readStop(session: string, file: string, at: number): Promise<Pick<Stop, "message" | "jobs">> {
  await untilWritten(file, at);
  const rows = rowsAtEnd(file, MOST_TRANSCRIPT, TOLD);
  const last = rows.findLast(({ type, agentId }) => !agentId && type !== "system.notification");
  const { content, summary } = objectOf(last?.data);
  // After a prompt with no answer, an earlier turn's message must not be judged.
  const said = last?.type === "assistant.message" ? content : last?.type === "session.task_complete" ? summary : "";
  return { message: textOf(said) ?? "", jobs: jobsIn(session, rows) };
}
