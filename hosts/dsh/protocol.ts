import { resolve } from "pathe";
import type { AfterTool, Answer, Event, Prompt, Stop } from "../../hooks/event.ts";
import { ledgerFile } from "../../src/evidence/places.ts";
import { attempt } from "../../src/platform/faults.ts";
import { exists } from "../../src/platform/files.ts";
import { placeAt } from "../../src/platform/place.ts";
import { contextFor } from "../advice.ts";
import { type Dialect, readShaped, writeShaped } from "../claude-shaped.ts";
import { endJob, startJob } from "../jobs.ts";
import { recall, remember } from "../memory.ts";
import { objectOf, type Payload, textOf } from "../payload.ts";
import type { Protocol } from "../protocol.ts";
import { endingOf, isJobNotice, type JobEnd, jobInNotice, jobInRead, jobStartedIn } from "./results.ts";
import { findWritableCache } from "./sandbox.ts";
import { actionOf } from "./tools.ts";

const DIALECT: Dialect = { host: "dsh", actionOf, endingOf };

function jobEnded({ host, session, folder }: Event, end: JobEnd | undefined): Event | undefined {
  const call = end && endJob(session, end.job);
  return call ? { host, session, folder, type: "jobs-ended", jobs: [{ ...end, call }] } : undefined;
}

function afterTool(event: AfterTool, payload: Payload): Event | undefined {
  const text = textOf(payload.tool_response) ?? "";
  if (payload.tool_name === "job_output") return jobEnded(event, jobInRead(payload));
  const job = event.result === "running" ? jobStartedIn(text) : undefined;
  if (job) startJob(event.session, job, event.call);
  return event;
}

/** Whatever a plugin tells the model in the middle of a turn comes as a prompt too, and must not start a new turn. */
function prompt(event: Prompt): Event | undefined {
  if (isJobNotice(event.text)) return jobEnded(event, jobInNotice(event.text));
  if (recall(event.session, "in-turn")) return undefined;
  remember(event.session, "in-turn", true);
  // dsh does not wait for `SessionStart`, but it does for this event.
  return { ...event, opensSession: !recall(event.session, "briefed") };
}

async function stop(event: Stop): Promise<Event | undefined> {
  // dsh has no cap of its own. Where its sandbox lets nothing last between hooks, a refusal would repeat for ever.
  if (!exists(ledgerFile(event.session))) return undefined;
  remember(event.session, "in-turn", false);
  const logged = async (): Promise<string> => (await import("./session-log.ts")).finalText(event.session);
  return { ...event, message: event.message || (await attempt("reading dsh's session log", logged) ?? "") };
}

async function read(payload: Payload, given?: string): Promise<Event | undefined> {
  const event = readShaped(DIALECT, payload, given);
  // A subagent is a session of its own, with its own prompt and stop.
  if (!event || payload.agent_id) return undefined;
  const canWrite = findWritableCache();
  if (event.type === "before-tool" || event.type === "after-tool") {
    const workdir = event.action.type === "shell" ? textOf(objectOf(payload.tool_input).workdir) : undefined;
    const placed = { ...event, folder: resolve(event.folder, workdir ?? ".") };
    return placed.type === "after-tool" ? afterTool(placed, payload) : placed;
  }
  if (!(await placeAt(event.folder)).config.armed) return undefined;
  if (event.type === "stop") return stop(event);
  if (event.type === "prompt") return canWrite ? prompt(event) : { ...event, type: "session-start", source: "startup" };
  const isRepeat = event.type === "session-start" && /^(startup|resume)$/.test(event.source) &&
    recall(event.session, "briefed");
  return isRepeat ? undefined : event;
}

/** dsh shows the user nothing from a hook, and logs a warning about `systemMessage`. */
function write(answer: Answer, type: Event["type"], payload: Payload): object | undefined {
  const session = textOf(payload.session_id) ?? "unknown";
  const { refusal, ask } = answer;
  const isBriefing = answer.context && (type === "prompt" || type === "session-start");
  if (isBriefing && findWritableCache()) remember(session, "briefed", true);
  if (type === "stop" && refusal) remember(session, "in-turn", true);
  return writeShaped({ refusal, ask, context: contextFor(session, answer, type) }, type, payload);
}

export const dsh: Protocol = { read, write };
