import { join } from "pathe";
import { creating, makePrivateFolder, stat } from "../../src/platform/files.ts";
import { cacheFolder } from "../../src/platform/paths.ts";

function succeeds(call: () => void): boolean {
  try {
    call();
    return true;
  } catch {
    // Sandboxes refuse with different errors, and each of them is the answer "no".
    return false;
  }
}

/** Only a write tells, since a sandbox leaves a folder's mode as it is. */
function canWriteCache(): boolean {
  const probe = join(cacheFolder(), "writable");
  return succeeds(() => creating(probe, () => Deno.writeTextFileSync(probe, "", { mode: 0o600 })));
}

/**
 * dsh runs hooks in the agent's sandbox, which may keep them out of the home folder. The cache then moves to a private
 * temporary folder. False when there is nowhere to write.
 */
export function findWritableCache(): boolean {
  if (canWriteCache()) return true;
  const folder = join(Deno.env.get("TMPDIR") || Deno.env.get("TEMP") || "/tmp", `tezgah-dsh-${Deno.uid() ?? "user"}`);
  const made = succeeds(() => makePrivateFolder(folder)) ? stat(folder, "keep") : undefined;
  const isPrivate = Deno.build.os === "windows" || (made?.uid === Deno.uid() && (made.mode! & 0o077) === 0);
  if (!made?.isDirectory || !isPrivate) return false;
  Deno.env.set("XDG_CACHE_HOME", folder);
  return canWriteCache();
}
