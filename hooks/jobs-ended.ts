import { endWatch } from "../src/evidence/end-watch.ts";
import { record } from "../src/evidence/ledger.ts";
import { takeWatch } from "../src/evidence/watch.ts";
import type { Answer, JobsEnded } from "./event.ts";

export async function jobsEnded({ session, agent, jobs }: Omit<JobsEnded, "type">): Promise<Answer> {
  const advice: (string | undefined)[] = [];
  for (const { call, exit, outcome } of jobs) {
    const watch = takeWatch(session, call);
    const actor = { session, agent: watch ? watch.agent : agent };
    record(actor, { type: "job", call, exit });
    if (watch?.command) advice.push(await endWatch(actor, watch, watch.command, outcome()));
  }
  return { context: advice.filter(Boolean).join("\n") || undefined };
}
