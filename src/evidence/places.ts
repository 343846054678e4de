import { join } from "pathe";
import { cacheFolder, fileNameFor } from "../platform/paths.ts";
import type { Repository } from "../platform/repository.ts";

/** Holds what a repository's worktrees share: receipts and the content of trees. */
export function repositoryCache({ commonFolder }: Repository): string {
  return join(cacheFolder(), "repositories", fileNameFor(commonFolder));
}

export function receiptsFile(repository: Repository): string {
  return join(repositoryCache(repository), "receipts.jsonl");
}

export function worktreeCache(repository: Repository): string {
  return join(repositoryCache(repository), "worktrees", fileNameFor(repository.root));
}

/** Holds the state of a session's current turn and of its checks that are still running. */
export function sessionCache(session: string): string {
  return join(cacheFolder(), "sessions", fileNameFor(session));
}

export function ledgersFolder(): string {
  return join(cacheFolder(), "ledgers");
}

export function ledgerFile(session: string): string {
  return join(ledgersFolder(), `${fileNameFor(session)}.jsonl`);
}
