import { join } from "pathe";
import { replaceFile, stat } from "../../platform/files.ts";
import { cacheFolder } from "../../platform/paths.ts";
import { callersEnvironment, ownExecutable } from "../../platform/self.ts";

const DAY = 86_400_000;

/** Starts `tezgah rollback --prune` in the background, at most once a day. No hook waits for it. */
export function pruneWhenDue(): void {
  const stamp = join(cacheFolder(), "pruned");
  const last = stat(stamp)?.mtime?.getTime();
  if (last !== undefined && Math.abs(Date.now() - last) < DAY) return;
  replaceFile(stamp, "");
  const executable = ownExecutable();
  if (last === undefined || !executable) return;
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  const options = { args: ["rollback", "--prune"], cwd: cacheFolder(), clearEnv: true, env: callersEnvironment() };
  new Deno.Command(executable, { ...options, ...streams, detached: true }).spawn().unref();
}
