import { join } from "pathe";
import { exists, makePrivateFolder, replaceFile } from "../../platform/files.ts";
import type { GitCall } from "../../platform/git.ts";
import type { Repository } from "../../platform/repository.ts";
import { repositoryCache } from "../places.ts";

const CONFIG = `[core]
	repositoryformatversion = 0
	sharedRepository = 0600
	looseCompression = 1
	untrackedCache = false
	splitIndex = false
[pack]
	compression = 1
[index]
	skipHash = true
[gc]
	auto = 0
`;

/** Outranks the project's .gitattributes, so that a tree holds the bytes on disk and no filter runs. */
const ATTRIBUTES = "* -text -eol -filter -ident -working-tree-encoding\n";

/** A git folder of tezgah's own, where the repository's trees are kept. */
export function storeOf(repository: Repository): string {
  return join(repositoryCache(repository), "store");
}

export function ensureStore(repository: Repository): void {
  const store = storeOf(repository);
  if (exists(join(store, "HEAD"))) return;
  for (const folder of ["objects/pack", "refs"]) makePrivateFolder(join(store, folder));
  replaceFile(join(store, "config"), CONFIG);
  replaceFile(join(store, "info/attributes"), ATTRIBUTES);
  replaceFile(join(store, "HEAD"), "ref: refs/heads/none\n");
}

/** A call on the store that sees the working tree and none of the user's git config. */
export function inStore(repository: Repository, index?: string, settings: Record<string, string> = {}): GitCall {
  const entries = Object.entries(settings);
  const env: Record<string, string> = {
    GIT_DIR: storeOf(repository),
    GIT_WORK_TREE: repository.root,
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_COUNT: String(entries.length),
    ...(index && { GIT_INDEX_FILE: index }),
  };
  entries.forEach(([key, value], i) =>
    Object.assign(env, { [`GIT_CONFIG_KEY_${i}`]: key, [`GIT_CONFIG_VALUE_${i}`]: value })
  );
  return { folder: repository.root, env };
}

/** Larger files are fingerprinted but not copied. */
export const LARGEST_COPY = 8 * 2 ** 20;

/** Git tells an edit from a clean file by the index's own time, so a copy has to keep it. */
export function copyIndex(from: string, to: string): void {
  const { mtime } = Deno.statSync(from);
  Deno.copyFileSync(from, to);
  Deno.chmodSync(to, 0o600);
  if (mtime) Deno.utimeSync(to, mtime, mtime);
}
