import type { Repository } from "../../platform/repository.ts";
import { codeAmong, readArtefacts } from "../artefacts.ts";
import { clears } from "../checks/scope.ts";
import { reformatTest } from "../reformats.ts";
import { type Difference, diffTrees } from "../tree/diff.ts";
import { readReceipts, type Receipt } from "./store.ts";

/** Receipts on older trees than this many still hold on the very same tree, but not across a prose edit. */
const MOST_TREES_COMPARED = 24;

export interface WeighedReceipt extends Receipt {
  /** The code is the same as when the check ran. */
  readonly holds: boolean;
  /** The code files that differ since, relative to the root. Undefined when that was not worked out. */
  readonly changed?: readonly string[];
}

/** A repository's receipts, weighed against one tree. */
export interface Standing {
  readonly repository: Repository;
  readonly tree: string;
  /** Oldest first. */
  readonly receipts: readonly WeighedReceipt[];
  /** All that differs from the baseline, and the code among it. Undefined without a baseline. */
  readonly sinceBaseline?: { readonly all: readonly Difference[]; readonly code: readonly Difference[] };
}

export async function standingOf(
  repository: Repository,
  tree: string,
  options: { readonly baseline?: string; readonly receipts?: readonly Receipt[] } = {},
): Promise<Standing> {
  const { baseline, receipts = readReceipts(repository) } = options;
  const trees = [...new Set(receipts.toReversed().flatMap((receipt) => receipt.tree ?? []))];
  const differences = await diffTrees(repository, [baseline ?? tree, ...trees.slice(0, MOST_TREES_COMPARED)], tree);
  const artefacts = differences.size > 1 ? readArtefacts(repository) : new Map<string, string>();
  const isReformat = reformatTest(repository);
  const code = new Map(
    [...differences].map(([from, all]) => [from, codeAmong(all, artefacts).filter((each) => !isReformat(each))]),
  );
  const paths = new Map([...code].map(([from, changes]) => [from, changes.map(({ path }) => path)]));
  const all = baseline ? differences.get(baseline) : undefined;
  return {
    repository,
    tree,
    receipts: receipts.map((receipt) => {
      const changed = receipt.tree === undefined ? undefined : paths.get(receipt.tree);
      return { ...receipt, holds: changed?.length === 0, changed };
    }),
    sinceBaseline: all && { all, code: code.get(baseline!) ?? [] },
  };
}

export function isFailure(receipt: Receipt): boolean {
  return receipt.result === "fail" || receipt.suspect === true;
}

/** The failures on this tree that no later pass on it has cleared. `receipts` are oldest first. */
export function openFailures<T extends WeighedReceipt>(receipts: readonly T[]): T[] {
  const held = receipts.filter((receipt) => receipt.holds);
  return held.filter((failure, i) => {
    if (!isFailure(failure)) return false;
    // A check that is only suspected is also cleared by having passed on this code before.
    const others = failure.suspect ? held : held.slice(i + 1);
    return !others.some((other) => other.result === "pass" && clears(other.check, failure.check));
  });
}

/** The newest of each distinct check. */
export function newestOfEach<T extends Receipt>(receipts: readonly T[]): T[] {
  const key = ({ check }: Receipt): string => [check.command, check.kind, check.runner, check.folder].join("\0");
  return [...new Map(receipts.map((receipt) => [key(receipt), receipt])).values()];
}

export type Proof = "failing" | "proven" | "stale" | "unproven";

export function proofOf({ receipts }: Standing): Proof {
  if (openFailures(receipts).length > 0) return "failing";
  const passes = receipts.filter(({ result }) => result === "pass");
  return passes.some(({ holds }) => holds) ? "proven" : passes.length > 0 ? "stale" : "unproven";
}
