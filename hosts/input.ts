import { LARGEST_PAYLOAD } from "../src/gate/action.ts";
import { objectOf, type Payload, PayloadError } from "./payload.ts";

const NEWLINE = 10;

/** One payload's text, or only its two ends when it is past the size limit. */
export interface Input {
  readonly text: string;
  readonly isOversize: boolean;
}

/** Standard input as one payload, or as one a line. All of it is read, so that the host is never blocked. */
export function* readInputs(byLine: boolean): Generator<Input> {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(65_536);
  let pieces: string[] = [];
  let size = 0;
  const keep = (bytes: Uint8Array): void => {
    pieces.push(decoder.decode(bytes, { stream: true }));
    if ((size += bytes.length) > LARGEST_PAYLOAD) pieces.splice(2, Math.max(0, pieces.length - 4));
  };
  const take = (): Input => {
    const input = { text: pieces.join("") + decoder.decode(), isOversize: size > LARGEST_PAYLOAD };
    [pieces, size] = [[], 0];
    return input;
  };
  for (let count; (count = Deno.stdin.readSync(buffer)) !== null;) {
    let rest = buffer.subarray(0, count);
    for (let end; byLine && (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1)) {
      keep(rest.subarray(0, end));
      yield take();
    }
    keep(rest);
  }
  if (size > 0 || !byLine) yield take();
}

/** An oversize payload with its plain fields alone, which is enough to tell the event and to answer it. */
function skeletonOf(ends: string): Payload {
  const fields = [...ends.matchAll(/"(\w{1,30})": ?("(?:[^"\\]|\\["\\/]){0,1024}")/g)].reverse();
  const plain = Object.fromEntries(fields.map(([, key, value]) => [key, JSON.parse(value!)]));
  return { ...plain, tool_name: "oversize", toolName: "oversize" };
}

export function payloadOf({ text, isOversize }: Input): Payload {
  if (isOversize) return skeletonOf(text);
  try {
    return objectOf(JSON.parse(text));
  } catch (cause) {
    // The parser's own message quotes the input, which may hold a secret.
    throw new PayloadError(text.trim() ? "The payload is not complete JSON" : "The payload is empty", { cause });
  }
}
