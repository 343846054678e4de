import { resolve } from "pathe";
import { currentText } from "../../src/gate/revisions.ts";
import { expandHome } from "../../src/platform/config.ts";
import type { Touch } from "../../src/shell/touch.ts";
import { touchesOfPatch } from "../../src/shell/patch.ts";
import { listOf, objectOf, type Payload, requiredText, textOf } from "../payload.ts";

const FILE = /^(?:\[(.+)\]|¶+(.+))$/;
const OPERATION = /^(PUT|CUT) +([<>]?)(\d+|\$)(?:[.=-]{1,3}(\d+)|(\*))?:? *(@\S+)?/;

/** A file under a hashline patch. Line numbers are those of the original, so each keeps a slot. */
interface Draft {
  readonly path: string;
  readonly before: string;
  readonly lines: readonly string[];
  /** By line number: what is put before it, and what stands in its place. */
  readonly inserted: Map<number, string[][]>;
  readonly replaced: Map<number, string[]>;
  movedTo?: string;
  isRemoved?: boolean;
}

const unquoted = (path: string): string => path.trim().replace(/^(["'])(.*)\1$/, "$2");

/** omp finds a block's end with a parser. Its indentation is near enough to weigh the edit. */
function blockEnd(lines: readonly string[], start: number): number {
  const depth = (line = ""): number => line.search(/\S/);
  const outer = depth(lines[start - 1]);
  let end = start;
  while (end < lines.length && (depth(lines[end]) > outer || depth(lines[end]) < 0)) end++;
  return /^\s*([)\]}]|end\b)/.test(lines[end] ?? "") ? end + 1 : end;
}

/** Gives the list that the operation's `+` rows go into. */
function apply(draft: Draft, operation: RegExpMatchArray, registers: Map<string, string[]>): string[] {
  const [whole, verb, side, from, to, isBlock, register = ""] = operation;
  const { lines, inserted, replaced } = draft;
  const first = from === "$" ? lines.length : Math.min(Number(from), lines.length + 1);
  const last = isBlock ? blockEnd(lines, first) : Math.max(first, Math.min(Number(to ?? 0), lines.length));
  const body = verb === "PUT" && !whole.includes(":") ? [...registers.get(register) ?? []] : [];
  if (verb === "CUT") registers.set(register, lines.slice(first - 1, last));
  if (side) {
    const place = side === "<" ? first : last + 1;
    (inserted.get(place) ?? inserted.set(place, []).get(place)!).push(body);
  } else for (let line = first; line <= last; line++) replaced.set(line, line === first ? body : []);
  return body;
}

function touchesOfDraft({ path, before, lines, inserted, replaced, movedTo, isRemoved }: Draft): Touch[] {
  if (isRemoved) return [{ mode: "delete", path }];
  const after = Array.from({ length: lines.length + 3 }, (_, line) => [
    ...inserted.get(line)?.flat() ?? [],
    ...replaced.get(line) ?? (line > 0 ? lines.slice(line - 1, line) : []),
  ]).flat();
  const edit: Touch = { mode: "write", path: movedTo ?? path, text: `${after.join("\n")}\n`, replaces: before };
  if (!movedTo) return [edit];
  return [{ mode: "delete", path, to: movedTo }, { mode: "write", path: movedTo, from: path }, edit];
}

function touchesOfHashline(patch: string, folder: string): Touch[] {
  const drafts: Draft[] = [];
  const registers = new Map<string, string[]>();
  let body: string[] = [];
  for (const row of patch.replace(/^\uFEFF/, "").split(/\r?\n/)) {
    const draft = drafts.at(-1);
    const [header, operation] = [row.trim().match(FILE), row.trim().match(OPERATION)];
    if (row.startsWith("+")) body.push(row.slice(1));
    else if (header) {
      const path = unquoted((header[1] ?? header[2]!).trim().replace(/#[\da-f]{4}$/i, ""));
      const before = currentText(resolve(folder, expandHome(path)))?.replaceAll("\r\n", "\n") ?? "";
      const lines = before ? before.replace(/\n$/, "").split("\n") : [];
      drafts.push({ path, before, lines, inserted: new Map(), replaced: new Map() });
    } else if (!draft) continue;
    else if (operation) body = apply(draft, operation, registers);
    else if (row.trim() === "REM") draft.isRemoved = true;
    else if (row.startsWith("MV ")) draft.movedTo = unquoted(row.slice(3));
    // omp forgives a row that lacks its mark.
    else if (row.trim() && !/^(-|\*\*\* )/.test(row)) body.push(row);
  }
  return drafts.flatMap(touchesOfDraft);
}

/** `<SM:EDIT path="…">`, then pairs of `<SM:FIND>` and either `<SM:PUT>` or `<SM:AFTER>`. */
function touchesOfTags(patch: string): Touch[] {
  let path = "";
  return patch.split("<SM:EDIT").slice(1).flatMap((section) => {
    path = section.match(/^[^>]*?path=["']([^"']+)/)?.[1] ?? path;
    return section.split("<SM:FIND>").slice(1).map((pair): Touch => {
      const inside = (tag: string): string | undefined => pair.split(`<SM:${tag}>`)[1]?.split(`</SM:${tag}>`)[0];
      const replaces = pair.split("</SM:FIND>")[0]!.replace(/^\n/, "");
      const text = (inside("PUT") ?? inside("AFTER") ?? "").replace(/^\n/, "");
      return { mode: "write", path, replaces, text: inside("PUT") === undefined ? replaces + text : text };
    });
  });
}

function touchesOfEntry(path: string, entry: Payload): Touch[] {
  const { op, rename, diff = "", old_string: replaces, new_string: text, replace_all: everywhere } = entry;
  if (typeof text === "string") {
    return [{ mode: "write", path, text, replaces: textOf(replaces) ?? "", everywhere: everywhere === true }];
  }
  if (op === "delete") return [{ mode: "delete", path }];
  if (op === "create") return [{ mode: "write", path, text: String(diff).replace(/^\+/gm, "") }];
  return touchesOfPatch(`*** Update File: ${path}\n${rename ? `*** Move to: ${rename}\n` : ""}${diff}`);
}

/** What the `edit` tool does, in whichever of its five formats the model was given. */
export function touchesOfEdit(input: Payload, folder: string): Touch[] {
  const patch = textOf(input.input ?? input._input);
  if (patch === undefined) {
    return listOf(input.edits ?? [input]).flatMap((each) =>
      touchesOfEntry(requiredText(input, "path"), objectOf(each))
    );
  }
  if (/^[ \t]*<SM:EDIT/m.test(patch)) return touchesOfTags(patch);
  return /^\*\*\* (Add|Update|Delete) File:/m.test(patch) ? touchesOfPatch(patch) : touchesOfHashline(patch, folder);
}
