import type { Sandbox } from "../support/sandbox.ts";
import { quantile } from "./measure.ts";

/** In MiB, where the system shows it. */
function residentMemory(pid: number): number {
  const status = Deno.build.os === "linux" ? Deno.readTextFileSync(`/proc/${pid}/status`) : "";
  return Number(status.match(/VmRSS:\s*(\d+)/)?.[1]) / 1024;
}

/** Sends calls to one `--serve` process, one after another, and describes its speed and memory. */
export async function measureServe(
  box: Sandbox,
  hook: string[],
  payloadFor: (call: number) => string,
  calls: number,
): Promise<string> {
  const child = box.spawn([...hook, "--serve"]);
  const [writer, reader] = [child.stdin.getWriter(), child.stdout.getReader()];
  const times: number[] = [];
  const memory: string[] = [];
  for (let call = 1; call <= calls; call++) {
    const line = new TextEncoder().encode(`${payloadFor(call)}\n`);
    const started = performance.now();
    await writer.write(line);
    await reader.read();
    times.push(performance.now() - started);
    if (call % (calls / 5) === 0) memory.push(residentMemory(child.pid).toFixed(0));
  }
  await Promise.all([writer.close(), child.status]);
  return `gate call over --serve: median ${quantile(times, 0.5).toFixed(2)} ms, p95 ${
    quantile(times, 0.95).toFixed(2)
  } ms; ` +
    `MiB after each fifth of ${calls} calls: ${memory.join(", ")}`;
}
