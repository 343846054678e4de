import { join } from "pathe";
import { git, type GitCall, gitList } from "../platform/git.ts";
import { withoutFilters } from "../platform/git-status.ts";
import { findRoot } from "../platform/repository.ts";
import { gitArguments, type GitCommand } from "../shell/git.ts";
import { isKnown } from "../shell/line.ts";
import { has, isListed } from "../shell/options.ts";
import { resolvePath } from "../shell/state.ts";
import { type Push, pushesOf } from "./pushes.ts";
import { currentText } from "./revisions.ts";

const MOST_COMMITS = 500;
const MOST_NEW_FILES = 2000;
const MOST_COMMANDS = 16;

/** Files over 2 MiB count as binary, and none of the repository's own diff programs runs. */
const DIFF = ["-c", "core.bigFileThreshold=2m", "-c", "core.quotePath=false"];
const PLAIN = [
  "-U0",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--no-relative",
  "--ignore-submodules",
  "--dst-prefix=b/",
];

/** The lines that a commit or push would add to one file. */
export interface Addition {
  readonly verb: "commit" | "push";
  /** Absolute. */
  readonly path: string;
  readonly added: string;
  /** A credential that is in here too was only moved. */
  readonly removed: string;
}

function additionsIn(patch: string, root: string, verb: Addition["verb"]): Addition[] {
  return `\n${patch}`.split("\ndiff --git ").slice(1).map((section) => {
    const start = section.indexOf("\n@@");
    const name = section.slice(0, start).match(/^\+\+\+ "?b\/(.*?)["\t]?$/m)?.[1] ?? "";
    const lines = start < 0 ? [] : section.slice(start).split("\n");
    const side = (mark: string): string =>
      lines.filter((line) => line[0] === mark).map((line) => line.slice(1)).join("\n");
    return { verb, path: join(root, name), added: side("+"), removed: side("-") };
  });
}

/** The pathspecs that a `git add` or `git commit` takes from the working tree, and whether new files are among them. */
function staging(command: GitCommand, root: string): { paths: string[]; untracked: boolean; ignored: boolean } {
  const parsed = gitArguments(command);
  const named = parsed.operands.map((path) => path.startsWith(":") ? path : resolvePath(command.folder, path))
    .map((path) => isKnown(path) ? path : root).filter((path) => path.startsWith(":") || path.startsWith(root));
  const isAll = parsed.operands.length === 0 &&
    has(parsed, command.name === "commit" ? "-a --all" : "-A --all -u --update");
  const untracked = command.name !== "commit" && !has(parsed, "-u --update");
  return { paths: isAll ? [root] : named, untracked, ignored: has(parsed, "-f --force") };
}

async function committed(steps: readonly GitCommand[], root: string): Promise<Addition[]> {
  const stagings = steps.map((step) => staging(step, root)).filter(({ paths }) => paths.length > 0);
  const call: GitCall = { folder: root, env: stagings.length > 0 ? await withoutFilters(root) : {} };
  const diff = async (...args: string[]): Promise<Addition[]> =>
    additionsIn(await git([...DIFF, "diff", ...PLAIN, ...args], call), root, "commit");
  const newFiles = stagings.filter(({ untracked }) => untracked).map(({ paths, ignored }) =>
    gitList(["ls-files", "-z", "-o", ...ignored ? [] : ["--exclude-standard"], "--", ...paths], call)
  );
  const [inIndex, restaged, ...untracked] = await Promise.all([
    diff("--cached"),
    stagings.length > 0 ? diff("--", ...stagings.flatMap(({ paths }) => paths)) : [],
    ...newFiles,
  ]);
  // A staged line that the working tree has dropped again is replaced by the new `git add`.
  const dropped = new Map(restaged.map(({ path, removed }) => [path, removed]));
  return [
    ...inIndex.map((addition) => ({
      ...addition,
      removed: `${addition.removed}\n${dropped.get(addition.path) ?? ""}`,
    })),
    ...restaged,
    ...untracked.flat().slice(0, MOST_NEW_FILES).map((name): Addition => (
      { verb: "commit", path: join(root, name), added: currentText(join(root, name)) ?? "", removed: "" }
    )),
  ];
}

async function pushed({ refs, remote }: Push, root: string): Promise<Addition[]> {
  const sources = refs.map(({ source }) =>
    source.includes("*") ? `--glob=${source}` : isKnown(source) ? source : "HEAD"
  )
    .filter((source) => source !== "" && (!source.startsWith("-") || source.startsWith("--glob=")));
  if (sources.length === 0) return [];
  const call = { folder: root };
  // For a remote that has never been fetched, what any remote has counts as published.
  const isFetched = /^[\w.-]+$/.test(remote) &&
    await git(["for-each-ref", "--count=1", `refs/remotes/${remote}`], call);
  const range = ["--ignore-missing", ...sources, "--not", isFetched ? `--remotes=${remote}` : "--remotes", "--"];
  const log = ["log", "-p", "--format=", "--no-show-signature", `--max-count=${MOST_COMMITS}`];
  return additionsIn(await git([...DIFF, ...log, ...PLAIN, ...range], call), root, "push");
}

/** What the commits and pushes of a line would publish. */
export async function outgoingOf(gits: readonly GitCommand[]): Promise<Addition[]> {
  const relevant = gits.filter((each) =>
    isListed("add stage commit", each.name) && !has(gitArguments(each), "--dry-run -h --help")
  );
  const byRoot = Map.groupBy(relevant.slice(0, MOST_COMMANDS), ({ folder }) => findRoot(folder));
  const commits = [...byRoot].map(([root, steps]) => {
    const last = steps.findLastIndex(({ name }) => name === "commit");
    return root && last >= 0 ? committed(steps.slice(0, last + 1), root) : [];
  });
  const pushes = pushesOf(gits).slice(0, MOST_COMMANDS).map((push) => {
    const root = findRoot(push.git.folder);
    return root ? pushed(push, root) : [];
  });
  return (await Promise.all([...commits, ...pushes])).flat().filter(({ added }) => added !== "");
}
