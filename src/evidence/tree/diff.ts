import { git } from "../../platform/git.ts";
import type { Repository } from "../../platform/repository.ts";
import { inStore } from "./store.ts";

/** One file that differs between two trees. A side is absent where the file is. */
export interface Difference {
  /** Relative to the repository's root. */
  readonly path: string;
  readonly before?: Blob;
  readonly after?: Blob;
}

export interface Blob {
  readonly mode: string;
  readonly id: string;
}

const RECORD = /([\da-f]{40}) [\da-f]{40}\n|:(\d+) (\d+) ([\da-f]+) ([\da-f]+) \w+\0([^\0]*)\0/gy;

function blobOf(mode = "", id = ""): Blob | undefined {
  return Number(mode) === 0 ? undefined : { mode, id };
}

/** The Stop rule and the snapshot after it ask about the same pair. */
let last: { readonly tree: string; readonly differences: ReadonlyMap<string, Difference[]> } | undefined;

/** How each of the earlier trees differs from `tree`, in one git call. One that is no longer stored is left out. */
export async function diffTrees(
  repository: Repository,
  earlier: Iterable<string>,
  tree: string,
): Promise<ReadonlyMap<string, Difference[]>> {
  const wanted = [...new Set(earlier)].filter((from) => from !== tree);
  if (last?.tree === tree && wanted.every((from) => last!.differences.has(from))) return last.differences;
  const differences = new Map<string, Difference[]>([[tree, []]]);
  if (wanted.length === 0) return differences;
  const input = wanted.map((from) => `${from} ${tree}\n`).join("");
  const output = await git(["diff-tree", "--stdin", "-r", "-z", "--no-renames"], { ...inStore(repository), input });
  let current: Difference[] = [];
  for (const [, from, oldMode, newMode, oldId, newId, path = ""] of output.matchAll(RECORD)) {
    if (from) differences.set(from, current = []);
    else current.push({ path, before: blobOf(oldMode, oldId), after: blobOf(newMode, newId) });
  }
  last = { tree, differences };
  return differences;
}
