import { basename, join, resolve } from "pathe";
import { exists } from "../../../platform/files.ts";
import { isInside } from "../../../platform/paths.ts";
import { asObject, asStrings, foldersFrom, manifestText, nearest, readManifest, subfolders } from "../packages.ts";

/** Matches `*` as any run of characters. */
export function isLike(text: string, pattern: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of parts) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.length - at >= last.length && text.endsWith(last);
}

function pnpmPatterns(folder: string): string[] {
  const text = manifestText(folder, "pnpm-workspace.yaml").replace(/#.*/g, "");
  const list = text.match(/^packages:([^]*?)(?=^\w|$(?![^]))/m)?.[1] ?? "";
  return list.split(/[\s,"'[\]]+/).filter((word) => word !== "" && word !== "-");
}

function patternsAt(folder: string): string[] {
  const { workspaces } = readManifest(folder, "package.json") ?? {};
  const { workspace } = readManifest(folder, "deno.json deno.jsonc") ?? {};
  return [
    ...pnpmPatterns(folder),
    ...asStrings(asObject(workspaces)?.packages ?? workspaces),
    ...asStrings(asObject(workspace)?.members ?? workspace),
    ...asStrings(readManifest(folder, "lerna.json")?.packages),
  ];
}

export function isWorkspaceRoot(folder: string): boolean {
  return patternsAt(folder).length > 0;
}

export function workspaceRoot(folder: string): string | undefined {
  return nearest(folder, isWorkspaceRoot);
}

function expand(root: string, pattern: string): string[] {
  return pattern.split("/").reduce((folders, segment) =>
    folders.flatMap((folder) => {
      if (segment === "**") return [...foldersFrom(folder)];
      if (!segment.includes("*")) return [resolve(folder, segment)];
      return subfolders(folder).filter((each) => isLike(basename(each), segment));
    }), [root]);
}

/** The packages of a workspace, without its root. */
export function membersOf(root: string): string[] {
  const patterns = patternsAt(root);
  const left = new Set(patterns.flatMap((pattern) => pattern[0] === "!" ? expand(root, pattern.slice(1)) : []));
  const found = new Set(patterns.flatMap((pattern) => pattern[0] === "!" ? [] : expand(root, pattern)));
  return [...found].filter((folder) =>
    folder !== root && !left.has(folder) &&
    ["package.json", "deno.json", "deno.jsonc"].some((name) => exists(join(folder, name)))
  );
}

function isSelected(member: string, selector: string, folder: string): boolean {
  const name = asStrings(readManifest(member, "package.json deno.json deno.jsonc")?.name)[0] ?? "";
  // `web...` adds what web depends on, which is left out here; `web^...` leaves out web itself.
  const plain = selector.replace(/^\.\.\.(?!\^)|(?<!\^)\.\.\.$/g, "").replace(/^\{(.*)\}$/, "./$1");
  if (isLike(name, plain) || isLike(name.replace(/^@.*\//, ""), plain)) return true;
  if (!plain.includes("/") && plain[0] !== ".") return false;
  const path = resolve(folder, plain);
  return path.includes("*") ? expand("/", path.slice(1)).includes(member) : member === path;
}

/** The members that these names, globs and paths select. No selector at all selects every member. */
export function select(folder: string, selectors: readonly string[]): string[] {
  const root = workspaceRoot(folder);
  if (root === undefined) return [];
  const wanted = selectors.filter((selector) => selector[0] !== "!");
  const members = membersOf(root);
  const byFolder = (selector: string): string[] =>
    members.filter((member) => isInside(member, resolve(folder, selector)) && resolve(folder, selector) !== root);
  const chosen = wanted.length === 0 ? members : wanted.flatMap((selector) => {
    const named = members.filter((member) => isSelected(member, selector, folder));
    return named.length > 0 ? named : byFolder(selector);
  });
  return [...new Set(chosen)].filter((member) =>
    !selectors.some((selector) => selector[0] === "!" && isSelected(member, selector.slice(1), folder))
  );
}
