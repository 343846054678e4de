import { basename, extname } from "pathe";
import type { Run } from "../../shell/line.ts";
import { isListed, parseArguments } from "../../shell/options.ts";
import type { Job } from "./job.ts";
import { readRunner } from "./runner.ts";
import { RUNNERS } from "./runners/table.ts";
import { inSelectedPackages, managerJobs } from "./scripts/managers.ts";
import { orchestratedJobs } from "./scripts/orchestrators.ts";
import type { Search } from "./scripts/script.ts";
import { taskJobs } from "./scripts/tasks.ts";

const MOST_SCRIPTS = 2000;
/** These may start their command any number of times. */
const REPEATERS = "xargs gxargs parallel find watch hyperfine";

/** `node node_modules/jest/bin/jest.js`, `php vendor/bin/phpunit` and `sh gradlew` start the runner that they name. */
function withoutInterpreter(run: Run): Run {
  if (!isListed("node php sh bash", run.program)) return run;
  const [file = "", ...args] = parseArguments(run.args, { valued: "-r --require --import -d", leading: true }).operands;
  if (!/(^|\/)(node_modules\/|vendor\/bin\/|(gradlew|mvnw)$)/.test(file)) return run;
  return { ...run, program: basename(file, extname(file)), typed: file, args };
}

function jobsOf(run: Run, search: Search): readonly Job[] | undefined {
  const jobs = inSelectedPackages(
    withoutInterpreter(run),
    (each) =>
      readRunner(RUNNERS, each) ?? managerJobs(each, search) ?? orchestratedJobs(each, search) ?? taskJobs(each),
  );
  const limitsCoverage = run.wrappers.some(({ args }) => args.includes("--check-coverage"));
  return limitsCoverage ? jobs?.map((job) => ({ ...job, strict: true })) : jobs;
}

/** The runners that a run starts. Undefined for a program that is not known, and empty for one that checks nothing. */
export function jobsIn(run: Run): readonly Job[] | undefined {
  const jobs = jobsOf(run, { jobsOf, open: [], budget: { left: MOST_SCRIPTS } });
  const repeats = run.wrappers.some(({ program }) => isListed(REPEATERS, program));
  return repeats ? jobs?.map((job) => ({ ...job, several: true })) : jobs;
}
