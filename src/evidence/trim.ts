import { shownLines } from "./checks/output/summary.ts";

const WIDEST_LINE = 400;
const TROUBLE = /\b(fail(ed|ure|ing)?|error|panic(ked)?|assert\w*|exception|traceback|not ok)\b|[✗✖×●]/i;

/** What is worth reading of a check's output: its end, and after a failure also the lines around each complaint. */
export function trimOutput(output: string, passed: boolean): string {
  const lines = shownLines(output.trimEnd());
  const tail = passed ? 15 : 50;
  const kept = new Set<number>();
  for (let i = 0; !passed && i < lines.length - tail && kept.size < 100; i++) {
    if (!TROUBLE.test(lines[i]!.slice(0, WIDEST_LINE)) || /^\s*(ok\b|[✓✔√]|PASS)/.test(lines[i]!)) continue;
    for (let near = Math.max(0, i - 2); near <= i + 8; near++) kept.add(near);
  }
  const isShort = lines.length <= (passed ? 20 : 150);
  const shown: string[] = [];
  let skipped = 0;
  for (const [i, line] of lines.entries()) {
    if (!isShort && !kept.has(i) && i < lines.length - tail) skipped++;
    else {
      if (skipped > 0) shown.push(`[${skipped} ${skipped === 1 ? "line" : "lines"} left out]`);
      skipped = 0;
      shown.push(line.length > WIDEST_LINE ? `${line.slice(0, WIDEST_LINE)}…` : line);
    }
  }
  return shown.join("\n");
}
