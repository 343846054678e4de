import { resolve } from "pathe";
import { isKnown, type Run, type Wrapper } from "../../../shell/line.ts";
import { type Arguments, has, isListed, parseArguments, valueOf, valuesOf } from "../../../shell/options.ts";
import { type Job, unresolved } from "../job.ts";
import { readName } from "../names.ts";
import { folderNamed, holding, packageOf } from "../packages.ts";
import { isIdle } from "../runner.ts";
import { launcherOf } from "./launchers.ts";
import { type Call, namedJob, scriptJobs, scriptsAt, type Search } from "./script.ts";
import { select, workspaceRoot } from "./workspace.ts";

/** A package manager, as far as it runs scripts. Lists are separated by spaces. */
interface Manager {
  readonly manifests: string;
  /** The subcommands that run a script. */
  readonly verbs: string;
  /** Its own subcommands. When given, any other word is a script, or else a program of the package. */
  readonly builtins?: string;
  readonly valued?: string;
  readonly folder?: string;
  readonly selects?: string;
  readonly all?: string;
}

const COMMON = "add remove install i ci update upgrade up init create link unlink publish pack why list ls info " +
  "outdated audit config cache help version exec dlx";

const MANAGERS: Readonly<Record<string, Manager>> = {
  npm: {
    manifests: "package.json",
    verbs: "run run-script",
    valued: "--loglevel --script-shell",
    folder: "--prefix -C",
    selects: "-w --workspace",
    all: "--workspaces --ws",
  },
  pnpm: {
    manifests: "package.json",
    verbs: "run run-script",
    builtins: `${COMMON} store prune rebuild deploy patch`,
    valued: "--reporter --workspace-concurrency --loglevel",
    folder: "-C --dir --prefix",
    selects: "-F --filter --filter-prod",
    all: "-r --recursive",
  },
  yarn: {
    manifests: "package.json",
    verbs: "run",
    builtins: `${COMMON} check set plugin`,
    valued: "-j --jobs --exclude --from",
    folder: "--cwd",
    selects: "--include",
  },
  bun: {
    manifests: "package.json",
    verbs: "run",
    builtins: `${COMMON} test build x pm repl`,
    folder: "--cwd",
    selects: "-F --filter",
    all: "--workspaces",
  },
  deno: {
    manifests: "deno.json deno.jsonc package.json",
    verbs: "task",
    valued: "-c --config",
    folder: "--cwd",
    selects: "-f --filter",
    all: "-r --recursive",
  },
  node: { manifests: "package.json", verbs: "" },
  composer: {
    manifests: "composer.json",
    verbs: "run run-script",
    builtins: `${COMMON} validate require`,
    folder: "-d --working-dir",
  },
};

interface Request {
  readonly options: Arguments;
  readonly name: string;
  readonly args: readonly string[];
  /** Undefined for the package that it is run in; empty for every member of the workspace. */
  readonly selectors?: readonly string[];
}

function valuedOf({ valued, folder, selects }: Manager): string {
  return `${valued} ${folder} ${selects}`;
}

function selectorsIn(options: Arguments, manager: Manager): string[] | undefined {
  const selectors = valuesOf(options, manager.selects ?? "");
  return selectors.length > 0 || has(options, manager.all ?? "") ? selectors : undefined;
}

/** npm takes every option before `--` for itself, wherever it stands. */
function npmRequest(args: readonly string[], manager: Manager): Request | undefined {
  const options = parseArguments(args.map((arg) => arg === "-ws" ? "--ws" : arg), { valued: valuedOf(manager) });
  const [verb = "", ...rest] = options.operands;
  const [name, ...words] = isListed("test t tst", verb) ? ["test", ...rest] : isListed(manager.verbs, verb) ? rest : [];
  return name === undefined ? undefined : { options, name, args: words, selectors: selectorsIn(options, manager) };
}

function requestOf({ program, args }: Run, manager: Manager): Request | undefined {
  if (program === "npm") return npmRequest(args, manager);
  const options = { options: [] as Arguments["options"], operands: args };
  const next = (): string | undefined => {
    const parsed = parseArguments(options.operands, { valued: valuedOf(manager), leading: true });
    options.options = [...options.options, ...parsed.options];
    options.operands = parsed.operands.slice(1);
    return parsed.operands[0];
  };
  let name = next();
  let selectors: string[] | undefined;
  if (program === "yarn" && name === "workspace") [selectors, name] = [[next() ?? ""], next()];
  else if (program === "yarn" && name === "workspaces") {
    name = next();
    if (name === "foreach") name = next();
    const left = valuesOf(options, "--exclude").map((each) => `!${each}`);
    selectors = has(options, "--since --from -R") ? ["since"] : [...valuesOf(options, "--include"), ...left];
  }
  if (isListed(manager.verbs, name ?? "") || (selectors && name === "exec")) name = next();
  else if (program === "node" ? !has(options, "--run") : isListed(manager.builtins ?? name, name ?? "")) {
    return undefined;
  }
  if (name === undefined) return undefined;
  const { operands } = options;
  return {
    options,
    name: program === "pnpm" && name === "t" ? "test" : name,
    args: operands[0] === "--" ? operands.slice(1) : operands,
    selectors: selectors ?? selectorsIn(options, manager),
  };
}

