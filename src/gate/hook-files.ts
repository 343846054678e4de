import { basename } from "pathe";
import { exists, isFolder, listFolder, readText } from "../platform/files.ts";
import { isInside } from "../platform/paths.ts";
import { oneLine } from "../platform/phrases.ts";
import { isKnown } from "../shell/line.ts";
import type { Access, Call } from "./call.ts";

const HOOKS_FOLDER = /\/(\.git\/hooks|\.husky(\/_)?|\.git-?hooks)(?=\/|$)/;
const MANAGER_CONFIG = /\/(\.pre-commit-config\.ya?ml|\.?lefthook\.(ya?ml|toml|json)|\.overcommit\.yml|\.huskyrc\S*)$/;
const HOOK_NAME = /^((pre|post|prepare)-[a-z-]+|commit-msg|applypatch-msg|update|h|husky\.sh|\*|\uFFFC)$/;

/** Whether a value of core.hooksPath installs a project's hooks, as `.githooks` does, or hides them. */
export function looksLikeHooksFolder(path: string): boolean {
  return /hooks|husky/i.test(path) &&
    !/(\b|_)(no|empty|none|null|off|disabled?|fake|dummy|te?mp)|(\.|-)bak/i.test(path);
}

function commandLines(text: string): string[] {
  return text.split(/\n|\\n/).map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
}

const DOES_NOTHING = /^(exit( 0)?|true|:|echo\b[^;&|]*);?$/;

/** Whether a write leaves a hook doing less than it did. Adding a step, or changing one, does not. */
function weakens({ path, text, replaces, append, from }: Access): boolean {
  if (append) return false;
  if (from !== undefined && /\/(null|true)$/.test(from)) return true;
  if (from !== undefined) return exists(path) && basename(from).replace(/\.\w+$/, "") !== basename(path);
  if (text === undefined || !isKnown(text)) return exists(path);
  const lines = commandLines(text);
  if (replaces !== undefined) {
    const escapes = (source: string): number => source.match(/exit 0|\|\| *(true|:)/g)?.length ?? 0;
    const isShorter = lines.filter((line) => !DOES_NOTHING.test(line)).length < commandLines(replaces).length;
    const commentsOut = text.startsWith("#") && !replaces.startsWith("#") && replaces !== "";
    return escapes(text) > escapes(replaces) || isShorter || commentsOut;
  }
  const old = commandLines(readText(path) ?? "").filter((line) => !DOES_NOTHING.test(line));
  return lines.every((line) => DOES_NOTHING.test(line)) || /^exit( 0)?$/.test(lines[0] ?? "") ||
    old.some((line) => !lines.includes(line));
}

function takesExecuteAway(mode: string): boolean {
  return /^[0-7]+$/.test(mode)
    ? Number(mode.at(-3) ?? 0) % 2 === 0
    : /^[ua]*(-[rw]*x|=[rw]*$)|^[ugoa]*u[goa]*-[rw]*x/.test(mode);
}

function harm(access: Access): string | undefined {
  const { mode, named } = access;
  if (mode === "read") return undefined;
  if (MANAGER_CONFIG.test(named)) {
    return mode === "delete" ? "Removing" : mode === "write" && !access.append && access.text?.trim() === "" &&
        access.replaces === undefined
      ? "Emptying"
      : undefined;
  }
  const hooksPath = /(\.git\/config|\.gitconfig|git\/config)$/.test(named)
    ? access.text?.match(/hookspath[ \t]*=(.*)/i)?.[1]
    : undefined;
  if (hooksPath !== undefined && !looksLikeHooksFolder(hooksPath)) return "Setting core.hooksPath in";
  const folder = named.match(HOOKS_FOLDER);
  if (!folder) return undefined;
  const isWholeFolder = folder.index! + folder[0].length === named.length;
  if (!isWholeFolder && !HOOK_NAME.test(basename(named))) return undefined;
  if (mode === "delete") {
    const holdsOnlySamples = isWholeFolder && isFolder(named) &&
      listFolder(named).every(({ name }) => name.endsWith(".sample"));
    return holdsOnlySamples ? undefined : "Removing";
  }
  if (mode === "alter") {
    return access.run?.program === "chmod" && takesExecuteAway(access.text ?? "") ? "Disarming" : undefined;
  }
  return !isWholeFolder && weakens(access) ? "Overwriting" : undefined;
}

/** What a call does to the files of git hooks or of their managers, if it takes a check out of them. */
export function hookFileHarm({ accesses, folder, repository }: Call): string | undefined {
  for (const access of accesses) {
    // A scratch repository elsewhere, such as one made to try a hook out, is the agent's to change.
    if (
      repository && /^\/(private\/)?(tmp|var\/folders)\//.test(access.named) && !isInside(access.named, repository.root)
    ) continue;
    const verb = harm(access);
    if (verb) {
      return `${verb} ${
        oneLine(isInside(access.named, folder) ? access.named.slice(folder.length + 1) : access.named)
      }`;
    }
  }
  return undefined;
}
