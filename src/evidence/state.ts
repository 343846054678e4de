import { readLine } from "../shell/read.ts";
import type { DeclaredCheck } from "./checks/check.ts";
import { findChecks } from "./checks/find.ts";
import type { ProjectCheck } from "./checks/project.ts";
import { clears } from "./checks/scope.ts";
import { openFailures, type Standing, type WeighedReceipt } from "./receipts/standing.ts";

/** How one of the project's checks stands on a tree. */
export interface CheckState extends ProjectCheck {
  readonly state: "passed" | "failing" | "stale" | "not run";
  /** The receipts that decide it. */
  readonly receipts: readonly WeighedReceipt[];
}

export function stateOf(wanted: ProjectCheck, { receipts }: Standing, declared: readonly DeclaredCheck[]): CheckState {
  const checks = findChecks(readLine(wanted.command, wanted.folder), declared).map(({ check }) => check);
  const failures = openFailures(receipts).filter((failure) =>
    checks.some((check) => clears(check, failure.check) && (failure.check.own || failure.check.runner === check.runner))
  );
  if (failures.length > 0) return { ...wanted, state: "failing", receipts: failures.slice(-1) };
  const passesAmong = (candidates: readonly WeighedReceipt[]): WeighedReceipt[] =>
    checks.flatMap((check) =>
      candidates.findLast((receipt) =>
        receipt.result === "pass" && receipt.check.runner === check.runner && clears(receipt.check, check) &&
        (!check.opaque || receipt.check.command === check.command)
      ) ?? []
    );
  for (const [state, candidates] of [["passed", receipts.filter(({ holds }) => holds)], ["stale", receipts]] as const) {
    const passes = passesAmong(candidates);
    if (checks.length > 0 && passes.length === checks.length) return { ...wanted, state, receipts: passes };
  }
  return { ...wanted, state: "not run", receipts: [] };
}
