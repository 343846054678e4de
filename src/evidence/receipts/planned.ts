import type { Line, Run } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import type { DeclaredCheck } from "../checks/check.ts";
import { findChecks } from "../checks/find.ts";

export function isVerify({ program, args }: Run): boolean {
  return program === "tezgah" && args[0] === "verify" && !args.includes("--help");
}

/** A `gh` command that shows how CI ended for this repository. */
export function readsCi({ program, args, env }: Run): boolean {
  return program === "gh" && isListed("pr+checks run+view run+watch run+list", args.slice(0, 2).join("+")) &&
    !env.has("GH_REPO") && !args.some((arg) => /^(-R|--repo|--log|--web|--help|-[hwj]$|--job)/.test(arg));
}

/** The folders in which a line runs checks or reads their results. */
export function plannedFolders(line: Line, declared: readonly DeclaredCheck[]): string[] {
  return [
    ...findChecks(line, declared).map(({ check }) => check.folder),
    ...line.runs.filter((run) => isVerify(run) || readsCi(run)).map(({ folder }) => folder),
  ];
}
