import { endWatch } from "../src/evidence/end-watch.ts";
import { record } from "../src/evidence/ledger.ts";
import { takeWatch } from "../src/evidence/watch.ts";
import { realPath } from "../src/platform/paths.ts";
import type { Answer, JobsEnded } from "./event.ts";

export async function jobsEnded({ session, agent, jobs }: Omit<JobsEnded, "type">): Promise<Answer> {
  const advice: (string | undefined)[] = [];
  for (const { call, exit, outcome, command, startedIn } of jobs) {
    const watch = takeWatch(session, call);
    const actor = { session, agent: watch ? watch.agent : agent };
    record(actor, { type: "job", call, exit });
    const line = watch?.command ?? command;
    if (!watch || !line) continue;
    advice.push(await endWatch(actor, { ...watch, folder: realPath(startedIn ?? watch.folder) }, line, outcome()));
  }
  return { context: advice.filter(Boolean).join("\n") || undefined };
}
