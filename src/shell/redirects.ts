import type { Redirection } from "unbash";
import type { Context } from "./context.ts";
import { type Redirect, type Stream, UNKNOWN } from "./line.ts";
import { resolvePath } from "./state.ts";
import { expandHereDoc, expandText, expandWord, type Expansion } from "./words.ts";

const VOID: Stream = { type: "void" };
const DEVICES: Record<string, number> = { "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2 };

/** The context with these redirections applied, from left to right as the shell does. */
export function redirected(context: Context, nodes: readonly Redirection[], expansion: Expansion): Context {
  if (nodes.length === 0) return context;
  const streams = new Map<number, Stream>([[0, context.stdin], [1, context.stdout], [2, context.stderr]]);
  const redirects: Redirect[] = [...context.redirects];
  for (const node of nodes) {
    const reads = node.operator[0] === "<";
    const own = node.descriptor ? node.descriptor.type === "FileDescriptor" ? node.descriptor.value : -1 : undefined;
    const descriptor = own ?? (reads ? 0 : 1);
    if (node.type !== "Redirect") {
      const text = node.type === "HereDoc"
        ? expandHereDoc(node, expansion)
        : `${node.target ? expandText(node.target, expansion) : ""}\n`;
      streams.set(descriptor, { type: "text", text });
      continue;
    }
    const target = node.target ? expandWord(node.target, expansion)[0] ?? "" : "";
    const duplicates = node.operator.endsWith("&") && /^(\d+-?|-)$/.test(target);
    let stream: Stream;
    if (duplicates || Object.hasOwn(DEVICES, target)) stream = streams.get(DEVICES[target] ?? parseInt(target)) ?? VOID;
    else if (target === "/dev/null" || target === `/dev/fd/${UNKNOWN}`) stream = VOID;
    else {
      const path = resolvePath(context.state.folder, target);
      const append = node.operator.endsWith(">>") || node.operator === "<>";
      redirects.push({ path, mode: append ? "append" : reads ? "read" : "write" });
      stream = { type: "file", path, append };
    }
    streams.set(descriptor, stream);
    if (node.operator[0] === "&" || (node.operator === ">&" && !duplicates)) streams.set(2, stream);
  }
  return { ...context, stdin: streams.get(0)!, stdout: streams.get(1)!, stderr: streams.get(2)!, redirects };
}
