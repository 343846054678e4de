import { basename, resolve } from "pathe";
import { type Arguments, has, valueOf } from "../../../shell/options.ts";
import { type Job, withFilter } from "../job.ts";
import type { Summary } from "../output/summary.ts";
import { holding, readManifest } from "../packages.ts";
import { placed, type Runner, withOperands } from "../runner.ts";

const DENO_LINT: Summary = {
  stream: "stderr",
  closing: /^Checked \d+ files?$/,
  failed: /^(Found \d+ problems?|error: Found \d+ not formatted file|Error linting: )/,
  empty: /^error: No target files found/,
  alarms: ["Found 1 problem"],
  first: /^Found \d+ problem/,
  dense: true,
};

const BIOME = {
  kind: "lint",
  ecosystem: "js",
  summaries: [{
    closing: /^Checked [1-9]\d* files? in /,
    failed: /^(Found \d+ errors?\.$|× Some (errors|warnings) were emitted)/,
    empty: /^Checked 0 files in /,
    alarms: ["Found 1 error."],
  }],
  valued: "--config-path= --reporter= --max-diagnostics= --diagnostic-level= --colors=",
  picks: "--changed --staged --since=",
  narrows: "--only= --skip=",
  writes: "--write --fix --apply --apply-unsafe",
  strict: "--error-on-warnings",
} as const;

function typescriptProject(job: Job, parsed: Arguments): Job[] {
  const builds = has(parsed, "-b --build");
  if (!builds && parsed.operands.length > 0) {
    return [placed(withOperands({ ...job, paths: [] }, parsed.operands), true)];
  }
  const named = builds ? parsed.operands : [valueOf(parsed, "-p --project")].filter((each) => each !== undefined);
  const projects = named.length > 0 ? named : [holding(job.folder, "tsconfig.json") ?? job.folder];
  return projects.map((project) => {
    const file = project.endsWith(".json") ? basename(project) : "tsconfig.json";
    const folder = resolve(job.folder, project, project.endsWith(".json") ? ".." : ".");
    const config = readManifest(folder, file);
    const isOnlyReferences = Array.isArray(config?.files) && config.files.length === 0 && !config.include;
    const hollow = isOnlyReferences && !builds ? `${file} lists no files, so only \`tsc -b\` checks any` : undefined;
    const one = placed({ ...job, folder, paths: [], hollow }, false);
    return file === "tsconfig.json" ? one : withFilter(one, `-p ${file}`, project);
  });
}

export const JAVASCRIPT_STATIC: readonly Runner[] = [
  {
    name: "tsc",
    commands: "tsc tsgo vue-tsc",
    kind: "types",
    ecosystem: "js",
    summaries: [{ failed: /(^|: | - )error TS\d+: /, empty: /^tsc: The TypeScript Compiler/ }],
    operands: "own",
    valued: "-p= --project= -t= --target= -m= --module= --moduleResolution= --lib= --outDir= --rootDir= --jsx= " +
      "--types= --tsBuildInfoFile= --declarationDir=",
    idle: "-w -v --init --showConfig --listFilesOnly --all --clean --dry --noCheck",
    adjust: (job, parsed) =>
      typescriptProject(job, { ...parsed, operands: parsed.operands.filter((word) => !/^(true|false)$/.test(word)) }),
  },
  {
    name: "svelte-check",
    commands: "svelte-check",
    kind: "types",
    ecosystem: "js",
    summaries: [{ closing: /^svelte-check found \d+ errors?/ }],
    operands: "own",
    strict: "--fail-on-warnings",
    folder: "--workspace=",
  },
  {
    name: "deno check",
    commands: "deno+check",
    kind: "types",
    ecosystem: "js",
    summaries: [{ stream: "stderr", failed: /^(error: )?(Type checking failed|TS\d+ \[ERROR\])/ }],
    valued: "-c= --config= --import-map=",
  },
  {
    name: "deno lint",
    commands: "deno+lint",
    kind: "lint",
    ecosystem: "js",
    summaries: [DENO_LINT],
    valued: "-c= --config=",
    narrows: "--ignore= --rules-include= --rules-exclude=",
    idle: "--rules",
    writes: "--fix",
  },
  {
    name: "deno fmt",
    commands: "deno+fmt",
    kind: "lint",
    suite: "format",
    ecosystem: "js",
    summaries: [DENO_LINT],
    valued: "-c= --config= --ext= --line-width=",
    verifies: "--check",
  },
  {
    name: "eslint",
    commands: "eslint eslint_d next+lint",
    kind: "lint",
    ecosystem: "js",
    summaries: [{
      closing: /^✖ \d+ problems? \(\d+ errors?, \d+ warnings?\)$/,
      failed: /^(ESLint found too many warnings|\d+:\d+ +error {2})/,
    }, { closing: /^✔ No ESLint warnings or errors/ }],
    valued: "-c= --config= --ext= -f= --format= -o= --output-file= --ignore-path= --cache-location= --parser= " +
      "--cache-strategy= --plugin= --env= --concurrency=",
    narrows: "--rule= --ignore-pattern= --no-eslintrc --no-config-lookup --dir= --file=",
    idle: "-v --init --print-config= --env-info --inspect-config --fix-dry-run",
    writes: "--fix --suppress-all",
    strict: "--max-warnings=",
  },
  { name: "biome", commands: "biome+check biome+lint biome+ci", ...BIOME },
  { name: "biome", commands: "biome+format", suite: "format", ...BIOME },
  {
    name: "oxlint",
    commands: "oxlint",
    kind: "lint",
    ecosystem: "js",
    summaries: [{ closing: /^Found \d+ warnings? and \d+ errors?\.$/, empty: /^Finished in \S+ on 0 files/ }],
    valued: "-c= --config= -D= --deny= -W= --warn= -A= --allow= -f= --format= --tsconfig= --ignore-path=",
    idle: "-V --rules --init --print-config",
    writes: "--fix --fix-suggestions --fix-dangerously",
    strict: "--deny-warnings --max-warnings=",
  },
  {
    name: "stylelint",
    commands: "stylelint",
    kind: "lint",
    suite: "styles",
    ecosystem: "js",
    valued: "-c= --config= -f= --formatter= -i= --ignore-path= --custom-syntax= --max-warnings=",
    idle: "-v --print-config",
    writes: "--fix",
  },
  {
    name: "prettier",
    commands: "prettier",
    requires: "-c --check -l --list-different -w --write",
    kind: "lint",
    suite: "format",
    ecosystem: "js",
    summaries: [{
      closing: /^All matched files use Prettier code style!/,
      failed: /^(\[warn\] Code style issues found|\[error\] |Error occurred when checking code style)/,
    }],
    valued: "--config= --ignore-path= --log-level= --plugin= --parser= --cache-location=",
    writes: "-w --write",
  },
  {
    name: "vite build",
    commands: "vite+build",
    kind: "build",
    ecosystem: "js",
    summaries: [{
      closing: /^✓ built in /,
      failed: /^(error during build:|[✗x] Build failed)/,
      alarms: ["error during build:"],
    }],
    operands: "own",
    idle: "-w",
  },
  {
    name: "next build",
    commands: "next+build",
    kind: "build",
    ecosystem: "js",
    summaries: [{ failed: /^(Failed to compile\.|> Build (error occurred|failed))/ }],
    operands: "own",
  },
  {
    name: "bundler",
    commands: "nuxt+build nuxi+build astro+build nest+build ng+build react-scripts+build tsup tsdown webpack",
    kind: "build",
    ecosystem: "js",
    operands: "own",
    idle: "serve watch init info -w -v",
    climbs: true,
  },
];
