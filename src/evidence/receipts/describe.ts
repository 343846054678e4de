import { relative, resolve } from "pathe";
import { oneLine } from "../../platform/phrases.ts";
import { ownCommand, shellWord } from "../../platform/self.ts";
import type { Check, Counts } from "../checks/check.ts";

export function describeCounts({ passed, failed, skipped }: Counts): string {
  return [`${passed} passed`, failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`]
    .filter(Boolean).join(", ");
}

/** A command in backticks, with its folder when that is not `from`. */
export function describeCommand(check: { command: string; folder: string }, from: string): string {
  const folder = relative(from, check.folder);
  return `\`${oneLine(check.command)}\`${folder ? ` in ${oneLine(folder)}` : ""}`;
}

/** What to type in `from` to run a check so that it counts. */
export function howToRun(check: Pick<Check, "command" | "folder" | "again">, from: string): string {
  const folder = relative(from, resolve(check.folder, check.again?.folder ?? "."));
  const typed = check.again?.command ?? check.command;
  const command = /[;&|<>]/.test(typed) ? shellWord(typed) : typed;
  return `\`${folder ? `cd ${shellWord(folder)} && ` : ""}${ownCommand()} check -- ${oneLine(command, 300)}\``;
}
