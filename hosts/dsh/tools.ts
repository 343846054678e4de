import type { Action } from "../../src/gate/action.ts";
import { actionOf as claudeActionOf } from "../claude/tools.ts";
import { type Payload, requiredText } from "../payload.ts";

const ONLY_LOOKS =
  /^(glob|lsp|skill|ask_|todo_|job_|list_|get_|read_|session_|wait_|exit_plan|terminal_(list|read)|present)/;

/** Its file tools take Claude Code's arguments, or nearly. */
function asClaude(tool: string, input: Payload): [string, Payload] | undefined {
  switch (tool) {
    case "bash":
      return ["Bash", input];
    case "pwsh":
      return ["PowerShell", input];
    case "terminal_send":
      return ["Bash", { command: requiredText(input, "text") }];
    case "read":
    case "read_image":
      return ["Read", input];
    case "write":
      return ["Write", input];
    case "edit":
      return ["Edit", input];
    case "grep":
      return ["Grep", { path: input.path, glob: input.include, output_mode: "content" }];
    case "str_replace_editor":
      return [
        input.command === "view" ? "Read" : input.command === "create" ? "Write" : "Edit",
        { file_path: input.path, content: input.file_text, old_string: input.old_str, new_string: input.new_str },
      ];
    default:
      return undefined;
  }
}

export function actionOf(tool: string, input: Payload): Action {
  if (tool.startsWith("web_")) return { type: "other", tool, effect: "web" };
  const known = asClaude(tool, input);
  if (!known && ONLY_LOOKS.test(tool)) return { type: "other", tool, effect: "read" };
  return { ...claudeActionOf(...known ?? [tool, input]), tool };
}
