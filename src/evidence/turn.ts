import { join } from "pathe";
import { attempt } from "../platform/faults.ts";
import { readText, replaceFile, stat } from "../platform/files.ts";
import { fileNameFor } from "../platform/paths.ts";
import type { Repository } from "../platform/repository.ts";
import { appendRows, FORMAT, parseRows } from "../platform/stored.ts";
import type { Actor } from "./ledger.ts";
import { ledgerFile, sessionCache } from "./places.ts";

/** From a person's prompt to the next one; for a subagent, from its start. */
export interface Turn {
  readonly at: number;
  /** Where its rows start in the ledger. */
  readonly offset: number;
  /** For each working tree that it reached, the tree before its first change. Undefined where git failed. */
  readonly baselines: ReadonlyMap<string, string | undefined>;
  readonly refusals: number;
}

/** Rows rather than one state, so that parallel hooks add to it without a lock. */
type TurnRow =
  | { readonly type: "start"; readonly at: number; readonly offset: number }
  | { readonly type: "baseline"; readonly root: string; readonly tree?: string }
  | { readonly type: "refusal" };

function turnFile({ session, agent }: Actor): string {
  return join(sessionCache(session), `${agent ? fileNameFor(agent) : "main"}.turn`);
}

export function startTurn(actor: Actor): void {
  const start: TurnRow = { type: "start", at: Date.now(), offset: stat(ledgerFile(actor.session))?.size ?? 0 };
  replaceFile(turnFile(actor), `${JSON.stringify({ v: FORMAT, ...start })}\n`);
}

export function readTurn(actor: Actor): Turn {
  const rows = parseRows<TurnRow>(readText(turnFile(actor)) ?? "");
  const start = rows.find((row) => row.type === "start");
  return {
    at: start?.at ?? 0,
    offset: start?.offset ?? 0,
    // The first row for a root wins: a later one may already include a parallel call's change.
    baselines: new Map(rows.toReversed().flatMap((row) => row.type === "baseline" ? [[row.root, row.tree]] : [])),
    refusals: rows.filter((row) => row.type === "refusal").length,
  };
}

export function countRefusal(actor: Actor): void {
  appendRows(turnFile(actor), [{ type: "refusal" } satisfies TurnRow]);
}

export function currentTree(repository: Repository): Promise<string | undefined> {
  return attempt("taking the tree", async () => (await import("./tree/take.ts")).takeTree(repository));
}

/** Notes the tree of a repository that the turn is about to change, the first time it does. */
export async function ensureBaseline(actor: Actor, repository: Repository, known?: string): Promise<void> {
  const { root, gitFolder, commonFolder } = repository;
  // The main agent answers for its subagents' changes, except in a worktree of their own.
  const actors = actor.agent && gitFolder === commonFolder ? [actor, { session: actor.session }] : [actor];
  const lacking = actors.filter((each) => !readTurn(each).baselines.has(root));
  if (lacking.length === 0) return;
  const tree = known ?? await currentTree(repository);
  for (const each of lacking) appendRows(turnFile(each), [{ type: "baseline", root, tree } satisfies TurnRow]);
}
