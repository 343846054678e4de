import { resolve } from "pathe";
import { type Arguments, has, parseArguments, valuesOf } from "../../../shell/options.ts";
import { type Job, unresolved } from "../job.ts";
import type { Summary } from "../output/summary.ts";
import { folderNamed, foldersFrom, listSetting, manifestText, nearest } from "../packages.ts";
import { filtersIn, IDLE, type Runner } from "../runner.ts";

const COMPILER: Summary = {
  stream: "stderr",
  closing: /^Finished .* target\(s\) in /,
  failed: /^error: could not compile /,
  uncounted: true,
};

function isWorkspace(folder: string): boolean {
  return /^\[workspace[\].]/m.test(manifestText(folder, "Cargo.toml"));
}

function cargoPackages(job: Job, parsed: Arguments): Job {
  const home = job.packages[0];
  if (!home) return job;
  const workspace = nearest(home, isWorkspace);
  const names = valuesOf(parsed, "-p --package");
  if (names.length > 0) {
    const packages = names.flatMap((name) => folderNamed(workspace ?? home, "Cargo.toml", name) ?? []);
    return packages.length > 0 ? { ...job, packages, reach: [] } : unresolved(job, `-p ${names.join(" ")}`);
  }
  if (workspace && has(parsed, "--workspace --all")) {
    const excluded = valuesOf(parsed, "--exclude");
    if (excluded.length === 0) return { ...job, packages: [workspace] };
    const left = excluded.map((name) => folderNamed(workspace, "Cargo.toml", name));
    const packages = [...foldersFrom(workspace)]
      .filter((folder) => !left.includes(folder) && /^\[package\]/m.test(manifestText(folder, "Cargo.toml")));
    return { ...job, packages: left.includes(undefined) ? [] : packages, reach: [] };
  }
  const manifest = manifestText(home, "Cargo.toml");
  const members = listSetting(manifest, "default-members")?.map((member) => resolve(home, member));
  // Only a workspace with no package of its own runs every member by default.
  return { ...job, reach: members ?? (home === workspace && !/^\[package\]/m.test(manifest) ? undefined : []) };
}

/** What follows `--` goes to the test binaries. */
function cargoTests(job: Job, parsed: Arguments): Job[] {
  const at = parsed.dashesAt ?? parsed.operands.length;
  const inner = parseArguments(parsed.operands.slice(at), { valued: "--test-threads --skip --format --color -Z" });
  if (has(inner, IDLE)) return [];
  const names = [...parsed.operands.slice(0, at), ...inner.operands].map((word) => ({
    word,
    value: word,
    picks: true,
  }));
  const scoped = cargoPackages(job, parsed);
  const binaries = parsed.options.filter(({ name }) => /^--(lib|test|bin|doc|tests|bins|all-targets)$/.test(name));
  const single = binaries.length === 1 && !binaries[0]!.name.endsWith("s") && scoped.packages.length === 1 &&
    scoped.reach?.length === 0;
  return [{ ...scoped, single, filters: [...scoped.filters, ...names, ...filtersIn(inner, "--ignored", "--skip")] }];
}

const CARGO = {
  ecosystem: "rust",
  operands: "own",
  climbs: true,
  valued: "-p= --package= -F= --features= -j= --jobs= --target= --target-dir= --profile= -P= --color= --config= " +
    "--message-format= -Z= --exclude= --test-threads= --retries=",
  narrows: "--lib --bins --doc --test= --bin= --example= --examples --bench=",
  folder: "--manifest-path=",
  adjust: (job: Job, parsed: Arguments): Job[] => [cargoPackages(job, parsed)],
} as const;

export const RUST: readonly Runner[] = [
  {
    name: "cargo test",
    commands: "cargo+test cargo+t",
    kind: "test",
    ...CARGO,
    summaries: [{
      closing: /^test result: (ok|FAILED)\. \d+ passed/,
      failed: /^error: (test failed|doctest failed|could not compile |\d+ targets? failed)/,
      alarms: ["test result: FAILED. 1 passed; 1 failed; 1 ignored", "error: test failed, to rerun pass `--lib`"],
      first: /^Finished .* target\(s\) in /,
      usesBoth: true,
      repeats: true,
    }],
    builds: "--no-run",
    adjust: cargoTests,
  },
  {
    name: "nextest",
    commands: "cargo+nextest+run cargo+nextest+r",
    kind: "test",
    ...CARGO,
    summaries: [{
      stream: "stderr",
      closing: /^Summary \[ *[\d.]+s\] [\d/]+ tests? run: /,
      failed: /^error: (test run failed|could not compile )/,
    }],
    picks: "-E= --filterset= --filter-expr= --partition=",
    builds: "--no-run",
    adjust: cargoTests,
  },
  { name: "clippy", commands: "cargo+clippy", kind: "lint", ...CARGO, summaries: [COMPILER], writes: "--fix" },
  { name: "cargo check", commands: "cargo+check cargo+c", kind: "types", ...CARGO, summaries: [COMPILER] },
  { name: "cargo build", commands: "cargo+build cargo+b", kind: "build", ...CARGO, summaries: [COMPILER] },
  {
    name: "rustfmt",
    commands: "cargo+fmt",
    kind: "lint",
    suite: "format",
    ...CARGO,
    summaries: [{ failed: /^Diff in \S+\.rs/ }],
    adjust: (job, parsed, run) => [{ ...cargoPackages(job, parsed), rewrites: !run.args.includes("--check") }],
  },
];
