import { resolve } from "pathe";
import { isFolder } from "../../../platform/files.ts";
import { has } from "../../../shell/options.ts";
import { type Job, unresolved, withFilter } from "../job.ts";
import { holding } from "../packages.ts";
import { placed, type Runner, wholeTestFolder, withOperands } from "../runner.ts";

const XCTEST_END = /^Test Suite '(All|Selected) tests' (passed|failed)/;
const SWIFT_ALARMS = [
  "\t Executed 1 tests, with 1 failure (1 unexpected)",
  "✘ Test run with 1 tests failed after 1 seconds",
];

/** `//pkg:name` and `//pkg/...` stand for that folder of the workspace. */
function bazelTargets(job: Job, labels: readonly string[]): Job {
  const root = holding(job.folder, "MODULE.bazel WORKSPACE WORKSPACE.bazel") ?? job.folder;
  const packages = labels.filter((label) => !/^[-@]/.test(label))
    .map((label) => resolve(label.startsWith("//") ? root : job.folder, label.replace(/^\/\/|:.*|\.\.\.$/g, "")));
  const isWhole = labels.every((label) => /^[^-]*\.\.\.$/.test(label));
  const scoped = { ...job, packages, paths: [] };
  return isWhole ? scoped : withFilter(scoped, labels.join(" "));
}

