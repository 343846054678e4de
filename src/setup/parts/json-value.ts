import { getNodeValue } from "jsonc-parser";
import { canonical, insertAt, nodeAt, removeNode, rootOf, withEmptyParents } from "./json-edit.ts";
import type { Part } from "./part.ts";

/**
 * One key of a JSON file. `isOwn` finds tezgah's value by its text. Any other value there is the user's and stays, and
 * without `isOwn` so does this one, which then is a default that the file needs.
 */
export function jsonValuePart(
  file: string,
  label: string,
  path: readonly string[],
  value: unknown,
  isOwn?: RegExp,
): Part {
  const remove = (text: string): string => {
    const node = nodeAt(rootOf(text, file), path);
    return node && isOwn?.test(canonical(getNodeValue(node))) ? removeNode(text, withEmptyParents(node)) : text;
  };
  return {
    file,
    label,
    add(text) {
      const node = nodeAt(rootOf(text, file), path);
      if (node && canonical(getNodeValue(node)) === canonical(value)) return text;
      const cleared = remove(text);
      return node && cleared === text ? text : insertAt(cleared, file, path, value);
    },
    remove,
  };
}
