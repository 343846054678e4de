import { relative, resolve } from "pathe";
import { exists } from "../../platform/files.ts";
import { realPath } from "../../platform/paths.ts";
import { holdsSecret, redact } from "../../platform/redact.ts";
import type { Repository } from "../../platform/repository.ts";
import { appendRows, lastRows } from "../../platform/stored.ts";
import type { Check, Finding } from "../checks/check.ts";
import { receiptsFile } from "../places.ts";

/** A check that tezgah saw run, bound to the content that it ran on. */
export interface Receipt extends Finding {
  readonly id: string;
  readonly at: number;
  /** The working tree that it ran in. It counts in the repository's other worktrees too. */
  readonly root: string;
  /** Absent when git could not say. */
  readonly tree?: string;
  /** `tezgah` when `tezgah check` or `verify` ran the command, `hook` when a host reported it. */
  readonly by: "tezgah" | "hook";
}

/** About 300 receipts: as far back as hooks look. */
const RECENT_BYTES = 131_072;

function withPaths(check: Check, convert: (path: string) => string): Check {
  return {
    ...check,
    folder: convert(check.folder),
    packages: check.packages.map(convert),
    paths: check.paths.map(convert),
  };
}

/** The value of `--token X` may have been read as a path or a filter, where nothing marks it as a secret. */
function withoutSecrets(check: Check): Check {
  const command = redact(check.command);
  const again = check.again && { ...check.again, command: redact(check.again.command) };
  if (!holdsSecret(check.command)) return { ...check, command, again, filter: check.filter && redact(check.filter) };
  const paths = check.paths.filter(exists);
  const isNarrowed = check.filter !== undefined || paths.length < check.paths.length;
  // With no path left, a lint would seem to speak for the whole package.
  const packages = check.kind !== "test" && paths.length === 0 && check.paths.length > 0 ? [] : check.packages;
  return { ...check, command, again, paths, packages, filter: isNarrowed ? command : undefined };
}

/** Paths are stored relative to the root, so that a receipt reads the same from any worktree. */
export function storeReceipts(
  repository: Repository,
  entries: readonly Omit<Receipt, "id" | "at" | "root">[],
): Receipt[] {
  const { root } = repository;
  const receipts = entries.map((entry): Receipt => {
    const check = withoutSecrets(withPaths(entry.check, realPath));
    const reason = entry.reason && redact(entry.reason);
    return { id: crypto.randomUUID().slice(0, 8), at: Date.now(), root, ...entry, check, reason };
  });
  const rows = receipts.map((receipt) => ({
    ...receipt,
    check: withPaths(receipt.check, (path) => relative(root, path)),
  }));
  if (rows.length > 0) appendRows(receiptsFile(repository), rows);
  return receipts;
}

/** Oldest first, with their paths placed in this working tree. */
export function readReceipts(repository: Repository, bytes = RECENT_BYTES): Receipt[] {
  const place = (path: string): string => path === "" ? repository.root : resolve(repository.root, path);
  return lastRows<Receipt>(receiptsFile(repository), bytes).map((row) => ({
    ...row,
    check: withPaths(row.check, place),
  }));
}
