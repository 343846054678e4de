import type { Summary } from "../output/summary.ts";
import { type Runner, wholeTestFolder } from "../runner.ts";

const MINITEST: Summary = { closing: /^\d+ (runs|tests), \d+ assertions, \d+ failures, \d+ errors/ };

export const RUBY: readonly Runner[] = [
  {
    name: "rspec",
    commands: "rspec",
    kind: "test",
    ecosystem: "ruby",
    summaries: [{ closing: /^\d+ examples?, \d+ failures?/ }],
    valued: "-f= --format= -o= --out= -r= --require= -I= --seed= --order=",
    picks: "-e= --example= -E= --example-matches= --only-failures -n --next-failure",
    narrows: "-t= --tag= -P= --pattern= --exclude-pattern=",
    idle: "-v --init",
    env: "SPEC_OPTS",
    adjust: (job) => [wholeTestFolder(job)],
  },
  {
    name: "minitest",
    commands: "rails+test rails+t",
    kind: "test",
    ecosystem: "ruby",
    summaries: [MINITEST],
    climbs: true,
    valued: "-s= --seed=",
    picks: "-n= --name= -i=",
    narrows: "-e= --exclude=",
  },
  {
    name: "minitest",
    commands: "ruby",
    kind: "test",
    ecosystem: "ruby",
    summaries: [MINITEST],
    valued: "-I= -r= -s= --seed=",
    picks: "-n= --name=",
    idle: "-c -e=",
    adjust: (job, { operands }) => /(_test|(^|\/)test_\w+)\.rb$/.test(operands[0] ?? "") ? [job] : [],
  },
  {
    name: "rubocop",
    commands: "rubocop standardrb",
    kind: "lint",
    ecosystem: "ruby",
    summaries: [{
      closing: /^[1-9]\d* files? inspected, no offenses detected/,
      failed: /^\d+ files? inspected, \d+ offenses? detected/,
      empty: /^0 files inspected/,
    }],
    valued: "-c= --config= -f= --format= -r= --require= -o=",
    narrows: "--only= --except=",
    idle: "-v -V -L --list-target-files --show-cops --init --auto-gen-config",
    writes: "-a -A -x --autocorrect --autocorrect-all --auto-correct --fix --fix-layout",
  },
];
