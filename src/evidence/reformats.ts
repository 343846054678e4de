import { join } from "pathe";
import { exists, readText } from "../platform/files.ts";
import { homeFolder } from "../platform/paths.ts";
import type { Repository } from "../platform/repository.ts";
import { appendRows, lastRows } from "../platform/stored.ts";
import { repositoryCache } from "./places.ts";
import type { Difference } from "./tree/diff.ts";

/** A commit hook turned one content of a file into another. */
interface Reformat {
  readonly before: string;
  readonly after: string;
}

function reformatsFile(repository: Repository): string {
  return join(repositoryCache(repository), "reformats.jsonl");
}

export function hasCommitHook({ commonFolder }: Repository): boolean {
  return exists(join(commonFolder, "hooks/pre-commit")) ||
    [join(commonFolder, "config"), join(homeFolder(), ".gitconfig")].some((file) =>
      /hookspath/i.test(readText(file) ?? "")
    );
}

export function recordReformats(repository: Repository, differences: readonly Difference[]): void {
  const rows = differences.flatMap(({ before, after }): Reformat[] =>
    before && after ? [{ before: before.id, after: after.id }] : []
  );
  if (rows.length > 0) appendRows(reformatsFile(repository), rows);
}

/** Tells the differences that commit hooks alone made, in one pass or several. */
export function reformatTest(repository: Repository): (difference: Difference) => boolean {
  const next = new Map(lastRows<Reformat>(reformatsFile(repository), 65_536).map((row) => [row.before, row.after]));
  return ({ before, after }) => {
    let id = before?.id;
    for (let pass = 0; pass < 4 && id !== undefined; pass++) if ((id = next.get(id)) && id === after?.id) return true;
    return false;
  };
}
