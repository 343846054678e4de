import { resolve } from "pathe";
import type { Run } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import type { Job } from "./job.ts";
import { manifestText } from "./packages.ts";
import { readRunner } from "./runner.ts";
import { RUNNERS } from "./runners/table.ts";
import { jobsOfTypedScript } from "./scripts/typed.ts";

/** A test file that starts its own runner when an interpreter is given it. */
interface SelfRunning {
  readonly interpreter: RegExp;
  readonly name: RegExp;
  readonly content: RegExp;
  /** The words that would have started the runner on that file. */
  readonly runner: readonly [string, ...string[]];
}

const SELF_RUNNING: readonly SelfRunning[] = [
  { interpreter: /^python[\d.]*$/, name: /\.py$/, content: /\bunittest\.main\(/, runner: ["unittest"] },
  { interpreter: /^(node|tsx)$/, name: /\.[cm]?[jt]s$/, content: /["']node:test["']/, runner: ["node", "--test"] },
];

function jobsOfTestFile(run: Run): readonly Job[] | undefined {
  const [file = "", ...rest] = run.args;
  if (!/test|spec/i.test(file) || !rest.every((arg) => isListed("-v -q --verbose", arg))) return undefined;
  const row = SELF_RUNNING.find(({ interpreter, name }) => interpreter.test(run.program) && name.test(file));
  if (!row?.content.test(manifestText(resolve(run.folder, file), ""))) return undefined;
  const [program, ...options] = row.runner;
  return readRunner(RUNNERS, { ...run, program, args: [...options, file] })
    ?.map((job) => ({ ...job, needsCounts: true }));
}

/** The checks that a program which is no runner starts: one of the package's scripts typed out, or a test file. */
export function directJobs(run: Run): readonly Job[] | undefined {
  return jobsOfTypedScript(run) ?? jobsOfTestFile(run);
}
