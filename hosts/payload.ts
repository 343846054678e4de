/** A JSON object from a host. Hooks check the few fields they use by hand, since loading zod would cost each 9 ms. */
export type Payload = Readonly<Record<string, unknown>>;

export class PayloadError extends Error {}

export function objectOf(value: unknown): Payload {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value as Payload : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function requiredText(payload: Payload, key: string): string {
  const value = payload[key];
  if (typeof value !== "string") throw new PayloadError(`The payload has no "${key}"`);
  return value;
}
