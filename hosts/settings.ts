import { readText } from "../src/platform/files.ts";
import { ParseFailure, parseJsonc } from "../src/platform/jsonc.ts";
import { objectOf, type Payload } from "./payload.ts";

/** What `find` holds against each of a host's JSON files. One that does not parse is named. */
export function obstaclesIn(files: readonly string[], find: (settings: Payload, file: string) => string[]): string[] {
  return [...new Set(files)].flatMap((file) => {
    try {
      return find(objectOf(parseJsonc(readText(file) ?? "", file)), file);
    } catch (error) {
      if (error instanceof ParseFailure) return error.message;
      throw error;
    }
  });
}

/** For the hosts that have Claude Code's `disableAllHooks`. */
export function allHooksOff({ disableAllHooks }: Payload, file: string): string[] {
  return disableAllHooks === true ? [`"disableAllHooks" in ${file} switches every hook off`] : [];
}
