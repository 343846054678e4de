import { dirname, join, resolve } from "pathe";
import { listFolder } from "../../../platform/files.ts";
import { isKnown } from "../../../shell/line.ts";
import { type Arguments, valuesOf } from "../../../shell/options.ts";
import { type Job, unresolved } from "../job.ts";
import { suiteNamed, wordsOf } from "../names.ts";
import type { Summary } from "../output/summary.ts";
import { findFolder, holding, manifestText } from "../packages.ts";
import { readRunner, type Runner } from "../runner.ts";

const GO_TEST: Summary = {
  closing: /^ok\s+\S+\s+([\d.]+s|\(cached\))/,
  marks: { passed: /^--- PASS: [^/ ]+ /, failed: /^--- FAIL: [^/ ]+ /, skipped: /^--- SKIP: [^/ ]+ / },
  failed: /^FAIL(\s+\S+\s+([\d.]+s|\[(build|setup) failed\]))?$/,
  empty: /\[no test(s to run| files)\]$|^go: warning: .* matched no packages/,
  ran: /^ok\s+\S+\s+([\d.]+s|\(cached\))(?!.*no tests to run)/,
  alarms: ["FAIL\tx/y\t1.1s"],
  repeats: true,
  dense: true,
};

/** With no package named, the `ok` line does not say that no test ran. */
const GO_TEST_HERE: Summary = { ...GO_TEST, phantom: /^testing: warning: no tests to run/ };

const COMPILER: Summary = {
  stream: "stderr",
  failed: /^(vet: )?\S+\.go:\d+:\d+: /,
  empty: /^go: warning: .* matched no packages/,
  generic: true,
};

function hasPackagesBelow(module: string): boolean {
  const holdsGo = (folder: string): boolean => listFolder(folder).some(({ name }) => name.endsWith(".go"));
  return findFolder(module, (folder) => folder !== module && holdsGo(folder)) !== undefined;
}

/** In Go each folder is a package, and only `...` goes below it. */
function goPackages(job: Job, words: readonly string[]): Job {
  const module = holding(job.folder, "go.mod") ?? job.folder;
  const name = manifestText(module, "go.mod").match(/^module\s+"?([^\s"]+)/m)?.[1];
  const targets = words.map((word) => {
    const local = name && `${word}/`.startsWith(`${name}/`) ? join(module, word.slice(name.length)) : word;
    const path = resolve(job.folder, local.replace(/\.\.\.$/, ""));
    const isLocal = isKnown(word) && (/^[./]/.test(local) || local.endsWith(".go"));
    return { word, value: path, isLocal, folder: path.endsWith(".go") ? dirname(path) : path };
  });
  const local = targets.filter(({ isLocal }) => isLocal);
  if (local.length === 0) return unresolved(job, words.join(" "));
  const deep = local.filter(({ word }) => word.endsWith("...")).map(({ folder }) => folder);
  const isWhole = deep.includes(module) || (local.some(({ value }) => value === module) && !hasPackagesBelow(module));
  if (isWhole) return { ...job, packages: [module], paths: [], single: deep.length === 0 && targets.length === 1 };
  return {
    ...job,
    packages: [...new Set(local.map(({ folder }) => folder))],
    paths: local.map(({ word, value }) => ({ word, value })),
    reach: deep,
    single: targets.length === 1 && deep.length === 0,
  };
}

function onPackages(byDefault: string): (job: Job, parsed: Arguments) => Job[] {
  return (job: Job, parsed: Arguments): Job[] => {
    const tags = valuesOf(parsed, "-tags --tags").flatMap((value) => wordsOf(value.replaceAll(",", " ")));
    const suite = job.kind === "test" ? suiteNamed(tags) : job.suite;
    return [goPackages({ ...job, suite }, parsed.operands.length > 0 ? parsed.operands : [byDefault])];
  };
}

const BUILD_FLAGS = "-tags= --tags= -o= -p= -ldflags= -gcflags= -mod= -modfile= -buildmode= -overlay=";
const GO = { ecosystem: "go", singleDash: true, operands: "own", folder: "-C=", env: "GOFLAGS" } as const;
const TEST_FLAGS = {
  valued: `${BUILD_FLAGS} -count= -timeout= -parallel= -cpu= -coverprofile= -covermode= -coverpkg= -shuffle= -vet= ` +
    "-bench= -benchtime= -fuzztime= -cpuprofile= -memprofile= -exec= --count= --timeout=",
  picks: "-run= --run= -test.run= -fuzz=",
  narrows: "-short --short -skip=",
  idle: "-list= -n -help",
  writes: "-update",
};

export const GO_RUNNERS: readonly Runner[] = [
  {
    name: "go test",
    commands: "go+test",
    kind: "test",
    ...GO,
    ...TEST_FLAGS,
    summaries: [GO_TEST],
    builds: "-c",
    adjust: (job, parsed) => {
      const isHere = parsed.operands.length === 0 && job.kind === "test";
      return onPackages(".")(isHere ? { ...job, summaries: [GO_TEST_HERE] } : job, parsed);
    },
  },
  {
    name: "go test",
    commands: "gotestsum",
    kind: "test",
    ...GO,
    summaries: [{ closing: /^DONE (\d+ runs, )?\d+ tests?(, \d+ [a-z]+)* in / }],
    valued: "--format= -f= --junitfile= --jsonfile= --packages=",
    idle: "tool",
    adjust: (job, parsed, run) => {
      const own = valuesOf(parsed, "--packages").flatMap((value) => value.split(" "));
      const args = ["test", ...own, ...parsed.operands];
      const inner = readRunner(GO_RUNNERS, { ...run, program: "go", args: args.length > 1 ? args : ["test", "./..."] });
      return inner?.map((each) => ({ ...each, summaries: job.summaries })) ?? [];
    },
  },
  {
    name: "go vet",
    commands: "go+vet",
    kind: "lint",
    ...GO,
    summaries: [COMPILER],
    valued: BUILD_FLAGS,
    idle: "-n",
    adjust: onPackages("."),
  },
  {
    name: "go build",
    commands: "go+build",
    kind: "build",
    ...GO,
    summaries: [COMPILER],
    valued: BUILD_FLAGS,
    idle: "-n",
    adjust: onPackages("."),
  },
  {
    name: "golangci-lint",
    commands: "golangci-lint+run",
    kind: "lint",
    ecosystem: "go",
    operands: "own",
    summaries: [{ closing: /^0 issues\.$/, failed: /^([1-9]\d* issues:$|level=error )/ }],
    valued: "-c= --config= --timeout= --build-tags= -E= --enable= -j= --out-format= --color=",
    picks: "-n --new --new-from-rev= --new-from-merge-base=",
    narrows: "--enable-only= --disable-all -D= --disable= --fast-only --no-config",
    writes: "--fix",
    masks: "--issues-exit-code",
    adjust: onPackages("./..."),
  },
  {
    name: "staticcheck",
    commands: "staticcheck",
    kind: "lint",
    ...GO,
    idle: "-version -explain= -list-checks",
    valued: "-checks= -tags= -f=",
    adjust: onPackages("."),
  },
  // `gofmt -l` exits 0 whatever it finds, so only the form that writes is known here.
  {
    name: "gofmt",
    commands: "gofmt goimports gofumpt",
    requires: "-w",
    kind: "lint",
    suite: "format",
    ecosystem: "go",
    writes: "-w",
  },
  { name: "gofmt", commands: "go+fmt", kind: "lint", suite: "format", ...GO, verifies: "", adjust: onPackages(".") },
];
