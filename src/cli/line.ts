import { renderLine, segmentsAt } from "../insight/line.ts";
import { setDeadline } from "../platform/deadline.ts";
import { writeAll } from "../platform/files.ts";
import { placeAt } from "../platform/place.ts";

// Hosts redraw their status line all the time, so `status --line` has this way round the command table, whose
// libraries alone take longer to load than a gate call does.

const FLAGS = ["--line", "--color", "--no-color", "--fresh", "--stdin"];

export function isPlainLine(args: readonly string[]): boolean {
  return args.every((arg) => FLAGS.includes(arg));
}

/** What Claude Code tells its status line. Anything else there counts as nothing. */
function readHostsInput(): { session_id?: string; cwd?: string } {
  const buffer = new Uint8Array(65_536);
  let size = 0;
  for (let count; size < buffer.length && (count = Deno.stdin.readSync(buffer.subarray(size)));) size += count;
  const text = new TextDecoder().decode(buffer.subarray(0, size));
  const fields = [...text.matchAll(/"(session_id|cwd)": ?("(?:[^"\\\n]|\\["\\/]|\\u[\da-f]{4})*")/g)];
  return Object.fromEntries(fields.map(([, key, value]) => [key, JSON.parse(value!)]));
}

export async function printLine(args: readonly string[]): Promise<number> {
  Error.stackTraceLimit = 0;
  setDeadline(10_000);
  const { session_id: session, cwd } = args.includes("--stdin") ? readHostsInput() : {};
  const segments = await segmentsAt(await placeAt(cwd ?? Deno.cwd()), { session, fresh: args.includes("--fresh") });
  const inColour = !args.includes("--no-color") && (args.includes("--color") || Deno.stdout.isTerminal());
  writeAll(Deno.stdout, `${renderLine(segments, inColour)}\n`);
  return 0;
}
