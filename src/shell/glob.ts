import { join } from "pathe";
import { isFolder, stat } from "../platform/files.ts";
import { isKnown, UNKNOWN } from "./line.ts";
import { isGlob } from "./touch.ts";

/** More wildcards than this in one name could make matching slow, and no one types them. */
const MOST_STARS = 5;
const NOT_SEARCHED = new Set(["node_modules", ".git", "target", ".venv", "venv", "__pycache__"]);

/** Matches one file name as the shell does: `*` leaves out names that start with a dot. */
export function nameMatcher(pattern: string, withDots = false): (name: string) => boolean {
  const pieces = pattern.length > 255 ? [] : pattern.match(/\*+|\[[!^]?[\w.-]+\]|[^]/g) ?? [];
  if (pieces.filter((piece) => piece[0] === "*").length > MOST_STARS) return () => false;
  const source = pieces.map((piece) => {
    if (piece[0] === "*") return ".*";
    if (piece === "?") return ".";
    if (piece.length === 1) return piece.replace(/[\\^$.+()[\]{}|]/, "\\$&");
    return piece.replace("[!", "[^").replace(/(.)-(.)/g, (range, from, to) => from <= to ? range : "");
  }).join("");
  const expression = new RegExp(`^${source}$`, "s");
  return (name) => (withDots || name[0] !== "." || pattern[0] === ".") && expression.test(name);
}

/** Expands globs against the disk. One instance reads a bounded number of entries, however many it is given. */
export class Globber {
  #entriesLeft = 5000;

  #list(folder: string): Deno.DirEntry[] {
    const entries: Deno.DirEntry[] = [];
    try {
      for (const entry of Deno.readDirSync(folder)) {
        if (this.#entriesLeft-- <= 0) break;
        entries.push(entry);
      }
    } catch {
      // The shell skips what it cannot list, too.
    }
    return entries;
  }

  /** The folder and those below it, nearest first. */
  #below(folder: string): string[] {
    const folders = [folder];
    for (let i = 0; i < folders.length && this.#entriesLeft > 2500; i++) {
      for (const { name, isDirectory } of this.#list(folders[i]!)) {
        if (isDirectory && !NOT_SEARCHED.has(name)) folders.push(join(folders[i]!, name));
      }
    }
    return folders;
  }

  /** The existing paths that an absolute pattern matches. */
  expand(pattern: string): string[] {
    if (!isKnown(pattern) || pattern.startsWith(UNKNOWN)) return [];
    const [first = "", ...segments] = pattern.split("/");
    let paths = [`${first}/`];
    for (const segment of segments) {
      if (this.#entriesLeft <= 0 && isGlob(segment)) return [];
      if (segment === "**") paths = paths.flatMap((folder) => this.#below(folder));
      else if (!isGlob(segment)) paths = paths.map((folder) => join(folder, segment));
      else {
        const matches = nameMatcher(segment, segments.includes("**"));
        paths = paths.filter(isFolder).flatMap((folder) =>
          this.#list(folder).filter(({ name }) => name === segment || matches(name)).map(({ name }) =>
            join(folder, name)
          )
        );
      }
    }
    return paths.filter((path) => stat(path, "keep"));
  }
}
