import { basename, join } from "pathe";
import { exists } from "../../../platform/files.ts";
import type { Run } from "../../../shell/line.ts";
import { type Arguments, has, isListed, parseArguments, valuesOf } from "../../../shell/options.ts";
import { type Job, unresolved, withFilter } from "../job.ts";
import { readName } from "../names.ts";
import { findFolder, holding, readManifest } from "../packages.ts";
import { launcherOf } from "./launchers.ts";
import { acrossPackages, lostJobs } from "./managers.ts";
import { jobsOfSteps, namedJob, quoted, scriptsAt, type Search } from "./script.ts";
import { isLike, select, workspaceRoot } from "./workspace.ts";

function split({ operands, dashesAt }: Arguments): [string[], string[]] {
  return [operands.slice(0, dashesAt), operands.slice(dashesAt ?? operands.length)];
}

/** turbo and lerna run the scripts of a workspace's packages. */
function workspaceTasks(run: Run, search: Search): Job[] | undefined {
  const valued = "-F --filter --scope --ignore --concurrency --cache-dir --output-logs --log-order --ui --env-mode";
  const parsed = parseArguments(run.args, { valued });
  const [words, args] = split(parsed);
  if (words[0] !== "run" && (run.program === "lerna" || isListed("watch prune ls query gen", words[0] ?? ""))) {
    return undefined;
  }
  if (has(parsed, "--help -h --dry --dry-run --graph")) return [];
  const given = [...valuesOf(parsed, "-F --filter --scope"), ...valuesOf(parsed, "--ignore").map((each) => `!${each}`)];
  const home = holding(run.folder, "package.json") ?? run.folder;
  const root = workspaceRoot(run.folder);
  const tasks = words.slice(words[0] === "run" ? 1 : 0);
  const jobs = tasks.flatMap((task) => {
    const [name = "", member] = task.split("#").reverse();
    const selectors = has(parsed, "--affected --since") ? ["affected"] : member ? [member] : given;
    const isLocal = selectors.length === 0 && run.program === "turbo" && home !== root;
    const folders = isLocal ? [home] : select(run.folder, selectors);
    const found = acrossPackages(folders, { program: "npm", name, args, hooks: true, env: run.env }, search)
      .map((job) => ({ ...job, several: true, launchers: [...job.launchers, launcherOf(run.program)] }));
    return found.length > 0 ? found : lostJobs(run, name, selectors, folders);
  });
  return jobs.length > 0 ? jobs : undefined;
}

function nx(run: Run): Job[] | undefined {
  const valued =
    "-t --target --targets -p --projects --exclude -c --configuration --base --head --parallel --output-style";
  const parsed = parseArguments(run.args, { valued });
  if (has(parsed, "--help --watch --graph --dry-run")) return [];
  const [verb = "", ...rest] = parsed.operands;
  const list = (options: string): string[] => valuesOf(parsed, options).flatMap((value) => value.split(","));
  const isMany = verb === "run-many" || verb === "affected";
  const [project, target = ""] = verb === "run" ? rest[0]?.split(":") ?? [] : [rest[0], verb];
  const targets = isMany ? [...list("-t --target --targets"), ...rest] : [target];
  const projects = isMany ? list("-p --projects") : project === undefined ? [] : [project];
  const root = holding(run.folder, "nx.json") ?? run.folder;
  const folderOf = (name: string): string | undefined =>
    select(root, [name])[0] ??
      findFolder(
        root,
        (folder) =>
          exists(join(folder, "project.json")) &&
          (readManifest(folder, "project.json")?.name ?? basename(folder)) === name,
      );
  const packages = projects.length > 0
    ? projects.flatMap((name) => folderOf(name) ?? [])
    : [isMany ? root : run.folder];
  const own = `${valued} --all --skip-nx-cache --skipNxCache --verbose --nx-bail`;
  const args = parsed.options.filter(({ name }) => !isListed(own, name)).map(({ name }) => name);
  const jobs = targets.flatMap((name) => {
    const named = readName(name);
    if (!named) return [];
    const job = { ...namedJob(named, "nx", run.folder, args), packages, several: true, launchers: [launcherOf("nx")] };
    if (verb === "affected") return [withFilter(job, "affected")];
    return [has(parsed, "--exclude") || packages.length === 0 ? unresolved(job, run.args.join(" ")) : job];
  });
  return jobs.length > 0 ? jobs : undefined;
}

function scriptsLike(pattern: string, run: Run): string[] {
  if (!pattern.includes("*")) return [`npm run ${pattern}`];
  const names = [...scriptsAt(holding(run.folder, "package.json") ?? run.folder, "npm")?.keys() ?? []];
  const isDeepEnough = (name: string): boolean =>
    pattern.includes("**") || run.program === "concurrently" || name.split(":").length === pattern.split(":").length;
  return names.filter((name) => isLike(name, pattern) && isDeepEnough(name)).map((name) => `npm run ${quoted(name)}`);
}

/** npm-run-all and concurrently run several scripts of one package. */
function sideBySide(run: Run, search: Search): Job[] | undefined {
  const valued = "--max-parallel -m --max-processes --names --prefix-colors --success --prefix";
  const isConcurrently = run.program === "concurrently";
  const parsed = parseArguments(run.args, { valued: isConcurrently ? `${valued} -n -c -s -p` : valued });
  const steps = split(parsed)[0].flatMap((word) => {
    if (!isConcurrently) return scriptsLike(word, run);
    const short = word.match(/^(?:npm|pnpm|yarn|bun):(.*)/)?.[1];
    return short === undefined ? [word] : scriptsLike(short, run);
  });
  const parallel = isConcurrently || run.program === "run-p" || has(parsed, "-p --parallel -c --continue-on-error");
  const masked = has(parsed, isConcurrently ? "-s --success" : "-r --race");
  const jobs = jobsOfSteps(steps, run, search, parallel).map((job) => ({ ...job, masked: job.masked || masked }));
  return jobs.length > 0 ? jobs : undefined;
}

export function orchestratedJobs(run: Run, search: Search): Job[] | undefined {
  if (isListed("turbo lerna", run.program)) return workspaceTasks(run, search);
  if (isListed("npm-run-all npm-run-all2 run-s run-p concurrently", run.program)) return sideBySide(run, search);
  return run.program === "nx" ? nx(run) : undefined;
}
