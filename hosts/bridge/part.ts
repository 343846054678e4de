import type { Heard } from "../../src/setup/host.ts";
import { ownFilePart, WRITTEN_BY_TEZGAH } from "../../src/setup/parts/own-file.ts";
import type { Part } from "../../src/setup/parts/part.ts";
import { objectOf, textOf } from "../payload.ts";

/** A host's bridge as one file. `code` is its bundle, which expects the constant `TEZGAH`. */
export function bridgePart(host: string, file: string, code: string, executable: string): Part {
  const content = [
    `// ${WRITTEN_BY_TEZGAH}, which replaces any change. It passes events to "tezgah hook ${host} --serve".`,
    `const TEZGAH = ${JSON.stringify(executable)};`,
    code,
  ].join("\n");
  return {
    ...ownFilePart(file, "bridge", content),
    launch(text) {
      if (text && text !== content) throw new Error(`${file} was edited, or is from another release`);
      return text ? [executable, "hook", host, "--through-bridge"] : undefined;
    },
  };
}

export function hearBridge(output: unknown): Heard {
  const { refusal, notice } = objectOf(output);
  return { refusal: textOf(refusal), notice: textOf(notice) };
}
