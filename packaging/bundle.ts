import { dirname } from "pathe";
import { runProgram } from "../src/platform/process.ts";

export const ROOT: string = dirname(import.meta.dirname!);

/** Runs the Deno that is running this script. */
export async function deno(args: readonly string[]): Promise<{ ok: boolean; output: string }> {
  const { exit, output } = await runProgram([Deno.execPath(), ...args], { folder: ROOT, input: "" });
  return { ok: exit === 0, output };
}

/** Bundles main.ts into a folder, split so that each hook loads only what it needs. */
export async function bundle(folder: string): Promise<void> {
  const { ok, output } = await deno(["bundle", "--code-splitting", "--minify", "--outdir", folder, "main.ts"]);
  if (!ok) throw new Error(`Cannot bundle tezgah:\n${output}`);
}
