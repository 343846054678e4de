import { join } from "pathe";
import { replaceFile, stat } from "../../platform/files.ts";
import { cacheFolder } from "../../platform/paths.ts";
import { startInBackground } from "../../platform/self.ts";

const DAY = 86_400_000;

/** Starts `tezgah rollback --prune` in the background, at most once a day. No hook waits for it. */
export function pruneWhenDue(): void {
  const stamp = join(cacheFolder(), "pruned");
  const last = stat(stamp)?.mtime?.getTime();
  if (last !== undefined && Math.abs(Date.now() - last) < DAY) return;
  replaceFile(stamp, "");
  if (last !== undefined) startInBackground(["rollback", "--prune"], cacheFolder());
}
