import type { Touch } from "./touch.ts";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/s;

/** One file's share of a patch. Each hunk is its lines, with their marks. */
interface Section {
  readonly verb: string;
  readonly path: string;
  movedTo?: string;
  readonly hunks: string[][];
}

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const section = sections.at(-1);
    // Hosts accept an indented header, except inside an update, where a leading space marks context.
    const isContext = section?.verb === "Update File" && section.hunks.at(-1)!.length > 0 && line.startsWith(" ");
    const bare = isContext ? line : line.trim();
    const [, verb, path = ""] = bare.match(HEADER) ?? [];
    if (verb === "Move to" && section) section.movedTo = path.trim();
    else if (verb) sections.push({ verb, path: path.trim(), hunks: [[]] });
    else if (line.startsWith("@@") || bare.startsWith("*** End ")) section?.hunks.push([]);
    else if (section && /^([-+ ]|$)/.test(line)) section.hunks.at(-1)!.push(line);
  }
  return sections;
}

/** A hunk's text without the lines that have one mark. */
function sideOf(hunk: readonly string[], without: "+" | "-"): string {
  return hunk.filter((line) => line[0] !== without).map((line) => `${line.slice(1)}\n`).join("");
}

function touchesOf({ verb, path, movedTo, hunks }: Section): Touch[] {
  if (verb === "Delete File") return [{ mode: "delete", path }];
  if (verb === "Add File") return [{ mode: "write", path, text: sideOf(hunks[0]!, "-") }];
  const edits = hunks.filter((hunk) => hunk.some((line) => /^[-+]/.test(line))).map((hunk): Touch => {
    const [replaces, text] = [sideOf(hunk, "+"), sideOf(hunk, "-")];
    // With nothing to find, the lines go to the end of the file.
    return { mode: "write", path: movedTo ?? path, text, ...replaces ? { replaces } : { append: true } };
  });
  if (!movedTo) return edits.length > 0 ? edits : [{ mode: "write", path, text: "", append: true }];
  return [{ mode: "delete", path, to: movedTo }, { mode: "write", path: movedTo, from: path }, ...edits];
}

/** What a patch in the `*** Begin Patch` format does: a touch for each hunk, context included, with paths as typed. */
export function touchesOfPatch(text: string): Touch[] {
  return sectionsOf(text).filter(({ path }) => path).flatMap(touchesOf);
}
