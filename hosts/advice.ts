import type { Answer, Event } from "../hooks/event.ts";
import { hold, release } from "./held.ts";

/** For a host that takes no context before a call: the gate's warning waits for the end of one. */
export function contextFor(session: string, { context }: Answer, type: Event["type"]): string | undefined {
  if (type === "before-tool") {
    hold(session, context, "warning");
    return undefined;
  }
  const warning = type === "after-tool" ? release(session, "warning") : undefined;
  return [warning, context].filter(Boolean).join("\n") || undefined;
}
