import { join, resolve } from "pathe";
import { listFolder, remove } from "../src/platform/files.ts";
import { runProgram } from "../src/platform/process.ts";
import { VERSION } from "../src/platform/self.ts";
import { warmUp } from "../src/setup/warm-up.ts";
import { bundle, ROOT } from "./bundle.ts";
import { makePortable } from "./portable.ts";

/** A compile can succeed and still make a file that only opens a REPL, so what was built is always run. */
async function works(executable: string): Promise<boolean> {
  const { exit, output } = await runProgram([executable, "--version"], { folder: ROOT, input: "" });
  return exit === 0 && output.trim() === VERSION;
}

/** Gives the reason if no working executable came of it. */
async function compile(folder: string): Promise<string | undefined> {
  const executable = join(folder, "tezgah");
  const flags = [
    "--allow-all",
    "--no-config",
    "--no-lock",
    "--no-check",
    "--v8-flags=--no-lazy,--min-semi-space-size=4,--max-semi-space-size=4",
  ];
  const lib = join(folder, "lib");
  const words = [Deno.execPath(), "compile", ...flags, "--include", lib, "--output", executable, join(lib, "main.js")];
  const { exit, output } = await runProgram(words, { folder, input: "", signal: AbortSignal.timeout(120_000) });
  if (exit !== 0) return /denort/i.test(output) ? "the compile runtime (denort) could not be fetched" : output.trim();
  return await works(executable) ? undefined : "the compiled file does not run tezgah";
}

/** Leaves a runnable `tezgah` in a folder: one compiled file where that can be made, or else the portable form. */
export async function build(folder: string, { portable = false } = {}): Promise<string> {
  const draft = join(folder, ".draft");
  remove(draft);
  await bundle(join(draft, "lib"));
  const obstacle = portable ? "it was asked for" : await compile(draft);
  if (obstacle) makePortable(draft);
  else remove(join(draft, "lib"));
  for (const name of ["tezgah", "lib"]) remove(join(folder, name));
  for (const { name } of listFolder(draft)) Deno.renameSync(join(draft, name), join(folder, name));
  remove(draft);
  if (!await works(join(folder, "tezgah"))) throw new Error(`${folder}/tezgah was built, but does not run`);
  await warmUp(join(folder, "tezgah"));
  return obstacle
    ? `the portable form (a launcher, with its bundle and Deno in lib/), because ${obstacle}`
    : "one compiled file";
}

if (import.meta.main) {
  const form = await build(resolve(ROOT, "dist"), { portable: Deno.args.includes("--portable") });
  console.log(`Built dist/tezgah ${VERSION} as ${form}.`);
}
