import { join } from "pathe";
import { ROOT } from "../../../packaging/bundle.ts";
import { exists, remove } from "../../../src/platform/files.ts";
import { withLock } from "../../../src/platform/lock.ts";
import { runProgram } from "../../../src/platform/process.ts";

/**
 * Installs one exact version of an npm package, once, and gives its folder. Its dependencies are beside it.
 * Deno does the installing unless another `installer` is given, so Node is not needed. No install script runs.
 */
export async function installPinned(
  name: string,
  version: string,
  installer: readonly string[] = [Deno.execPath(), "install"],
): Promise<string> {
  const folder = join(ROOT, ".cache/hosts", `${name.replace("/", "+")}@${version}`);
  const installed = join(folder, "node_modules", name);
  const finished = join(folder, "finished");
  await withLock(`${folder}.lock`, async () => {
    if (exists(finished) && exists(installed)) return;
    remove(folder);
    Deno.mkdirSync(folder);
    Deno.writeTextFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: { [name]: version } }));
    // Without a config of its own, Deno would take tezgah's, and its frozen lock file.
    const config = { nodeModulesDir: "manual", nodeModulesLinker: "hoisted", lock: false };
    Deno.writeTextFileSync(join(folder, "deno.json"), JSON.stringify(config));
    const { exit, output } = await runProgram(installer, { folder, input: "" });
    if (exit !== 0 || !exists(installed)) throw new Error(`Cannot install ${name}@${version}: ${output.trim()}`);
    Deno.writeTextFileSync(finished, "");
  });
  return installed;
}
