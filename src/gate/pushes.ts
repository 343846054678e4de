import { join } from "pathe";
import { readText } from "../platform/files.ts";
import { findRepository } from "../platform/repository.ts";
import { gitArguments, type GitCommand } from "../shell/git.ts";
import { isKnown, UNKNOWN } from "../shell/line.ts";
import { type Arguments, has, isListed, valueOf } from "../shell/options.ts";

const PRODUCTION = /^(main|master|production|prod|release|live|trunk|stable)$/;
const STAGING = /^(develop|development|dev|staging|stage|testing|preprod|qa|uat|next|releases?[/-].*)$/;

export interface PushedRef {
  /** What is sent. Empty for a deletion. */
  readonly source: string;
  /** The remote branch or tag, without `refs/heads/`. It may be a pattern or `UNKNOWN`. */
  readonly target: string;
  readonly isForced: boolean;
  readonly standing: "production" | "staging" | "feature" | "tag" | "unknown";
}

/** What a `git push` would do. */
export interface Push {
  readonly git: GitCommand;
  readonly options: Arguments;
  readonly remote: string;
  readonly refs: readonly PushedRef[];
}

/** The branch that a command moves to, if it is a plain checkout or switch. */
function branchEntered(git: GitCommand): string | undefined {
  if (!isListed("checkout switch", git.name)) return undefined;
  const parsed = gitArguments(git);
  const [only, more] = parsed.operands;
  const plain = parsed.dashesAt === undefined && more === undefined && only !== "." ? only : undefined;
  return valueOf(parsed, "-b -B -c -C --create --orphan") ?? (plain === "-" ? UNKNOWN : plain);
}

function readPush(git: GitCommand, entered: string | undefined): Push {
  const options = gitArguments(git);
  const repository = findRepository(git.folder);
  const read = (folder: string | undefined, file: string): string => (folder && readText(join(folder, file))) ?? "";
  const current = entered ?? read(repository?.gitFolder, "HEAD").match(/^ref: refs\/heads\/(.+)/)?.[1] ?? UNKNOWN;
  const [remote = "origin", ...given] = options.operands;
  const remoteHead = /^[\w.-]+$/.test(remote) ? read(repository?.commonFolder, `refs/remotes/${remote}/HEAD`) : "";
  const configured = git.config.get(`remote.${remote.toLowerCase()}.push`);
  const implied = has(options, "--all --branches --mirror")
    ? "refs/heads/*"
    : has(options, "--tags")
    ? "refs/tags/*"
    : "HEAD";
  const specs = given.length > 0 ? given : [configured ?? implied];
  const refs = specs.flatMap((spec, i): PushedRef[] => {
    if (spec === "tag") return [];
    const [source = "", to = source] = spec.replace(/^\+/, "").split(":");
    const target = isListed("HEAD @", to) ? current : to.replace(/^refs\/heads\//, "");
    const isTag = target.startsWith("refs/tags/") || specs[i - 1] === "tag" ||
      (!target.includes("..") && read(repository?.commonFolder, `refs/tags/${target}`) !== "");
    const isProduction = PRODUCTION.test(target) || target.includes("*") || spec === ":" ||
      remoteHead.trim() === `ref: refs/remotes/${remote}/${target}`;
    const standing = !isKnown(target.slice(0, 1))
      ? "unknown"
      : isTag
      ? "tag"
      : isProduction
      ? "production"
      : STAGING.test(target)
      ? "staging"
      : "feature";
    const isDeletion = has(options, "-d --delete --del --dele --delet");
    return [{
      source: isDeletion ? "" : spec === ":" ? "HEAD" : source,
      target,
      isForced: spec.startsWith("+"),
      standing,
    }];
  });
  return { git, options, remote, refs };
}

/** The pushes of a line that would really send something. */
export function pushesOf(gits: readonly GitCommand[]): Push[] {
  if (!gits.some(({ name }) => name === "push")) return [];
  const entered = new Map<string, string>();
  return gits.flatMap((git) => {
    const branch = branchEntered(git);
    if (branch) entered.set(git.folder, branch);
    const push = git.name === "push" ? readPush(git, entered.get(git.folder)) : undefined;
    return push && !has(push.options, "-n --dry-run -h --help") ? [push] : [];
  });
}
