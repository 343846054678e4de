// dsh's Stop has no final text, but its session log does. Only a stop loads this file, and with it `node:zlib`.
import { Buffer } from "node:buffer";
import { zstdDecompressSync } from "node:zlib";
import { join } from "pathe";
import { listFolder } from "../../src/platform/files.ts";
import { listOf, objectOf, type Payload, textOf } from "../payload.ts";
import { dshFolder } from "./folder.ts";

const TAIL = 2 ** 20;
const LARGEST_BATCH = 32 * 2 ** 20;
const FRAME_START = new Uint8Array([0x28, 0xb5, 0x2f, 0xfd]);
/** The log is written in batches, a moment after the events. */
const LONGEST_WAIT = 2000;
const PAUSE = 25;

/** The newest format of a session's log, in whichever project's folder it is. */
function logOf(session: string): string | undefined {
  const root = join(dshFolder(), "sessions");
  const logs = listFolder(root).flatMap((project) =>
    listFolder(join(root, project.name, session)).flatMap(({ name }) => {
      const match = name.match(/^session(?:\.v(\d+))?\.jsonl(\.zstd)?$/);
      return match ? { file: join(root, project.name, session, name), version: Number(match[1] ?? 0) } : [];
    })
  );
  return logs.sort((a, b) => b.version - a.version)[0]?.file;
}

/** Newest first. Each batch is a Zstandard frame of its own, so the end can be read without the rest. */
function* batchesOf(path: string): Generator<string> {
  using file = Deno.openSync(path);
  const { size } = file.statSync();
  const tail = Buffer.alloc(size - file.seekSync(Math.max(0, size - TAIL), Deno.SeekMode.Start));
  for (let filled = 0, count; (count = file.readSync(tail.subarray(filled)));) filled += count;
  if (!path.endsWith(".zstd")) return yield tail.toString();
  for (let end = tail.length, start; end > 0 && (start = tail.lastIndexOf(FRAME_START, end - 1)) >= 0; end = start) {
    yield zstdDecompressSync(tail.subarray(start, end), { maxOutputLength: LARGEST_BATCH }).toString();
  }
}

function* rowsOf(path: string): Generator<Payload> {
  for (const batch of batchesOf(path)) {
    const lines = batch.split("\n").slice(0, -1).filter((line) => /^\{.{0,80}"type":"(hook|assistant)\//.test(line));
    for (const line of lines.reverse()) yield objectOf(JSON.parse(line));
  }
}

/** dsh logs that it is calling a hook. Until this stop's row is there, the last message may be an older one. */
function messageBeforeStop(path: string): string | undefined {
  let isCurrent = false;
  for (const { type, data } of rowsOf(path)) {
    const { point, message } = objectOf(data);
    if (!isCurrent && (type !== "hook/invoked" || point !== "Stop")) return undefined;
    isCurrent = true;
    if (type !== "assistant/message") continue;
    const blocks = listOf(objectOf(message).content).map(objectOf);
    return blocks.map((block) => block.type === "text" ? textOf(block.text) : "").join("");
  }
  return isCurrent ? "" : undefined;
}

/** Empty where the session has no such log, as with another storage plugin. */
export async function finalText(session: string): Promise<string> {
  const path = /^[\w-]+$/.test(session) ? logOf(session) : undefined;
  if (!path) return "";
  let cause: unknown;
  for (const until = Date.now() + LONGEST_WAIT; Date.now() < until;) {
    try {
      const text = messageBeforeStop(path);
      if (text !== undefined) return text;
    } catch (error) {
      // The last frame may be half written.
      cause = error;
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
  }
  throw new Error(`Cannot find the final message in "${path}"`, { cause });
}
