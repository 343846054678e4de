import { handle } from "../hooks/handle.ts";
import { recordFault } from "../src/platform/faults.ts";
import { writeAll } from "../src/platform/files.ts";
import { objectOf, PayloadError } from "./payload.ts";
import { type Protocol, PROTOCOLS } from "./protocol.ts";

function readInput(): string {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(65_536);
  let text = "";
  for (let count; (count = Deno.stdin.readSync(buffer)) !== null;) {
    text += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return text;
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
async function answer(host: string, protocol: Protocol, text: string, name?: string): Promise<object | undefined> {
  try {
    const payload = objectOf(parsePayload(text));
    const event = protocol.read(payload, name);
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
