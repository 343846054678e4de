import { deadlineSignal } from "./deadline.ts";
import { creating } from "./files.ts";

export class LockTimeout extends Error {}

function atDeadline(path: string): Promise<never> {
  return new Promise((_, reject) => {
    deadlineSignal()?.addEventListener("abort", () => reject(new LockTimeout(`"${path}" stayed locked too long`)));
  });
}

/** Runs `work` while no other process does. The system lifts the lock when its holder dies, so none goes stale. */
export async function withLock<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  const file = creating(path, () => Deno.openSync(path, { write: true, create: true, mode: 0o600 }));
  try {
    if (!file.tryLockSync(true)) await Promise.race([file.lock(true), atDeadline(path)]);
    return await work();
  } finally {
    file.close();
  }
}
