import { join } from "pathe";
import { listFolder, stat } from "../../platform/files.ts";
import { git, gitInBackground, gitList } from "../../platform/git.ts";
import type { Repository } from "../../platform/repository.ts";
import { isSecretFile } from "../../platform/secret-files.ts";
import { isOwnFile } from "./ignores.ts";
import { copyIndex, inStore, LARGEST_COPY, storeOf } from "./store.ts";

/** About a thousand files. Below that, hashing them all is quick enough. */
const SMALLEST_INDEX = 80_000;

const ENTRY = /(\d+) ([\da-f]+) \d\t([^\0]*)\0(?:.*\n){4} *size: (\d+)\s+flags: ([\da-f]+)\n/gy;
const CONFLICTED_ASSUMED_OR_INTENDED = 0x2000b000;
const SKIP_WORKTREE = 0x40000000;

/**
 * Starts the private index from the user's, since hashing 50,000 files takes ten seconds. An entry is kept only if
 * its blob is committed and has the size of the file, which rules out line-ending conversion and filters such as
 * LFS. The scan that follows finds the others, and the blobs are copied in the background.
 */
export async function seedIndex(repository: Repository, index: string): Promise<void> {
  const { root, gitFolder } = repository;
  const source = join(gitFolder, "index");
  const isSplit = listFolder(gitFolder).some(({ name }) => name.startsWith("sharedindex."));
  if (isSplit || (stat(source)?.size ?? 0) < SMALLEST_INDEX) return;
  const head = (await git(["rev-parse", "-q", "--verify", "HEAD"], { folder: root, accept: [1] })).trim();
  if (head.length !== 40) return;

  copyIndex(source, index);
  const listing = await git(["ls-files", "-z", "--stage", "--debug"], { folder: root, env: { GIT_INDEX_FILE: index } });
  const entries = [...listing.matchAll(ENTRY)];
  const isWhole = entries.reduce((length, [text]) => length + text.length, 0) === listing.length;
  // In a sparse checkout, asking for the size of a blob could fetch it.
  if (!isWhole || listing.includes("\uFFFD") || entries.some((entry) => parseInt(entry[5]!, 16) & SKIP_WORKTREE)) {
    return Deno.removeSync(index);
  }
  const committed = new Set(
    (await gitList(["ls-tree", "-r", "-l", "-z", head], { folder: root }))
      .map((line) => line.slice(0, line.indexOf("\t")).split(/ +/).slice(2).join()),
  );
  const unsafe: string[] = [];
  const blobs: string[] = [];
  for (const [, , blob, path = "", size, flags = ""] of entries) {
    const isSame = committed.has(`${blob},${size}`) && !(parseInt(flags, 16) & CONFLICTED_ASSUMED_OR_INTENDED);
    if (!isSame || isOwnFile(path) || Number(size) > LARGEST_COPY) unsafe.push(`${path}\0`);
    else if (!isSecretFile(path)) blobs.push(`${blob}\n`);
  }
  await git(["update-index", "--force-remove", "-z", "--stdin"], {
    ...inStore(repository, index),
    input: unsafe.join(""),
  });
  // With the store as an alternate, `--local` leaves out what another worktree has copied already.
  const objects = join(storeOf(repository), "objects");
  await gitInBackground(
    [
      "-c",
      "core.sharedRepository=0600",
      "pack-objects",
      "-q",
      "--local",
      "--non-empty",
      "--window=0",
      `${objects}/pack/pack`,
    ],
    {
      folder: root,
      env: { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) },
      input: blobs.join(""),
    },
  );
}
