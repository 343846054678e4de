import { relative } from "pathe";
import { oneLine, plural, someOf } from "../../platform/phrases.ts";
import { redact } from "../../platform/redact.ts";
import { ownCommand } from "../../platform/self.ts";
import { isFiltered } from "../checks/check.ts";
import { covers } from "../checks/scope.ts";
import { describeCommand, describeCounts, howToRun } from "../receipts/describe.ts";
import { newestOfEach, openFailures } from "../receipts/standing.ts";
import type { Objection } from "./rule.ts";
import type { Scene, TurnReceipt } from "./situation.ts";

function quote(text: string): string {
  return `"${oneLine(redact(text), 100)}"`;
}

function withCounts(receipt: TurnReceipt, folder: string): string {
  return describeCommand(receipt.check, folder) + (receipt.counts ? ` (${describeCounts(receipt.counts)})` : "");
}

function shortfall(objection: Objection & { class: "unproven" | "stale" }, folder: string): string {
  const { claim, receipt, paths } = objection;
  const files = someOf(paths.map((path) => relative(folder, path)));
  const wanted = claim.about === "work" || claim.about === "checks" ? "check" : `${claim.about} check`;
  const nothing = `no ${wanted} has passed on ${files ? `the changes to ${files}` : "the code as it is now"}`;
  if (!receipt) return nothing;
  const command = describeCommand(receipt.check, folder);
  if (objection.class === "stale") return `${someOf(receipt.changed ?? [])} changed after ${command} passed`;
  if (receipt.result === "unknown") return `the result of ${command} is unknown: ${receipt.reason}`;
  if (claim.all && receipt.check.kind === "test" && isFiltered(receipt.check)) return `${command} ran only some tests`;
  return `${nothing}; ${command} does not speak for that`;
}

/** The refusal that the agent reads. `folder` is where it stands. */
export function refusalFor(objection: Objection, folder: string, checkIsRunning: boolean): string {
  const start = `tezgah (${objection.class}):`;
  switch (objection.class) {
    case "failed": {
      const { claim, receipt } = objection;
      const failed = receipt.suspect ? "was on a line that failed" : "failed";
      return `${start} you wrote ${quote(claim.text)}, but ${withCounts(receipt, folder)} ${failed} and has not ` +
        `passed since. Fix it and run ${howToRun(receipt.check, folder)}, or say plainly what still fails.`;
    }
    case "misquoted":
      return `${start} you wrote ${quote(objection.quoted.text)}, but no run has those numbers; the last was ` +
        `${withCounts(objection.receipt, folder)}. Give the real counts, or leave them out.`;
    default: {
      const check = objection.class === "stale" ? objection.receipt?.check : objection.remedy;
      const run = check ? howToRun(check, folder) : `such a check with \`${ownCommand()} check -- COMMAND\``;
      return `${start} you wrote ${quote(objection.claim.text)}, but ${shortfall(objection, folder)}. ` +
        `${checkIsRunning ? "Wait for the check that is still running, run" : "Run"} ${run}, ` +
        "or take the claim back and say what is not verified.";
    }
  }
}

function proofOf(scenes: readonly Scene[], code: readonly string[], folder: string): string {
  const failing = newestOfEach(scenes.flatMap(({ receipts }) => openFailures(receipts)));
  const passes = scenes.flatMap(({ receipts, root }) =>
    newestOfEach(receipts.filter((receipt) => receipt.holds && receipt.result !== "unknown"))
      .filter((receipt) => receipt.result === "pass").map((receipt) => ({ receipt, root }))
  );
  const bare = code.filter((path) => !passes.some(({ receipt, root }) => covers(receipt.check, path, root)));
  const parts = [
    passes.length > 0 && `passed: ${someOf(passes.map(({ receipt }) => withCounts(receipt, folder)), 4)}`,
    failing.length > 0 && `failing: ${someOf(failing.map((receipt) => withCounts(receipt, folder)), 3)}`,
    passes.length > 0 && bare.length > 0 && `not covered: ${someOf(bare.map((path) => relative(folder, path)), 3)}`,
  ].filter(Boolean);
  return parts.join("; ") || "not proven: no check has passed on this code";
}

/** The one line that the user sees after a turn that changed code, or whose claim was let through unproven. */
export function summaryFor(
  scenes: readonly Scene[],
  folder: string,
  notes: { readonly reformatted: readonly string[]; readonly objection?: Objection },
): string | undefined {
  const code = [...new Set(scenes.flatMap((scene) => scene.code))];
  const { reformatted, objection } = notes;
  if (code.length === 0 && !objection) return undefined;
  const names = someOf(code.map((path) => relative(folder, path)), 3);
  return "tezgah: " + [
    code.length > 0 && `changed ${plural(code.length, "file")} (${names})`,
    proofOf(scenes, code, folder),
    reformatted.length > 0 && `a commit hook reformatted ${someOf(reformatted, 3)}`,
    objection && `the claim ${quote(objection.claim.text)} has no proof (${objection.class})`,
  ].filter(Boolean).join("; ");
}