export const OTHERS: readonly Runner[] = [
  {
    name: "mix test",
    commands: "mix+test",
    kind: "test",
    ecosystem: "elixir",
    summaries: [{
      closing: /^(\d+ (doctests?|propert(y|ies)|tests?), )+\d+ failures?(, \d+ [a-z]+)*( \(\d+ excluded\))?$/,
      empty: /^There are no tests to run/,
    }],
    valued: "--seed= --max-failures= --max-cases= --timeout= --include= --slowest=",
    picks: "--only= --failed --stale --partitions=",
    narrows: "--exclude=",
    strict: "--warnings-as-errors --cover",
    // An umbrella project prints a summary for each of its applications.
    adjust: (job) => [{ ...wholeTestFolder(job), several: isFolder(resolve(job.folder, "apps")) }],
  },
  { name: "mix compile", commands: "mix+compile", kind: "build", ecosystem: "elixir", operands: "own" },
  { name: "credo", commands: "mix+credo", kind: "lint", ecosystem: "elixir", idle: "explain list info" },
  { name: "dialyzer", commands: "mix+dialyzer", kind: "types", ecosystem: "elixir", operands: "own", idle: "--plt" },
  {
    name: "mix format",
    commands: "mix+format",
    kind: "lint",
    suite: "format",
    ecosystem: "elixir",
    verifies: "--check-formatted",
  },
  {
    name: "ctest",
    commands: "ctest",
    kind: "test",
    ecosystem: "c",
    summaries: [{
      closing: /^\d+% tests passed(, \d+ tests failed)? out of \d+$/,
      marks: { skipped: /^\d+ - .* \(Skipped\)$/ },
      empty: /^No tests were found/,
    }],
    singleDash: true,
    operands: "own",
    climbs: true,
    valued: "-C= -j= --parallel= --preset= --timeout= --test-dir=",
    picks: "-R= --tests-regex= -L= --label-regex= -I= --rerun-failed",
    narrows: "-E= --exclude-regex= -LE=",
    idle: "-N --show-only --print-labels --list-presets",
  },
  {
    name: "cmake",
    commands: "cmake",
    requires: "--build",
    kind: "build",
    ecosystem: "c",
    operands: "own",
    climbs: true,
    narrows: "-t= --target=",
    adjust: (job) => job.filters.some(({ value }) => / (clean|help)$/.test(value)) ? [] : [job],
  },
  {
    name: "swift test",
    commands: "swift+test",
    kind: "test",
    ecosystem: "swift",
    summaries: [{
      closing: /^Executed \d+ tests?, with /,
      failed: /^Test Suite '.*' failed at/,
      empty: /^warning: No matching test cases were run/,
      alarms: SWIFT_ALARMS,
      first: XCTEST_END,
      cumulative: true,
    }, {
      closing: /^(\S+ +)?Test run with \d+ tests? (in \d+ suites? )?passed after/,
      failed: /^(\S+ +)?Test run with \d+ tests? (in \d+ suites? )?failed after/,
      alarms: SWIFT_ALARMS,
      first: XCTEST_END,
    }],
    singleDash: true,
    operands: "own",
    climbs: true,
    picks: "--filter=",
    narrows: "--skip=",
    idle: "list -l --list-tests --show-codecov-path",
    folder: "--package-path=",
  },
  {
    name: "swift build",
    commands: "swift+build",
    kind: "build",
    ecosystem: "swift",
    summaries: [{ closing: /^Build complete!/, uncounted: true }],
    singleDash: true,
    operands: "own",
    climbs: true,
    narrows: "--target= --product=",
    idle: "--show-bin-path",
    folder: "--package-path=",
  },
  {
    name: "dart test",
    commands: "dart+test flutter+test",
    kind: "test",
    ecosystem: "dart",
    summaries: [{
      closing: /^[\d:]+ \+[1-9]\d*( ~\d+)?: All (other )?tests passed!$/,
      failed: /^[\d:]+ \+\d+( ~\d+)? -\d+: Some tests failed\.$/,
      empty: /(^No tests (ran|were found|match)|: All tests skipped\.$)/,
      uncounted: true,
    }],
    valued: "-r= --reporter= -j= --concurrency= -p= --platform= --timeout=",
    picks: "-n= --name= -N= --plain-name= -t= --tags=",
    narrows: "-x= --exclude-tags=",
    writes: "--update-goldens",
  },
  {
    name: "dart analyze",
    commands: "dart+analyze flutter+analyze",
    kind: "lint",
    ecosystem: "dart",
    summaries: [{ closing: /^No issues found!/, uncounted: true }],
  },
  {
    name: "zig test",
    commands: "zig+build+test",
    kind: "test",
    ecosystem: "zig",
    operands: "own",
    climbs: true,
    valued: "-D=",
    narrows: "--test-filter=",
  },
  { name: "zig test", commands: "zig+test", kind: "test", ecosystem: "zig", singleDash: true, picks: "--test-filter=" },
  {
    name: "zig build",
    commands: "zig+build",
    kind: "build",
    ecosystem: "zig",
    operands: "own",
    climbs: true,
    valued: "-D= --summary=",
    idle: "-l --list-steps --fetch",
    adjust: (job, { operands }) => operands.length === 0 ? [job] : [],
  },
  {
    name: "bazel",
    commands: "bazel+test bazelisk+test",
    kind: "test",
    operands: "own",
    valued: "-c= --config= --test_output=",
    picks: "--test_filter= --test_tag_filters=",
    adjust: (job, { operands }) => [bazelTargets(job, operands)],
  },
  {
    name: "bazel",
    commands: "bazel+build bazelisk+build",
    kind: "build",
    operands: "own",
    valued: "-c= --config=",
    idle: "--nobuild",
    adjust: (job, { operands }) => [bazelTargets(job, operands)],
  },
  {
    name: "bats",
    commands: "bats",
    kind: "test",
    summaries: [{
      closing: /^1\.\.\d+$/,
      marks: { passed: /^ok \d+ (?!.*# skip)/, failed: /^not ok \d+ /, skipped: /^ok \d+ .*# skip/ },
      empty: /^1\.\.0$/,
      alarms: ["not ok 1 x"],
      repeats: true,
      dense: true,
      generic: true,
    }],
    valued: "-j= --jobs= -F= --formatter=",
    picks: "-f= --filter= --filter-tags=",
    idle: "-c --count -v",
    adjust: (job) => [wholeTestFolder(job)],
  },
  {
    name: "shellcheck",
    commands: "shellcheck",
    kind: "lint",
    valued: "-s= --shell= -f= --format= -S= --severity= -e= --exclude= -P= -o=",
    idle: "-V --list-optional",
  },
  {
    name: "pre-commit",
    commands: "pre-commit+run prek+run",
    kind: "lint",
    summaries: [{ failed: /\.{3}Failed$/, empty: /\(no files to check\)Skipped$/, ran: /\.{3}Passed$/ }],
    operands: "own",
    climbs: true,
    valued: "-c= --config= --hook-stage= --color=",
    adjust: (job, parsed) => {
      const root = holding(job.folder, ".git") ?? job.folder;
      const whole = { ...job, packages: [root] };
      if (has(parsed, "--files")) return [placed(withOperands(whole, parsed.operands), true)];
      const hooks = parsed.operands.reduce((each: Job, hook) => withFilter(each, hook), whole);
      // Without `--all-files` it sees only what is staged, which need not be what changed.
      return [has(parsed, "-a --all-files") ? hooks : unresolved(hooks, "staged files")];
    },
  },
];
