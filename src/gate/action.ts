import type { Touch } from "../shell/touch.ts";

/** What an agent asks a tool to do, in the same form for every host. `tool` is the host's own name for it. */
export type Action =
  | { readonly type: "shell"; readonly tool: string; readonly command: string }
  /** A tool that reads or edits files. Paths may be relative to the call's folder. */
  | { readonly type: "files"; readonly tool: string; readonly touches: readonly Touch[] }
  | { readonly type: "mcp"; readonly tool: string; readonly input: unknown }
  | { readonly type: "other"; readonly tool: string };
