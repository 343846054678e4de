import { isSeq, parseDocument } from "yaml";
import { ParseFailure } from "../../platform/jsonc.ts";
import { blockPart } from "./block.ts";
import type { Part } from "./part.ts";

/** No item can follow `[]`, so it is made a comment for as long as there are some. */
const EMPTY_LIST = /^(\uFEFF?)(\[ *\].*)$/m;
const SET_ASIDE = /^(\uFEFF?)# \(tezgah\) (\[ *\].*)$/m;

/** Undefined for a file with nothing but comments. */
function lengthOf(text: string, file: string): number | undefined {
  const { contents, errors: [error] } = parseDocument(text);
  if (error) throw new ParseFailure(`${file}: ${error.message.split("\n")[0]!.replace(/:$/, "")}`);
  if (isSeq(contents)) return contents.items.length;
  if (contents?.toJSON()) throw new ParseFailure(`${file}: expected a YAML list`);
  return undefined;
}

/** A file that has lost its last item must still be a list. With only comments it would be null. */
export function stillAList(text: string, file: string): string {
  if (text === "" || lengthOf(text, file) !== undefined) return text;
  return SET_ASIDE.test(text) ? text.replace(SET_ASIDE, "$1$2") : `${text}${text.endsWith("\n") ? "" : "\n"}[]\n`;
}

/** Items between marker comments, at the end of a YAML file that is one list. */
export function yamlListPart(file: string, label: string, items: string): Part {
  const block = (text: string): Part => {
    const indent = text.match(/^( *)-\s/m)?.[1] ?? "";
    return blockPart(file, label, items.trimEnd().replace(/^/gm, indent));
  };
  return {
    file,
    label,
    add(text) {
      const added = block(text).add(lengthOf(text, file) === 0 ? text.replace(EMPTY_LIST, "$1# (tezgah) $2") : text);
      if (parseDocument(added).errors.length === 0) return added;
      throw new ParseFailure(`${file}: expected a list with a "- " before each item, and nothing after it`);
    },
    remove(text) {
      const rest = block(text).remove(text);
      return rest === text ? text : stillAList(rest, file);
    },
  };
}
