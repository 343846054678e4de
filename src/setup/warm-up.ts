// The portable form keeps compiled code in Deno's SQLite files. Deno never closes them, so every start reads their
// write-ahead logs whole, which costs a hook 1 to 3 ms. With all code compiled and the logs emptied, they stay empty.
import { dirname, join } from "pathe";
import { listFolder } from "../platform/files.ts";
import { runProgram } from "../platform/process.ts";

/** `tezgah --load-all`. `main` is the address of the bundle's entry, which is already running. */
export async function loadAll(main: URL): Promise<number> {
  for (const { name } of Deno.readDirSync(new URL(".", main))) {
    if (name.endsWith(".js") && name !== "main.js") await import(new URL(name, main).href);
  }
  return 0;
}

async function emptyLog(file: string): Promise<void> {
  using database = new (await import("node:sqlite")).DatabaseSync(file);
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}

/** It only saves time, so a log that a running hook holds is left as it is. */
export async function warmUp(executable: string): Promise<void> {
  const lib = join(dirname(executable), "lib");
  if (listFolder(lib).length === 0) return;
  await runProgram([executable, "--load-all"], { folder: lib, input: "" });
  const logs = listFolder(join(lib, "cache")).filter(({ name }) => name.endsWith("-wal"));
  await Promise.allSettled(logs.map(({ name }) => emptyLog(join(lib, "cache", name.slice(0, -4)))));
}
