import { join } from "pathe";
import { stampOf, stat } from "../../platform/files.ts";
import { git, type GitCall } from "../../platform/git.ts";
import { hashOf } from "../../platform/paths.ts";
import { isSecretFile } from "../../platform/secret-files.ts";
import { LARGEST_COPY } from "./store.ts";

/** Reading a larger file could outlast a hook, so its size and times stand for its content. */
const LARGEST_HASH = 64 * 2 ** 20;

/** From this many files on, one pack is quicker and smaller than a loose object each. */
const FEWEST_FOR_A_PACK = 100;

/** An id for content that is not read. Nothing is stored under it. */
export function standIn(path: string, stamp: string): string {
  return `100644 ${hashOf(stamp).padEnd(40, "0")}\t${path}`;
}

export function hugeStamp(root: string, path: string): string | undefined {
  const file = join(root, path);
  return (stat(file, "keep")?.size ?? 0) > LARGEST_HASH ? stampOf(file) : undefined;
}

async function updateIndex(args: string[], lines: readonly string[], store: GitCall): Promise<void> {
  if (lines.length > 0) await git(args, { ...store, input: `${lines.join("\0")}\0` });
}

export function setEntries(entries: readonly string[], store: GitCall): Promise<void> {
  return updateIndex(["update-index", "--add", "--replace", "-z", "--index-info"], entries, store);
}

export function dropEntries(paths: readonly string[], store: GitCall): Promise<void> {
  return updateIndex(["update-index", "--force-remove", "-z", "--stdin"], paths, store);
}

/** Puts files into the private index as they are now, and notes the stamps of those too large to read. */
export async function addFiles(paths: readonly string[], store: GitCall, huge: Record<string, string>): Promise<void> {
  const copied: string[] = [];
  const fingerprinted: string[] = [];
  const unread: string[] = [];
  const undecodable: string[] = [];
  for (const path of paths) {
    const info = stat(join(store.folder, path), "keep");
    delete huge[path];
    if (!info && path.includes("\uFFFD")) undecodable.push(path.replace(/[*?[\\]/g, "\\$&").replace(/\uFFFD+/g, "*"));
    else if (info?.isDirectory) continue;
    else if (info && info.size > LARGEST_HASH) {
      unread.push(standIn(path, huge[path] = hugeStamp(store.folder, path) ?? ""));
    } else if (info && (info.size > LARGEST_COPY || isSecretFile(path))) fingerprinted.push(path);
    else copied.push(path);
  }
  const add = ["update-index", "--add", "--remove", "--replace", "-z"];
  const packed = copied.length >= FEWEST_FOR_A_PACK ? ["-c", "core.bigFileThreshold=1"] : [];
  await updateIndex([...packed, ...add, "--stdin"], copied, store);
  await updateIndex([...add, "--info-only", "--stdin"], fingerprinted, store);
  await setEntries(unread, store);
  // A name that is not UTF-8 can only be handed back to git as a pattern.
  const patterns = undecodable.map((pattern) => `:(glob)${pattern}`);
  await updateIndex(["add", "-A", "-f", "--pathspec-file-nul", "--pathspec-from-file=-"], patterns, store);
}
