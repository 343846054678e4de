import { resolve } from "pathe";
import { homeFolder } from "../../src/platform/paths.ts";

/** The variable takes the place of the home, not of `.gemini`. */
export function geminiFolder(): string {
  return resolve(Deno.env.get("GEMINI_CLI_HOME") || homeFolder(), ".gemini");
}
