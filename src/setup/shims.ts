import { join } from "pathe";
import { homeFolder } from "../platform/paths.ts";
import { shellWord } from "../platform/self.ts";
import { ownFilePart, WRITTEN_BY_TEZGAH } from "./parts/own-file.ts";
import type { Part } from "./parts/part.ts";

/** The commands that earlier releases had as programs of their own. */
const SHIMMED = ["setup", "status", "context", "rollback"];

/** `tezgah-<name>` for `tezgah <name>`. */
export function shimParts(executable: string): Part[] {
  return SHIMMED.map((name) => {
    const [file, script] = Deno.build.os === "windows"
      ? [`tezgah-${name}.cmd`, `@rem ${WRITTEN_BY_TEZGAH}\r\n@"${executable.replaceAll("%", "%%")}" ${name} %*\r\n`]
      : [`tezgah-${name}`, `#!/bin/sh\n# ${WRITTEN_BY_TEZGAH}\nexec ${shellWord(executable)} ${name} "$@"\n`];
    return { ...ownFilePart(join(homeFolder(), ".local/bin", file), "a shim", script), mode: 0o755 };
  });
}
