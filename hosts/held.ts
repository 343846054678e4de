import { recall, remember } from "./memory.ts";

// For text that a host would drop at the start of a session, and that can wait for the first prompt.

export function hold(session: string, text: string | undefined): void {
  if (text) remember(session, "held", text);
}

export function release(session: string): string | undefined {
  const text = recall<string | null>(session, "held") ?? undefined;
  if (text) remember(session, "held", null);
  return text;
}
