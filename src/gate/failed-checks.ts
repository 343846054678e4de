import type { Check, DeclaredCheck } from "../evidence/checks/check.ts";
import { findChecks } from "../evidence/checks/find.ts";
import { clears } from "../evidence/checks/scope.ts";
import { readReceipts } from "../evidence/receipts/store.ts";
import type { Repository } from "../platform/repository.ts";
import { type Line, passedIn, type Run } from "../shell/line.ts";

const A_DAY = 86_400_000;

/** A check that failed here in the last day, has not passed since, and need not pass for this run to start. */
export function failureBefore(
  run: Run,
  line: Line,
  repository: Repository,
  declared: readonly DeclaredCheck[],
): Check | undefined {
  const receipts = readReceipts(repository).filter(({ root, at }) =>
    root === repository.root && at > Date.now() - A_DAY
  );
  const required = findChecks(line, declared).filter((found) => passedIn(run.after, found.run)).map(({ check }) =>
    check
  );
  return receipts.findLast(({ result, check }, i) => {
    const passes = receipts.slice(i + 1).filter((later) => later.result === "pass").map((later) => later.check);
    return result === "fail" && ![...passes, ...required].some((pass) => clears(pass, check));
  })?.check;
}
