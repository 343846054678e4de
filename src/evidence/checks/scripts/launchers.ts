import type { Launcher } from "../output/summary.ts";

const ROWS: readonly Launcher[] = [
  // npm says nothing when a script fails outside a workspace, so it has no alarm.
  {
    program: "npm",
    failed: /^npm (?:error|ERR!) (?:Lifecycle script `(.*)` failed|code ELIFECYCLE)/,
    missing: /^npm (error|ERR!) ([Mm]issing script|No workspaces found|enoent Could not read package\.json)/,
  },
  {
    program: "pnpm",
    failed: /^\[?ELIFECYCLE\b|ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL|^\S+ \S+: Failed$/,
    alarm: " ELIFECYCLE  Command failed with exit code 1.",
    missing: /ERR_PNPM_(RECURSIVE_RUN_)?NO_SCRIPT|^No projects matched the filters|Command "\S+" not found/,
    prefix: /^[\w@./-]+ [\w:.-]+: (?!Failed$)/,
  },
  {
    program: "yarn",
    failed: /^error Command failed/,
    alarm: "error Command failed with exit code 1.",
    passed: /^Done in [\d.]+s\.$/,
    missing: /^(error Command ".*" not found|Usage Error: Couldn't find a script)/,
    prefix: /^\[[\w@./-]+\]: /,
  },
  {
    program: "bun",
    failed: /^error: script "(.*)" exited with code|^\S+ \S+: Exited with code [1-9]/,
    alarm: 'error: script "x" exited with code 1',
    missing: /^error: (Script not found|No packages matched the filter)/,
    prefix: /^[\w@./-]+ [\w:.-]+: (?!Exited with code)/,
  },
  { program: "deno", missing: /^Task not found: / },
  { program: "composer", failed: /^Script .* handling the (\S+) event returned with error code/ },
  {
    program: "turbo",
    failed: /^ERROR +run failed/,
    passed: /^Tasks: +([1-9]\d*) successful, \1 total$/,
    alarm: " ERROR  run failed: command  exited (1)",
    missing: /^(WARNING +)?No tasks were executed|Could not find task/,
    prefix: /^[\w@./-]+:[\w:.-]+: /,
  },
  {
    program: "nx",
    failed: /^NX +(?:Running|Ran) targets? .* failed$/,
    passed: /^NX +Successfully ran targets? /,
    alarm: " NX   Running target x for project x failed",
    missing: /^NX +(No tasks were run|Cannot find (project|configuration))/,
  },
  {
    program: "make",
    failed: /^g?make(?:\[\d+\])?: (?:\*\*\* \[(?:.*: )?(.*)\] |Target .* not remade because of errors)/,
    alarm: "make: *** [Makefile:1: x] Error 1",
    missing:
      /^g?make: (\*\*\* No (rule to make target|targets)|Nothing to be done for .(?!all')|.(?!all')\S+ is up to date)/,
  },
  {
    program: "just",
    failed: /^error: [Rr]ecipe `(.*)` failed/,
    alarm: "error: Recipe `x` failed on line 1 with exit code 1",
    missing: /^error: ([Jj]ustfile does not contain recipe|[Nn]o justfile found)/,
  },
  {
    program: "task",
    failed: /^task: Failed to run task "(.*?)"/,
    alarm: 'task: Failed to run task "x": exit status 1',
    missing: /^task: (Task ".*" does not exist|No Taskfile found)/,
  },
  {
    program: "mise",
    failed: /^\[(\S+)\] ERROR task failed/,
    alarm: "[x] ERROR task failed",
    missing: /^mise ERROR no tasks? /,
    prefix: /^\[[\w:.-]+\] (?!ERROR task|\$ )/,
  },
  { program: "rake", failed: /^rake aborted!/, missing: /^Don't know how to build task/ },
  { program: "concurrently", failed: / exited with code [1-9]\d*$/, prefix: /^\[[\w:.-]+\] / },
];

export function launcherOf(program: string): Launcher {
  return ROWS.find((row) => row.program === program) ?? { program };
}