/** Runs a script in each of these packages. Those that lack it, or whose script checks nothing, drop out. */
export function acrossPackages(folders: readonly string[], call: Omit<Call, "folder">, search: Search): Job[] {
  const jobs = folders.flatMap((folder) =>
    scriptsAt(folder, call.program)?.has(call.name) ? scriptJobs({ ...call, folder }, search) ?? [] : []
  );
  const real = jobs.filter(({ hollow }) => !hollow);
  return real.length > 0 ? real.map((job) => ({ ...job, several: job.several || folders.length > 1 })) : jobs;
}

/** For a selection in which no package can be seen to have the script. */
export function lostJobs(run: Run, name: string, selectors: readonly string[], found: readonly string[]): Job[] {
  const named = readName(name);
  if (!named) return [];
  const job = { ...namedJob(named, run.program, run.folder, []), several: true, launchers: [launcherOf(run.program)] };
  const hollow = found.length > 0 ? `no selected package has a script "${name}"` : undefined;
  return [unresolved({ ...job, hollow, script: { name } }, selectors.join(" ") || "workspaces")];
}

/** What `npm run`, `pnpm`, `yarn`, `bun run`, `deno task`, `node --run` or `composer` checks. */
export function managerJobs(run: Run, search: Search): readonly Job[] | undefined {
  const manager = Object.hasOwn(MANAGERS, run.program) ? MANAGERS[run.program] : undefined;
  const request = manager && requestOf(run, manager);
  if (!request || !isKnown(request.name)) return undefined;
  const { options, name, args, selectors } = request;
  if (has(options, "--help -h --version -v --dry-run") || isIdle(args)) {
    return [];
  }
  const start = resolve(run.folder, valueOf(options, manager.folder ?? "") ?? ".");
  const atRoot = run.program === "pnpm" && has(options, "-w --workspace-root") ? workspaceRoot(start) : undefined;
  const folder = atRoot ?? holding(start, manager.manifests) ?? start;
  const skipsHooks = has(options, "--ignore-scripts") || !isListed("npm pnpm yarn bun", run.program) ||
    (run.program === "yarn" && holding(folder, ".yarnrc.yml") !== undefined);
  const call = { program: run.program, name, args, hooks: !skipsHooks, env: run.env };
  const folders = selectors ? select(start, selectors) : [folder];
  if (manager.builtins && !folders.some((each) => scriptsAt(each, run.program)?.has(name))) {
    const program = { ...run, program: name, typed: name, args, wrappers: [] };
    const jobs = (selectors ? folders : [start]).flatMap((each) =>
      search.jobsOf({ ...program, folder: each }, search) ?? []
    );
    const launcher = launcherOf(run.program);
    if (jobs.length > 0) return jobs.map((job) => ({ ...job, several: folders.length > 1, launchers: [launcher] }));
  }
  if (selectors) {
    const jobs = acrossPackages(folders, call, search);
    return jobs.length > 0 ? jobs : readName(name) && lostJobs(run, name, selectors, folders);
  }
  const jobs = scriptJobs({ ...call, folder }, search);
  const isAbsent = has(options, "--if-present") && !scriptsAt(folder, run.program)?.has(name);
  return isAbsent ? jobs?.map((job) => ({ ...job, hollow: `there is no script "${name}"` })) : jobs;
}

function wrapperSelectors({ program, args }: Wrapper): string[] | undefined {
  const manager = isListed("npm npx pnpm", program) ? MANAGERS[program === "npx" ? "npm" : program]! : undefined;
  return manager && selectorsIn(parseArguments(args, { valued: valuedOf(manager) }), manager);
}

/** Follows `pnpm --filter web exec`, `npm exec -w web` and `uv run --package api` to the packages that they mean. */
export function inSelectedPackages(
  run: Run,
  find: (run: Run) => readonly Job[] | undefined,
): readonly Job[] | undefined {
  const wrapper = run.wrappers.findLast(wrapperSelectors);
  if (wrapper) {
    const selectors = wrapperSelectors(wrapper)!;
    const folders = select(run.folder, selectors);
    const launchers = [launcherOf(wrapper.program)];
    const jobs = (folders.length > 0 ? folders : [run.folder]).map((folder) => find({ ...run, folder }));
    return jobs[0] && jobs.flatMap((each) => each ?? []).map((job) => {
      const one = { ...job, several: folders.length !== 1, launchers: [...job.launchers, ...launchers] };
      return folders.length > 0 ? one : unresolved(one, selectors.join(" ") || "workspaces");
    });
  }
  const uv = run.wrappers.find(({ program }) => program === "uv");
  const name = uv && valueOf(parseArguments(uv.args, { valued: "--package" }), "--package");
  if (name === undefined) return find(run);
  const member = folderNamed(packageOf(run.folder, "python") ?? run.folder, "pyproject.toml", name);
  return find(run)?.map((job) => {
    if (job.paths.length > 0) return job;
    return member ? { ...job, packages: [member] } : unresolved(job, `--package ${name}`);
  });
}
