import { basename } from "pathe";
import { isKnown, type Run } from "../../../shell/line.ts";
import type { Job } from "../job.ts";
import { readName } from "../names.ts";
import { asScript, isTrivial, opaqueStep, readBody, scriptsAt } from "./script.ts";

function spelling({ typed, args }: Run): string {
  return [typed, ...args].map((word) => word.replace(/^\.\//, "")).join("\0");
}

/** `node test.js` is the package's test where that is all that its `test` script says. */
export function jobsOfTypedScript(run: Run): readonly Job[] | undefined {
  const { folder, env } = run;
  if (isTrivial(run) || !isKnown(folder + spelling(run))) return undefined;
  const scripts = scriptsAt(folder, "npm");
  const lastWord = basename(run.args.at(-1) ?? run.typed);
  for (const [name, body] of scripts ?? []) {
    const named = body.includes(lastWord) ? readName(name) : undefined;
    const [step, ...others] = (named && readBody(body, folder)?.runs) ?? [];
    if (!named || !step || others.length > 0 || spelling(step) !== spelling(run)) continue;
    const call = { program: "npm", name, args: [], folder, hooks: false, env };
    return [asScript(opaqueStep(named, call, run), named, call, scripts!)];
  }
  return undefined;
}
