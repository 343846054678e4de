import { gitList } from "./git.ts";

/** Settings that switch off every clean filter, which `git status` would run on a file that looks changed. */
export async function withoutFilters(folder: string): Promise<Record<string, string>> {
  const keys = await gitList(["config", "-z", "--name-only", "--get-regexp", "^filter\\."], { folder, accept: [1] });
  const names = new Set(keys.map((key) => key.slice(0, key.lastIndexOf("."))));
  const first = Number(Deno.env.get("GIT_CONFIG_COUNT") ?? 0);
  const blanked = [...names].flatMap((name) => [`${name}.clean`, `${name}.process`, `${name}.required`]);
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + blanked.length)],
    ...blanked.flatMap((key, i) => [[`GIT_CONFIG_KEY_${first + i}`, key], [`GIT_CONFIG_VALUE_${first + i}`, ""]]),
  ]);
}

/** One line of `git status`: the state of a path in the index and in the working tree, `?` and `!` included. */
export interface StatusEntry {
  readonly staged: string;
  readonly unstaged: string;
  /** Relative to the root. */
  readonly path: string;
}

export async function statusOf(folder: string, options: readonly string[] = []): Promise<StatusEntry[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty", "-unormal", ...options];
  const lines = await gitList(args, { folder, env: await withoutFilters(folder) });
  return lines.map((line) => ({ staged: line[0]!, unstaged: line[1]!, path: line.slice(3) }));
}
