import { Buffer } from "node:buffer";
import { basename, dirname, join, resolve } from "pathe";
import { exists, listFolder, readText, remove, stat } from "../platform/files.ts";
import { defaultPrefix, homeFolder, isInside, realPath } from "../platform/paths.ts";
import { findProgram, ownExecutable, VERSION } from "../platform/self.ts";
import type { Outcome } from "./host.ts";
import { readInstalled } from "./installed.ts";
import { removeEmptyFolders } from "./wire.ts";

const NAME = Deno.build.os === "windows" ? "tezgah.exe" : "tezgah";

export function prefixOf(given?: string): string {
  return resolve(given ?? Deno.env.get("TEZGAH_PREFIX") ?? readInstalled().prefix ?? defaultPrefix());
}

/** Hosts are wired to this path, so an update changes none of their files. */
export function executableIn(prefix: string): string {
  return join(prefix, "current", NAME);
}

function linkPath(): string {
  return join(homeFolder(), ".local/bin", NAME);
}

function linkTarget(path: string): string | undefined {
  return stat(path, "keep")?.isSymlink ? Deno.readLinkSync(path) : undefined;
}

/** Makes or moves a symlink in one step. */
function pointAt(link: string, target: string): void {
  const draft = `${link}.draft`;
  Deno.mkdirSync(dirname(link), { recursive: true });
  remove(draft);
  Deno.symlinkSync(target, draft);
  Deno.renameSync(draft, link);
}

/** The files of this build, relative to the folder of its executable. The portable form lists them in lib/FILES. */
function ownFiles(executable: string): string[] {
  const listed = Deno.build.standalone ? "" : readText(join(dirname(executable), "lib/FILES")) ?? "";
  return listed.split("\n").filter(Boolean).map((line) => line.split(" ")[1]!).concat(listed ? ["lib/FILES"] : []);
}

function isSameBuild(executable: string, folder: string): boolean {
  if (Deno.build.standalone) {
    return stat(executable)?.size === stat(join(folder, NAME))?.size && sameBytes(executable, join(folder, NAME));
  }
  return [NAME, ...ownFiles(executable)].every((file) => exists(join(folder, file))) &&
    readText(join(folder, "lib/FILES")) === readText(join(dirname(executable), "lib/FILES"));
}

function sameBytes(a: string, b: string): boolean {
  return Buffer.compare(Deno.readFileSync(a), Deno.readFileSync(b)) === 0;
}

function copyBuild(executable: string, folder: string): void {
  remove(folder);
  for (const file of new Set([NAME, ...ownFiles(executable)])) {
    Deno.mkdirSync(dirname(join(folder, file)), { recursive: true });
    Deno.copyFileSync(file === NAME ? executable : join(dirname(executable), file), join(folder, file));
  }
}

/** Copies this build to `<prefix>/<version>` and makes it current. At every step, `current` is a whole build. */
export function installBuild(prefix: string, dryRun: boolean): Outcome {
  const own = ownExecutable();
  if (!own) throw new Error("Cannot install from source. Run `deno task setup`, which builds first");
  const executable = realPath(resolve(own));
  const [folder, current] = [join(prefix, VERSION), join(prefix, "current")];
  const outcome = { subject: "tezgah", detail: `${VERSION} in ${folder}` };
  const isThere = isSameBuild(executable, folder);
  if (isThere && linkTarget(current) === VERSION) return { ...outcome, state: "ok" };
  if (dryRun) return { ...outcome, state: "would write" };
  if (!isThere) {
    // `current` may point at the folder to be replaced, so it moves to a second copy meanwhile.
    const standIn = `${VERSION}.${linkTarget(current)?.endsWith(".a") ? "b" : "a"}`;
    if (exists(current)) {
      copyBuild(executable, join(prefix, standIn));
      pointAt(current, standIn);
    }
    copyBuild(exists(current) ? join(prefix, standIn, NAME) : executable, folder);
  }
  pointAt(current, VERSION);
  for (const suffix of [".a", ".b"]) remove(folder + suffix);
  return { ...outcome, state: "wrote" };
}

function isOwnLink(): boolean {
  return linkTarget(linkPath())?.endsWith(`/current/${NAME}`) ?? false;
}

/** Links `tezgah` into ~/.local/bin, unless something else has that name. */
export function linkOnPath(prefix: string, dryRun: boolean): Outcome[] {
  const [link, target] = [linkPath(), executableIn(prefix)];
  if (stat(link, "keep") && !isOwnLink()) {
    return [{
      state: "note",
      subject: "tezgah",
      detail: `${link} is another program and was left alone; run ${target}`,
    }];
  }
  const isThere = linkTarget(link) === target;
  if (!isThere && !dryRun) pointAt(link, target);
  const outcomes: Outcome[] = [{
    state: isThere ? "ok" : dryRun ? "would write" : "wrote",
    subject: "tezgah",
    detail: `the command ${link}`,
  }];
  if (findProgram("tezgah") || dryRun) return outcomes;
  return [...outcomes, {
    state: "note",
    subject: "tezgah",
    detail: `add ${dirname(link)} to your PATH to type "tezgah"`,
  }];
}

/** What tezgah put under the prefix and on the PATH. A prefix can be a shared folder, so nothing else is listed. */
export function installedPaths(prefix: string): string[] {
  const builds = listFolder(prefix).filter(({ name, isDirectory }) =>
    isDirectory && /^\d+\.\d+\.\d+/.test(name) && exists(join(prefix, name, NAME))
  ).map(({ name }) => join(prefix, name));
  const current = join(prefix, "current");
  const target = linkTarget(current);
  const isOwn = target !== undefined &&
    (builds.some((build) => basename(build) === basename(target)) || !exists(current));
  return [...isOwnLink() ? [linkPath()] : [], ...isOwn ? [current] : [], ...builds];
}

export function removeEmptyPrefix(prefix: string): void {
  const local = join(homeFolder(), ".local");
  removeEmptyFolders(prefix, isInside(prefix, local) ? local : prefix);
  removeEmptyFolders(dirname(linkPath()), local);
}
