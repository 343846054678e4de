import type { Part } from "./part.ts";

/** The sign that a whole file is tezgah's. Its content must have it, for instance in a comment. */
export const WRITTEN_BY_TEZGAH = "Written by `tezgah setup`";

/** A whole file. One of that name that tezgah did not write is left alone. */
export function ownFilePart(file: string, label: string, content: string): Part {
  return {
    file,
    label,
    add(text) {
      if (text.trim() !== "" && !text.includes(WRITTEN_BY_TEZGAH)) throw new Error(`${file} is not tezgah's own`);
      return content;
    },
    remove: (text) => text.includes(WRITTEN_BY_TEZGAH) ? "" : text,
  };
}
