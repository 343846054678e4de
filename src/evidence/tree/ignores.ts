import { join, relative, resolve } from "pathe";
import { exists, stampOf, stat } from "../../platform/files.ts";
import { type GitCall, GitError, gitList } from "../../platform/git.ts";
import { cacheFolder, configFolder, homeFolder, isInside, realPath } from "../../platform/paths.ts";
import { findRepository, type Repository } from "../../platform/repository.ts";

/** The part of the user's git config that decides what the working tree holds. */
export interface Settings {
  readonly values: Record<string, string>;
  readonly stamp: string;
}

const KEYS = "^(core\\.(excludesfile|filemode|ignorecase|symlinks|precomposeunicode)|status\\.showuntrackedfiles)$";

function settingsStamp({ commonFolder }: Repository, values: Record<string, string>): string {
  const ownGit = join(configFolder(), "../git");
  const files = [join(commonFolder, "config"), join(commonFolder, "info/exclude"), join(homeFolder(), ".gitconfig")];
  files.push(join(ownGit, "config"), values["core.excludesfile"] ?? join(ownGit, "ignore"));
  return files.map(stampOf).join();
}

/** Gives `known` itself while none of the files behind it has changed. */
export async function readSettings(repository: Repository, known?: Settings): Promise<Settings> {
  if (known && known.stamp === settingsStamp(repository, known.values)) return known;
  const entries = await gitList(["config", "-z", "--get-regexp", KEYS], { folder: repository.root, accept: [1] });
  const values = Object.fromEntries(entries.map((entry) => [...entry.split("\n"), "true"]));
  if (values["status.showuntrackedfiles"] === "no" && repository.root === realPath(homeFolder())) {
    throw new GitError("the repository is the home folder, where git is told not to look at untracked files");
  }
  const excludes = values["core.excludesfile"]?.replace(/^~(?=\/)/, homeFolder);
  if (excludes) values["core.excludesfile"] = resolve(repository.root, excludes);
  return { values, stamp: settingsStamp(repository, values) };
}

/** The options that make `ls-files` in the store ignore what the user's git does, and tezgah's own files. */
export function ignoreOptions({ root, commonFolder }: Repository): string[] {
  const options = ["--exclude-standard", "--exclude=.tezgah/"];
  const own = join(commonFolder, "info/exclude");
  if (exists(own)) options.push(`--exclude-from=${own}`);
  const cache = realPath(cacheFolder());
  if (isInside(cache, root)) options.push(`--exclude=/${relative(root, cache).replace(/[*?[\\]/g, "\\$&")}/`);
  return options;
}

export function isOwnFile(path: string): boolean {
  return `/${path}`.includes("/.tezgah/");
}

/** The repository in a folder of the working tree. Another worktree of the same one is not part of this one. */
export function nestedRepository(outer: Repository, path: string): Repository | undefined {
  const root = resolve(outer.root, path);
  const inner = findRepository(root);
  return inner?.root === root && inner.commonFolder !== outer.commonFolder ? inner : undefined;
}

/** Changes whenever a file may have become tracked or untracked. */
export function trackingStamp(repository: Repository, nested: readonly string[]): string {
  const repositories = [repository, ...nested.flatMap((path) => nestedRepository(repository, path) ?? [])];
  return repositories.map(({ gitFolder }) => stampOf(join(gitFolder, "index"))).join();
}

/** The difference between the private index and "tracked, or else not ignored" that a scan cannot see. */
export interface Corrections {
  /** Ignored now, and tracked nowhere. */
  readonly drop: string[];
  /** Tracked, though perhaps ignored, and not in the private index. They need not exist. */
  readonly add: string[];
  readonly nested: string[];
  /** The tracked files that a scan may not find. */
  readonly tracked: ReadonlySet<string>;
}

export async function findCorrections(
  repository: Repository,
  store: GitCall,
  known: readonly string[],
): Promise<Corrections> {
  const { root } = repository;
  const [ignored, forced] = await Promise.all([
    gitList(["ls-files", "-z", "-c", "-i", ...ignoreOptions(repository)], store),
    gitList(["ls-files", "-z", "-c", "-i", "--exclude-standard"], { folder: root }),
  ]);
  const isRepository = (path: string): boolean =>
    stat(join(root, path), "keep")?.isDirectory === true && nestedRepository(repository, path) !== undefined;
  const present = new Set(ignored);
  const nested = new Set([...known, ...forced.filter((path) => !present.has(path))].filter(isRepository));
  const tracked = new Set(forced);
  for (const folder of nested) {
    const [own, indexed] = await Promise.all([
      gitList(["ls-files", "-z", "-c"], { folder: join(root, folder) }),
      gitList(["--literal-pathspecs", "ls-files", "-z", "-c", "--", folder], store),
    ]);
    for (const path of indexed) present.add(path);
    for (const path of own.map((name) => `${folder}/${name}`)) {
      if (!present.has(path) && isRepository(path)) nested.add(path);
      tracked.add(path);
    }
  }
  return {
    drop: ignored.filter((path) => !tracked.has(path) || isOwnFile(path)),
    add: [...tracked].filter((path) => !present.has(path) && !nested.has(path) && !isOwnFile(path)),
    nested: [...nested],
    tracked,
  };
}
