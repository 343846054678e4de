import type { Answer, Event } from "../hooks/event.ts";
import { recall, remember } from "./memory.ts";

/** For a host that takes no context before a call: the gate's warning waits for the end of one. */
export function contextFor(session: string, { context }: Answer, type: Event["type"]): string | undefined {
  if (type === "before-tool") {
    if (context) remember(session, "warning", context);
    return undefined;
  }
  const warning = type === "after-tool" ? recall<string>(session, "warning") : undefined;
  if (warning) remember(session, "warning", undefined);
  return [warning, context].filter(Boolean).join("\n") || undefined;
}
