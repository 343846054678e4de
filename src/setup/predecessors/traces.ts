import { getNodeValue, type Node } from "jsonc-parser";
import { nodeAt, removeNode, removeRow, rootOf, withEmptyParents } from "../parts/json-edit.ts";
import { stillAList } from "../parts/yaml-list.ts";

/** The marketplace of this tezgah's Claude Code plugin. A `tezgah` from any other is the Python original. */
export const OWN_MARKETPLACE = "tezgah-setup";

/** A predecessor's share of one of the user's files. */
export interface Entries {
  readonly file: string;
  readonly label: string;
  /** The text without them, and otherwise as it was. */
  remove(text: string): string;
}

/** Goes by a member's key, if it has one, and by its value as JSON. */
type Test = (key: string, json: string) => boolean;

function membersOf(container: Node | undefined, test: Test): Node[] {
  return (container?.type === "property" ? [] : container?.children ?? []).flatMap((child) => {
    const [key, value] = child.type === "property" ? child.children! : [undefined, child];
    return value && test(key?.value ?? "", JSON.stringify(getNodeValue(value))) ? [value] : [];
  });
}

function repeatedly(find: (text: string) => Node | undefined, cut: typeof removeNode): Entries["remove"] {
  return (text) => {
    for (let node; (node = find(text));) text = cut(text, node);
    return text;
  };
}

const removeWithParents: typeof removeNode = (text, node) => removeNode(text, withEmptyParents(node));

/** Members of the object or list at a path of a JSON file. */
export function jsonEntries(file: string, label: string, path: readonly string[], test: Test): Entries {
  const find = (text: string): Node | undefined => membersOf(nodeAt(rootOf(text, file), path), test).at(-1);
  return { file, label, remove: repeatedly(find, removeWithParents) };
}

/** The same in a host's own register, whose table must stay. */
export function jsonRows(file: string, label: string, path: readonly string[], test: Test): Entries {
  const find = (text: string): Node | undefined => membersOf(nodeAt(rootOf(text, file), path), test).at(-1);
  return { file, label, remove: repeatedly(find, removeRow) };
}

/** Handlers, alone or in groups. A group that also has a handler of the user's stays. */
export function hookEntries(file: string, isOld: (command: string) => boolean): Entries {
  const matches = (handler: Node): boolean => isOld(String(nodeAt(handler, ["command"])?.value));
  const find = (text: string): Node | undefined =>
    membersOf(nodeAt(rootOf(text, file), ["hooks"]), () => true).flatMap((list) => membersOf(list, () => true))
      .flatMap((item) => {
        const handlers = nodeAt(item, ["hooks"])?.children ?? [item];
        return handlers.length > 0 && handlers.every(matches) ? [item] : handlers.filter(matches);
      }).at(-1);
  return { file, label: "hooks", remove: repeatedly(find, removeWithParents) };
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** From a line that matches `start` through the next that has `end` in it. */
export function blockEntries(file: string, start: RegExp, end: string): Entries {
  const remove = (text: string): string => {
    const lines = linesOf(text);
    const from = lines.findIndex((line) => start.test(line));
    if (from < 0) return text;
    const to = lines.findIndex((line, i) => i >= from && line.includes(end));
    if (to < 0) throw new Error(`${file} has a managed block with no "${end}"`);
    return remove(lines.toSpliced(from, to - from + 1).join(""));
  };
  return { file, label: "managed block", remove };
}

export function inYamlList(entries: Entries): Entries {
  const remove = (text: string): string => {
    const rest = entries.remove(text);
    return rest === text ? text : stillAList(rest, entries.file);
  };
  return { ...entries, remove };
}

/** A table and those below it. Comments at its end belong to the next one. */
export function tomlTable(file: string, label: string, name: string, isOld: (table: string) => boolean): Entries {
  const remove = (text: string): string => {
    const tables = text.split(/^(?=[ \t]*\[\[?[\w."' -]+\]\]?[ \t]*(?:#.*)?\r?$)/m);
    const isPart = (table: string): boolean => [`[${name}]`, `[${name}.`].some((s) => table.trimStart().startsWith(s));
    const trailer = (lines: string[]): string[] => lines.slice(lines.findLastIndex((l) => /^\s*[^\s#]/.test(l)) + 1);
    if (!isOld(tables.filter(isPart).join(""))) return text;
    return tables.map((table) => isPart(table) ? trailer(linesOf(table)).join("").trimStart() : table).join("");
  };
  return { file, label, remove };
}
