import { join } from "pathe";
import { listFolder } from "../src/platform/files.ts";
import { hashOf } from "../src/platform/paths.ts";
import { ROOT } from "./bundle.ts";

/** Turns a folder whose lib/ holds the bundle into the portable form, by adding the runtime and a launcher. */
export function makePortable(folder: string): void {
  const lib = join(folder, "lib");
  Deno.copyFileSync(join(ROOT, "packaging/launcher.sh"), join(folder, "tezgah"));
  Deno.chmodSync(join(folder, "tezgah"), 0o755);
  const texts = ["tezgah", ...listFolder(lib).map(({ name }) => `lib/${name}`).sort()];
  const lines = texts.map((file) => `${hashOf(Deno.readTextFileSync(join(folder, file)))} ${file}\n`);
  Deno.copyFileSync(Deno.execPath(), join(lib, "deno"));
  // The installer copies what this lists, and tells two builds of one version apart by it.
  Deno.writeTextFileSync(join(lib, "FILES"), [...lines, `${Deno.version.deno} lib/deno\n`].join(""));
}
