import { dirname, resolve } from "pathe";
import { passedIn, type Run } from "../../../shell/line.ts";
import { has, isListed, parseArguments, valueOf } from "../../../shell/options.ts";
import type { Job } from "../job.ts";
import { readName } from "../names.ts";
import { holding, manifestText } from "../packages.ts";
import { isIdle } from "../runner.ts";
import { launcherOf } from "./launchers.ts";
import { isTrivial, namedJob, readBody } from "./script.ts";

/** A program that runs named targets. Lists are separated by spaces. */
export interface TaskRunner {
  readonly programs: string;
  /** How a target is run, before its name. */
  readonly command: string;
  readonly files: string;
  /** Finds the names of the targets in one of `files`. */
  readonly targets: RegExp;
  readonly valued?: string;
  readonly folder?: string;
  readonly file?: string;
  readonly idle?: string;
  /** Words after the first target are its arguments, not further targets. */
  readonly takesArguments?: true;
}

export const TASK_RUNNERS: readonly TaskRunner[] = [
  {
    programs: "make gmake",
    command: "make",
    files: "GNUmakefile makefile Makefile",
    targets: /^([\w./-]+)[ \t]*:(?!=|:=)/gm,
    valued: "-I -o -W",
    folder: "-C --directory",
    file: "-f --file --makefile",
    idle: "-n --just-print --dry-run --recon -q --question -t --touch -p -v",
  },
  {
    programs: "just",
    command: "just",
    files: "justfile Justfile .justfile",
    targets: /^@?([\w-]+)(?:[ \t]+(?:\*\w+|\w+=\S+))*[ \t]*:(?!=)/gm,
    folder: "-d --working-directory",
    file: "-f --justfile",
    idle: "-n --dry-run -l --list -s --show --summary --evaluate --dump --fmt",
    takesArguments: true,
  },
  {
    programs: "task go-task",
    command: "task",
    files: "Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml",
    targets: /^ {2}["']?([\w:-]+)["']?:(?=\s)/gm,
    valued: "-o --output",
    folder: "-d --dir",
    file: "-t --taskfile",
    idle: "-n --dry -l --list -a --list-all --summary --status -w --watch",
  },
  {
    programs: "mise",
    command: "mise run",
    files: "mise.toml .mise.toml",
    targets: /^\[tasks\.["']?([\w:-]+)["']?\]/gm,
    valued: "-j --jobs -E --env -o --output",
    folder: "-C --cd",
    idle: "-n --dry-run",
    takesArguments: true,
  },
  {
    programs: "rake",
    command: "rake",
    files: "Rakefile",
    targets: /^[ \t]*task[ (]+:?["']?(\w+)/gm,
    idle: "-n --dry-run -T --tasks -P",
  },
];

/** Catches a recipe that runs nothing, or that throws its status away. */
function asRecipeAllows(job: Job, name: string, text: string): Job {
  const lines = text.split(/\r?\n/);
  const at = lines.findIndex((line) => line.startsWith(`${name}:`));
  if (at < 0 || lines.findLastIndex((line) => line.startsWith(`${name}:`)) !== at) return job;
  if (lines[at]!.slice(name.length + 1).replace(/#.*/, "").trim() !== "") return job;
  const end = lines.findIndex((line, index) => index > at && /^[^\s#]/.test(line));
  if (/^(if|else|endif)/.test(lines[end] ?? "")) return job;
  const steps = lines.slice(at + 1, end < 0 ? undefined : end).join("\n").replaceAll("\\\n", " ").split("\n")
    .map((line) => line.trim()).filter((line) => line !== "" && line[0] !== "#");
  const working = steps.flatMap((step) => {
    const line = readBody(step.replace(/^[@+-]+/, "").replace(/\$[({][^$(){}]*[)}]|\{\{[^{}]*\}\}/g, "x"), job.folder);
    if (line?.runs.every(isTrivial)) return [];
    return [!/^[@+]*-/.test(step) && (!line || line.runs.some((run) => !isTrivial(run) && passedIn(line.ifZero, run)))];
  });
  if (working.length === 0) return { ...job, hollow: `the target "${name}" checks nothing` };
  return working.includes(true) ? job : { ...job, masked: true };
}

const HARMLESS_VARIABLES = /^(V|VERBOSE|CI|CC|CXX|PYTHON|GO|SHELL|JOBS|\w*COLOR|(C|CXX|LD)FLAGS)=/;
const NARROWING_VARIABLES = "TEST TESTS T ARGS TESTARGS TEST_ARGS TESTFLAGS TESTOPTS PKG PKGS RUN FILTER SPEC " +
  "PYTEST_ADDOPTS PYTEST_ARGS";

/** What `make`, `just`, `task`, `mise run` or `rake` checks, going by the names of the targets. */
export function taskJobs(run: Run): Job[] | undefined {
  const isRailsTask = run.program === "rails" && /^(test:|spec)/.test(run.args[0] ?? "");
  const row = TASK_RUNNERS.find(({ programs }) => isListed(programs, isRailsTask ? "rake" : run.program));
  if (!row) return undefined;
  const program = row.programs.split(" ")[0]!;
  const valued = `${row.valued} ${row.folder} ${row.file}`;
  const isRun = program === "mise" && isListed("run r", run.args[0] ?? "");
  const parsed = parseArguments(run.args.slice(isRun ? 1 : 0), { valued, leading: row.takesArguments });
  if (has(parsed, `--help -h --version ${row.idle}`) || isIdle(run.args)) return [];
  const start = resolve(run.folder, valueOf(parsed, row.folder ?? "") ?? ".");
  const file = valueOf(parsed, row.file ?? "");
  const inFile = file === undefined ? undefined : dirname(resolve(start, file));
  const folder = program === "make" ? start : inFile ?? holding(start, row.files) ?? start;
  const words = parsed.operands.slice(0, parsed.dashesAt).filter((word) => !/^(\d+|:::|--)$/.test(word));
  const [first, ...rest] = words.filter((word) => !word.includes("="));
  const areTargets = !row.takesArguments || run.args.includes(":::") || (program === "just" && rest.every(readName));
  const targets = first === undefined ? [] : [first, ...areTargets ? rest : []];
  const args = [
    ...[...run.env].filter(([name]) => isListed(NARROWING_VARIABLES, name)).map(([name, value]) => `${name}=${value}`),
    ...words.filter((word) => word.includes("=") && !HARMLESS_VARIABLES.test(word)),
    ...areTargets ? [] : rest,
    ...parsed.operands.slice(parsed.dashesAt ?? parsed.operands.length),
  ];
  const text = isListed("make just", program)
    ? (file === undefined ? row.files.split(" ") : [file]).map((name) => manifestText(folder, name)).find(Boolean) ?? ""
    : "";
  if (targets.length === 0 && program === "make") targets.push(text.match(/^(\w[\w./-]*)[ \t]*:(?!=)/m)?.[1] ?? "all");
  const jobs = targets.flatMap((name) => {
    // By GNU's convention `make check` runs the tests.
    const named = readName(program !== "make" ? name : name === "check" ? "test" : name === "all" ? "build" : name);
    if (!named) return [];
    const job = namedJob(named, program, folder, args);
    const masked = program === "make" && has(parsed, "-i --ignore-errors");
    return [asRecipeAllows({ ...job, masked, script: { name }, launchers: [launcherOf(program)] }, name, text)];
  });
  return jobs.length > 0 ? jobs : undefined;
}
