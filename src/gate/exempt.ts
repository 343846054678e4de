import type { Allowance } from "../platform/policy.ts";
import type { Run } from "../shell/line.ts";
import type { Call } from "./call.ts";
import { exactMatcher, pathMatcher } from "./patterns.ts";

/** The call without the programs and paths on an allow-list. The rest of the same line is judged as ever. */
export function withoutAllowed(call: Call, allowances: readonly Allowance[]): Call {
  const commands = allowances.flatMap(({ command }) => command ? exactMatcher(command) : []);
  const paths = allowances.flatMap(({ path }) => path ? pathMatcher(path, call.config.base) : []);
  const isKept = (run?: Run): boolean => !run || !commands.some((matches) => matches(run));
  const isExempt = (path: string): boolean => paths.some((matches) => matches(path));
  return {
    ...call,
    isExempt,
    runs: call.runs.filter(isKept),
    gits: call.gits.filter(({ run }) => isKept(run)),
    accesses: call.accesses.filter(({ run, path, named }) => isKept(run) && !isExempt(path) && !isExempt(named)),
  };
}
