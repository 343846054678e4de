import { join, resolve } from "pathe";
import { expandHome } from "../../src/platform/config.ts";
import { homeFolder } from "../../src/platform/paths.ts";

export function dshFolder(): string {
  return resolve(expandHome(Deno.env.get("DSH_HOME") || join(homeFolder(), ".dsh")));
}
