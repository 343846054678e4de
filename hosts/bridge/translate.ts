import { resolve } from "pathe";
import type { Answer, Event } from "../../hooks/event.ts";
import type { Action } from "../../src/gate/action.ts";
import { isInside } from "../../src/platform/paths.ts";
import { shellWord } from "../../src/platform/self.ts";
import { contextFor } from "../advice.ts";
import { listOf, objectOf, type Payload, textOf } from "../payload.ts";

/** A bridge takes the answer as it is, except that it cannot ask the user. */
export function writeForBridge(answer: Answer, type: Event["type"], payload: Payload): object | undefined {
  const { refusal, notice } = answer;
  const context = contextFor(textOf(payload.session) ?? "unknown", answer, type);
  return refusal || context || notice ? { refusal, context, notice } : undefined;
}

/** The text blocks of a message or a tool's result. */
export function textIn(blocks: unknown): string {
  return listOf(blocks).map(objectOf).flatMap(({ type, text }) => type === "text" ? textOf(text) ?? [] : []).join("\n");
}

/** A command with its working folder. One outside the project becomes a `cd`, so that the project's rules still apply. */
export function shellIn(project: string, given: unknown, tool: string, command: string): Located {
  const folder = resolve(project, textOf(given) ?? ".");
  return isInside(folder, resolve(project))
    ? { folder, action: { type: "shell", tool, command } }
    : { action: { type: "shell", tool, command: `cd ${shellWord(folder)}\n${command}` } };
}

/** An action, and its folder where that is not the session's. */
export interface Located {
  readonly action: Action;
  readonly folder?: string;
}

export function folderOf(payload: Payload): string {
  return textOf(payload.folder) ?? Deno.cwd();
}
