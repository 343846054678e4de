import { setDeadline } from "../src/platform/deadline.ts";
import { placeAt } from "../src/platform/place.ts";
import type { Answer, Event } from "./event.ts";

/** Well inside the time that hosts are told to allow a hook. */
const DEADLINE = 12_000;

/** Answers one event. Each handler is loaded only when it is needed. */
export async function handle(event: Event): Promise<Answer> {
  setDeadline(DEADLINE);
  const place = await placeAt(event.folder);
  if (!place.config.armed) return {};
  switch (event.type) {
    case "before-tool":
      return (await import("./before-tool.ts")).beforeTool(event, place);
    case "after-tool":
      return (await import("./after-tool.ts")).afterTool(event, place);
    case "prompt":
      return (await import("./prompt.ts")).prompt(event, place);
    case "stop":
      return (await import("./stop.ts")).stop(event, place);
    case "jobs-ended":
      return (await import("./jobs-ended.ts")).jobsEnded(event);
    case "session-start":
    case "subagent-start":
      return (await import("./start.ts")).start(event, place);
  }
}
