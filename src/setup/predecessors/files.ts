import { dirname, join, resolve } from "pathe";
import { exists, listFolder, readText, stat } from "../../platform/files.ts";
import { ancestors, configFolder, realPath } from "../../platform/paths.ts";
import { WRITTEN_BY_TEZGAH } from "../parts/own-file.ts";

/** Where the original's links point. It is all there is to go by once its tree has gone. */
const GONE_TARGET = /\/tezgah\/([^/]+\/){0,2}((skills|bin|hosts|workflows)\/|statusline\.py$)/;

/** The original's list of the copies that it made where it could not link. */
export function copiesList(): string {
  return join(configFolder(), "materialised");
}

export function textAt(path: string): string {
  return stat(path)?.isFile ? readText(path) ?? "" : "";
}

export function isOwnFile(path: string): boolean {
  return [path, join(path, "SKILL.md")].some((each) => textAt(each).includes(WRITTEN_BY_TEZGAH));
}

/** A link into a tree of the Python original, or a copy in place of one. A user's file of the same name is neither. */
export function isOldLink(path: string): boolean {
  const info = stat(path, "keep");
  if (!info?.isSymlink) return !!info && textAt(copiesList()).split(/\r?\n/).includes(path) && !isOwnFile(path);
  if (!exists(path)) return GONE_TARGET.test(resolve(dirname(path), Deno.readLinkSync(path)));
  return [...ancestors(realPath(path))].some((folder) => exists(join(folder, "hooks/tezgah_paths.py")));
}

export function pathsIn(folder: string, name: RegExp = /./): string[] {
  return listFolder(folder).filter((entry) => name.test(entry.name)).map((entry) => join(folder, entry.name)).sort();
}

export function oldLinksIn(...folders: string[]): string[] {
  return folders.flatMap((folder) => pathsIn(folder)).filter(isOldLink);
}
