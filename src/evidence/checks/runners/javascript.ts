import { basename } from "pathe";
import { listFolder } from "../../../platform/files.ts";
import { isInside } from "../../../platform/paths.ts";
import { type Arguments, has } from "../../../shell/options.ts";
import { type Job, withFilter } from "../job.ts";
import { suiteNamed, wordsOf } from "../names.ts";
import type { Summary } from "../output/summary.ts";
import { findFolder } from "../packages.ts";
import { placed, type Runner, wholeTestFolder, withOperands } from "../runner.ts";

const VITEST: Summary = {
  closing: /^Tests {2}(\d+ (passed|failed|skipped|todo|expected).*\(\d+\)|no tests)$/,
  failed: /^(Test Files {2}\d+ failed|Errors {2}\d+ error|Type Errors {2}\d+ failed|ERROR: Coverage for )/,
  empty: /^No test files found/,
  alarms: [" Test Files  1 failed | 1 passed (1)", "     Errors  1 error"],
  first: /^Test Files {2}/,
  last: /^Start at {2}/,
  ending: /^Duration {2}\d/,
};

const JEST: Summary = {
  stream: "stderr",
  closing: /^Tests: +(\d+ [a-z]+, )*\d+ total$/,
  failed: /^(Test Suites: \d+ failed|Jest: .*(threshold.*not met|does not meet))/,
  empty: /^No tests found/,
  alarms: ["Test Suites: 1 failed, 1 passed, 1 total"],
  first: /^Test Suites: /,
  last: /^Tests: /,
  ending: /^Ran all test suites/,
};

const MOCHA: Summary = {
  closing: /^\d+ passing \(\d+\w+\)$/,
  tallies: /^\d+ (failing|pending)$/,
  empty: /^Error: No test files found/,
  alarms: ["  1 failing"],
};

const NODE_TAP: Summary = {
  closing: /^# pass \d+$/,
  tallies: /^# (tests|fail|cancelled|skipped|todo) \d+$/,
  wordFirst: true,
  failed: /^# Error: .* coverage does not meet/,
  phantom: /^ok \d+ - \S+\.[cm]?[jt]sx?$/,
  alarms: ["# fail 1", "# cancelled 1"],
  last: /^# cancelled /,
  ending: /^# duration_ms /,
  balances: true,
  dense: true,
};

