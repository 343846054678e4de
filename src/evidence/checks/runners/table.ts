import type { Kind } from "../check.ts";
import type { Summary } from "../output/summary.ts";
import type { Runner } from "../runner.ts";
import { DOTNET } from "./dotnet.ts";
import { GO_RUNNERS } from "./go.ts";
import { JAVASCRIPT_STATIC } from "./javascript-static.ts";
import { JAVASCRIPT_TESTS } from "./javascript.ts";
import { JVM } from "./jvm.ts";
import { OTHERS } from "./others.ts";
import { PHP } from "./php.ts";
import { PYTHON } from "./python.ts";
import { RUBY } from "./ruby.ts";
import { RUST } from "./rust.ts";

/** The first row that matches a run wins. */
export const RUNNERS: readonly Runner[] = [
  ...JAVASCRIPT_TESTS,
  ...JAVASCRIPT_STATIC,
  ...PYTHON,
  ...GO_RUNNERS,
  ...RUST,
  ...JVM,
  ...DOTNET,
  ...RUBY,
  ...PHP,
  ...OTHERS,
];

/** How hand-written test scripts tend to end. */
const PLAIN: Summary = { closing: /^(\w+: )?\d+ passed, \d+ failed(, \d+ skipped)?\.?$/ };

/** Every format in which a script of this kind might report. */
export function summariesOf(kind: Kind): Summary[] {
  const known = RUNNERS.flatMap((row) => row.kind === kind ? row.summaries ?? [] : []);
  return [...new Set(known)].filter(({ generic }) => !generic).concat(kind === "test" ? [PLAIN] : []);
}
