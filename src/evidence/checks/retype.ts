import { isKnown, type Run } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { quoted } from "./scripts/script.ts";

/** The wrappers without which a runner would not be found, or would be another copy of it. */
const FINDERS = "npx pnpx bunx npm pnpm yarn bun uv uvx poetry pdm pipenv pipx hatch conda mise bundle py coverage";

export function commandOf({ typed, args }: Run): string {
  return [typed, ...args].map(quoted).join(" ");
}

/** What starts the same run again in its folder: `CI=1 npx vitest` for `CI=1 timeout 60 npx vitest | tail`. */
export function retype(run: Run): string {
  const variables = [...run.env].filter(([, value]) => isKnown(value))
    .map(([name, value]) => `${name}=${quoted(value)}`);
  const finders = run.wrappers.filter(({ program }) => isListed(FINDERS, program) || program.startsWith("python"))
    .flatMap(({ program, args }) => [program, ...args].map(quoted));
  return [...variables, ...finders, commandOf(run)].join(" ");
}