const NODE_SPEC: Summary = {
  closing: /^ℹ pass \d+$/,
  tallies: /^ℹ (tests|fail|cancelled|skipped|todo) \d+$/,
  wordFirst: true,
  failed: /^ℹ Error: .* coverage does not meet/,
  phantom: /^✔ \S+\.[cm]?[jt]sx? \(/,
  alarms: ["ℹ fail 1", "ℹ cancelled 1"],
  last: /^ℹ cancelled /,
  ending: /^ℹ duration_ms /,
  balances: true,
};

const PLAYWRIGHT: Summary = {
  closing: /^\d+ passed \([\d.]+\w+\)$/,
  tallies: /^\d+ (failed|flaky|skipped|interrupted|did not run|errors? (was|were) not a part of any test.*)$/,
  failed: /^Timed out waiting .* for the (entire )?test (suite|run)/,
  empty: /^(\d+ skipped$|Error: No tests found)/,
  alarms: ["  1 failed", "  1 interrupted"],
  first: /^(Running \d+ tests? using|(✓|✘|ok|x|-) +\d+ .* › |\[\d+\/\d+\] )/,
};

const TEST_FILE = /[._-](test|spec)\.[cm]?[jt]sx?$|^__tests__$/;
const DEEPEST_TEST = 12;

/** Tests may also lie beside the code here, so the test folder is the whole only when none does. */
function wholeUnlessScattered(job: Job): Job {
  const whole = wholeTestFolder(job);
  if (whole === job) return job;
  const holdsOthers = (folder: string): boolean =>
    !isInside(folder, job.paths[0]!.value) && listFolder(folder).some(({ name }) => TEST_FILE.test(name));
  return findFolder(job.packages[0]!, holdsOthers, DEEPEST_TEST) === undefined ? whole : job;
}

function adjustJestLike(job: Job, parsed: Arguments): Job[] {
  const counted = { ...wholeUnlessScattered(job), needsCounts: has(parsed, "--passWithNoTests") };
  // A second config file is most often a second suite.
  const config = parsed.options.findLast(({ name }) => name === "-c" || name === "--config");
  const suite = suiteNamed(wordsOf(basename(config?.value ?? "")));
  return [suite ? withFilter({ ...counted, suite }, suite, config!.name) : counted];
}

export const JAVASCRIPT_TESTS: readonly Runner[] = [
  {
    name: "vitest",
    commands: "vitest+run vitest",
    kind: "test",
    ecosystem: "js",
    summaries: [VITEST],
    valued: "-c= --config= --reporter= --outputFile= --environment= --pool= --mode= --maxWorkers= --testTimeout= " +
      "--retry= --bail= --coverage.reporter= --coverage.provider= --coverage.include=",
    picks: "-t= --testNamePattern= --changed --shard=",
    narrows: "--project= --exclude= --dir=",
    idle: "watch dev list init bench -w -v --ui --clearCache",
    writes: "-u --update",
    folder: "-r= --root=",
    adjust: adjustJestLike,
  },
  {
    name: "jest",
    commands: "jest react-scripts+test craco+test",
    kind: "test",
    ecosystem: "js",
    summaries: [JEST],
    climbs: true,
    valued: "-c= --config= -w= --maxWorkers= --reporters= --env= --testEnvironment= --testTimeout= --outputFile= " +
      "--coverageReporters= --coverageDirectory= --collectCoverageFrom= --seed=",
    picks: "-t= --testNamePattern= -o --onlyChanged -f --onlyFailures --lastCommit --changedSince= --shard=",
    narrows: "--testPathPattern= --testPathPatterns= --testPathIgnorePatterns= --selectProjects= --projects= " +
      "--ignoreProjects= --testMatch= --testRegex= --findRelatedTests --roots=",
    idle: "--listTests --showConfig --init --clearCache --watchAll -v",
    writes: "-u --updateSnapshot",
    strict: "--coverageThreshold=",
    folder: "--rootDir=",
    adjust: adjustJestLike,
  },
  {
    name: "mocha",
    commands: "mocha _mocha ts-mocha",
    kind: "test",
    ecosystem: "js",
    summaries: [MOCHA],
    valued: "-r= --require= -R= --reporter= -t= --timeout= -u= --ui= --config= --extension= --file= -j= --jobs= " +
      "--retries= -s= --slow= --loader= --import= -n= -p= -O=",
    picks: "-g= --grep= -f= --fgrep=",
    narrows: "--ignore= --exclude= --spec=",
    idle: "init -w -V --list-reporters --list-interfaces",
    masks: "--pass-on-failing-test-suite",
  },
  {
    name: "node --test",
    commands: "node tsx",
    requires: "--test",
    kind: "test",
    ecosystem: "js",
    summaries: [NODE_TAP, NODE_SPEC],
    valued: "-r= --require= --import= --loader= --experimental-loader= --test-reporter= --env-file= --tsconfig= " +
      "--test-reporter-destination= --test-concurrency= --test-timeout= --conditions= -C=",
    picks: "--test-name-pattern= --test-skip-pattern= --test-only --test-shard=",
    idle: "-v -e= -p= --eval=",
    writes: "--test-update-snapshots",
    strict: "--test-coverage-lines= --test-coverage-branches= --test-coverage-functions=",
    env: "NODE_OPTIONS",
    adjust: (job) => [wholeUnlessScattered(job)],
  },
  {
    name: "bun test",
    commands: "bun+test",
    kind: "test",
    ecosystem: "js",
    summaries: [{
      stream: "stderr",
      closing: /^\d+ fail$/,
      tallies: /^\d+ (pass|skip|todo|errors?)$/,
      empty: /^(error: regex .* matched 0 tests|No tests found!|The following filters did not match any test files)/,
      ran: /^(\d+ snapshots, )?[1-9]\d* expect\(\) calls$/,
      alarms: [" 1 fail"],
      last: /^Ran \d+ tests? across/,
    }],
    valued: "--timeout= --preload= --rerun-each= --reporter= --reporter-outfile= --coverage-reporter= --env-file=",
    picks: "-t= --test-name-pattern= --only --changed --shard=",
    narrows: "--filter=",
    writes: "-u --update-snapshots",
    folder: "--cwd=",
  },
  {
    name: "deno test",
    commands: "deno+test",
    kind: "test",
    ecosystem: "js",
    summaries: [{
      closing: /^(ok|FAILED) \| \d+ passed/,
      failed: /^(FAILED \| |error: (Test failed|Type checking failed))/,
      empty: /^error: No test modules found/,
    }],
    valued: "-c= --config= --import-map= --reporter= --junit-path= --seed= --location=",
    picks: "--filter=",
    narrows: "--ignore=",
    builds: "--no-run",
    operands: "own",
    adjust: (job, { operands, dashesAt }) => {
      const forTests = operands.slice(dashesAt ?? operands.length);
      const own = placed(withOperands({ ...job, paths: [] }, operands.slice(0, dashesAt)), false);
      return [{ ...own, rewrites: forTests.includes("--update") || forTests.includes("-u") }];
    },
  },
  {
    name: "playwright",
    commands: "playwright+test",
    kind: "test",
    suite: "e2e",
    ecosystem: "js",
    summaries: [PLAYWRIGHT],
    valued: "-c= --config= --reporter= -j= --workers= --timeout= --retries= --trace= --output= --max-failures= " +
      "--repeat-each= --global-timeout=",
    picks: "-g= --grep= --last-failed --only-changed --shard=",
    narrows: "--project= --grep-invert=",
    idle: "--ui --debug",
    writes: "-u --update-snapshots",
    adjust: (job, parsed) => [{ ...job, needsCounts: has(parsed, "--pass-with-no-tests --only-changed") }],
  },
  {
    name: "cypress",
    commands: "cypress+run",
    kind: "test",
    suite: "e2e",
    ecosystem: "js",
    summaries: [{ closing: /^✔ +All specs passed!/, failed: /^✖ +\d+ of \d+ failed/, uncounted: true }],
    operands: "own",
    narrows: "-s= --spec= --component",
    folder: "-P= --project=",
  },
  {
    name: "ava",
    commands: "ava",
    kind: "test",
    ecosystem: "js",
    climbs: true,
    summaries: [{
      closing: /^\d+ tests? passed$/,
      tallies: /^\d+ (tests? (failed|skipped|todo)|known failures?|uncaught exceptions?|unhandled rejections?)$/,
      failed: /^(\d+ (hooks? failed|tests? remained pending)|✘ (\[fail\]|\S+ exited with|Timed out))/,
      alarms: ["  1 test failed", "  1 uncaught exception"],
      first: /^─$/,
    }],
    valued: "--config= -c= --concurrency= -T= --timeout=",
    picks: "-m= --match=",
    idle: "debug reset-cache -w",
    writes: "-u --update-snapshots",
  },
  {
    name: "jasmine",
    commands: "jasmine",
    kind: "test",
    ecosystem: "js",
    summaries: [{
      closing: /^\d+ specs?, \d+ failures?/,
      failed: /^Incomplete: (?!No specs)/,
      empty: /^No specs found/,
    }],
    picks: "--filter=",
    idle: "init examples help version enumerate -v",
  },
];
