import { join } from "pathe";
import { sessionCache } from "../src/evidence/places.ts";
import { readState, writeState } from "../src/platform/stored.ts";

// For a host that spreads one event over several payloads. Whatever is kept here must hold no secret.

export function remember(session: string, key: string, value: unknown): void {
  writeState(join(sessionCache(session), `${key}.json`), { value });
}

export function recall<T>(session: string, key: string): T | undefined {
  return readState<{ value: T }>(join(sessionCache(session), `${key}.json`))?.value;
}
