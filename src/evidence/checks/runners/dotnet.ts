import { dirname, resolve } from "pathe";
import type { Arguments } from "../../../shell/options.ts";
import type { Job } from "../job.ts";
import { placed, type Runner } from "../runner.ts";

/** A project or solution file stands for its folder. */
function inProject(job: Job, { operands, dashesAt }: Arguments): Job[] {
  const word = operands.slice(0, dashesAt).find((operand) => !/^\/\w+:/.test(operand));
  if (word === undefined) return [job];
  const path = resolve(job.folder, word);
  return [
    placed({ ...job, paths: [{ word, value: /\.(\w+proj|slnx?|dll)$/.test(path) ? dirname(path) : path }] }, false),
  ];
}

const DOTNET_CLI = {
  ecosystem: "dotnet",
  singleDash: true,
  operands: "own",
  valued: "-c= --configuration= -f= --framework= -r= --runtime= -v= --verbosity= -l= --logger= -o= --output= -s= " +
    "--settings= --collect= --results-directory= --severity=",
  adjust: inProject,
} as const;

export const DOTNET: readonly Runner[] = [
  {
    name: "dotnet test",
    commands: "dotnet+test",
    kind: "test",
    ...DOTNET_CLI,
    summaries: [{
      closing: /^((Passed|Failed|Skipped)! +- Failed: +\d+, |Test summary: total: \d+|Total tests: \d+$)/,
      tallies: /^(Passed|Failed|Skipped): \d+$/,
      wordFirst: true,
      failed: /^(Test Run (Failed|Aborted)|The active test run was aborted)|: error [A-Z]+\d+: /,
      // With no test project it restores, says nothing more and exits 0.
      empty: /^(No test (is available|matches)|Determining projects to restore)/,
      ran: /^Test run summary: Passed!/,
      alarms: ["Failed!  - Failed:     1, Passed:     1, Skipped:     1", "a.cs(1,1): error CS1111: x"],
      first: /^Determining projects to restore/,
      repeats: true,
    }, {
      closing: /^Test run summary: Passed!/,
      tallies: /^(total|failed|succeeded|skipped): \d+$/,
      wordFirst: true,
      failed: /^Test run summary: Failed!/,
      empty: /^Test run summary: Zero tests ran/,
    }],
    picks: "--filter= --filter-class= --filter-method=",
    idle: "-t --list-tests",
  },
  {
    name: "dotnet build",
    commands: "dotnet+build",
    kind: "build",
    ...DOTNET_CLI,
    summaries: [{
      closing: /^(0 Error\(s\)$|Build succeeded (with \d+ warning\(s\) )?in )/,
      failed: /^(Build (FAILED\.|failed with)|[1-9]\d* Error\(s\)$)/,
      uncounted: true,
    }],
  },
  {
    name: "dotnet format",
    commands: "dotnet+format",
    kind: "lint",
    suite: "format",
    ...DOTNET_CLI,
    verifies: "--verify-no-changes",
  },
];
