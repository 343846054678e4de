import type { Sandbox } from "../support/sandbox.ts";

/** One whole process to time. */
export interface Case {
  name: string;
  words: string[];
  input?: string | (() => string);
  cwd?: string;
  /** Untimed, before each run. */
  prepare?: () => unknown;
  /** Guards against timing a failure. */
  expect?: RegExp;
}

export interface Timing {
  name: string;
  median: number;
  p95: number;
}

const WARM_UP = 3;

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]!;
}

async function timeOnce(box: Sandbox, { name, words, input = "", cwd, prepare, expect = /^$/ }: Case): Promise<number> {
  await prepare?.();
  const text = typeof input === "string" ? input : input();
  const started = performance.now();
  const { code, stdout, stderr } = await box.run(words, { input: text, cwd });
  const elapsed = performance.now() - started;
  if (code !== 0 || !expect.test(stdout)) throw new Error(`"${name}" exited ${code}: ${stdout}${stderr}`);
  return elapsed;
}

/** Runs each case once a round, so that a busy moment on the machine falls on all of them alike. */
export async function measure(box: Sandbox, cases: Case[], rounds: number): Promise<Timing[]> {
  const samples = cases.map((): number[] => []);
  for (let round = -WARM_UP; round < rounds; round++) {
    for (const [i, each] of cases.entries()) {
      const elapsed = await timeOnce(box, each);
      if (round >= 0) samples[i]!.push(elapsed);
    }
  }
  return cases.map(({ name }, i) => ({ name, median: quantile(samples[i]!, 0.5), p95: quantile(samples[i]!, 0.95) }));
}
