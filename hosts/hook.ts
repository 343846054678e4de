import { handle } from "../hooks/handle.ts";
import { LARGEST_PAYLOAD } from "../src/gate/action.ts";
import { recordFault } from "../src/platform/faults.ts";
import { writeAll } from "../src/platform/files.ts";
import { objectOf, type Payload, PayloadError } from "./payload.ts";
import { type Protocol, PROTOCOLS } from "./protocol.ts";

/** Standard input, or only its two ends when it is past the limit. It is always read out, so that the host is not blocked. */
function readInput(): { text: string; isOversize: boolean } {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(65_536);
  const pieces: string[] = [];
  let size = 0;
  for (let count; (count = Deno.stdin.readSync(buffer)) !== null;) {
    pieces.push(decoder.decode(buffer.subarray(0, count), { stream: true }));
    if ((size += count) > LARGEST_PAYLOAD) pieces.splice(2, Math.max(0, pieces.length - 4));
  }
  return { text: pieces.join(""), isOversize: size > LARGEST_PAYLOAD };
}

/** An oversize payload with its plain fields alone, which is enough to tell the event and to answer it. */
function skeletonOf(ends: string): Payload {
  const fields = [...ends.matchAll(/"(\w{1,30})": ?("(?:[^"\\]|\\["\\/]){0,1024}")/g)].reverse();
  const plain = Object.fromEntries(fields.map(([, key, value]) => [key, JSON.parse(value!)]));
  return { ...plain, tool_name: "oversize", toolName: "oversize" };
}

function parsePayload(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // The parser's own message quotes the input, which may hold a secret.
    throw new PayloadError(text.trim() ? "The payload is not complete JSON" : "The payload is empty", { cause });
  }
}

/** What to print for one payload. A fault is recorded and lets the host go on. */
async function answer(
  host: string,
  protocol: Protocol,
  input: ReturnType<typeof readInput>,
  name?: string,
): Promise<object | undefined> {
  try {
    const payload = input.isOversize ? skeletonOf(input.text) : objectOf(parsePayload(input.text));
    let event = protocol.read(payload, name);
    if (input.isOversize) {
      if (event?.type !== "before-tool") throw new PayloadError("The payload is past the size limit");
      event = { ...event, action: { type: "oversize", tool: "unread" } };
    }
    return event && protocol.write(await handle(event), event.type, payload);
  } catch (error) {
    recordFault(`hook ${host}`, error);
    return undefined;
  }
}

/** `tezgah hook <host> [event]`. Gives the exit code. */
export async function runHook([host = "", name]: readonly string[]): Promise<number> {
  const protocol = await PROTOCOLS.get(host)?.();
  if (!protocol) {
    writeAll(Deno.stderr, `tezgah: "${host}" is not a host. Use one of: ${[...PROTOCOLS.keys()].join(", ")}\n`);
    // Not 2, the code for misuse, which hosts take as a refusal of the call.
    return 1;
  }
  const output = await answer(host, protocol, readInput(), name);
  if (output) writeAll(Deno.stdout, `${JSON.stringify(output)}\n`);
  return 0;
}
