import { join } from "pathe";
import { writeAll } from "./files.ts";
import { cacheFolder } from "./paths.ts";
import { redact } from "./redact.ts";
import { appendRows, lastRows } from "./stored.ts";

/** Something that went wrong inside tezgah while the host's call went on. */
export interface Fault {
  readonly at: number;
  /** What tezgah was doing. */
  readonly during: string;
  readonly message: string;
}

function faultsFile(): string {
  return join(cacheFolder(), "faults.jsonl");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function recordFault(during: string, error: unknown): void {
  const message = redact(messageOf(error));
  try {
    appendRows(faultsFile(), [{ at: Date.now(), during, message } satisfies Fault]);
  } catch {
    // The cache itself is the fault, which `status` finds out by trying it.
    writeAll(Deno.stderr, `tezgah: ${during}: ${message}\n`);
  }
}

/** Runs one step of a hook, so that its failure is recorded and does not take the other steps with it. */
export async function attempt<T>(during: string, step: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await step();
  } catch (error) {
    recordFault(during, error);
    return undefined;
  }
}

export function faultsSince(time: number): Fault[] {
  return lastRows<Fault>(faultsFile(), 16_384).filter((fault) => fault.at >= time);
}
