import { relative } from "pathe";
import { oneLine } from "../../platform/phrases.ts";
import { ownCommand, shellWord } from "../../platform/self.ts";
import type { Counts } from "../checks/check.ts";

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
export function howToRun(check: { command: string; folder: string }, from: string): string {
  const folder = relative(from, check.folder);
  const command = /[;&|<>]/.test(check.command) ? shellWord(check.command) : check.command;
  return `\`${folder ? `cd ${shellWord(folder)} && ` : ""}${ownCommand()} check -- ${oneLine(command, 300)}\``;
}
