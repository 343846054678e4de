import type { Part } from "./part.ts";

const [START, END] = ["# tezgah:start", "# tezgah:end"];

/** Lines between two marker comments, at the end of a file that is otherwise the user's. */
export function blockPart(file: string, label: string, body: string): Part {
  const find = (text: string): [number, number] | undefined => {
    const from = text.search(new RegExp(`${START}(?=[ \\t]*$)`, "m"));
    const to = text.indexOf(END, from);
    if (from >= 0 && to < 0) throw new Error(`${file} has "${START}" but no "${END}"`);
    return from < 0 ? undefined : [from, to + END.length];
  };
  return {
    file,
    label,
    add(text) {
      const eol = text.includes("\r\n") ? "\r\n" : "\n";
      const block = [START, ...body.trimEnd().split("\n"), END].join(eol);
      const [from, to] = find(text) ?? [];
      // The Python tezgah puts a note after its marker, and may keep settings there that the user needs.
      if (from === undefined && text.includes(START)) {
        throw new Error(`${file} has a block of the earlier tezgah, which --adopt moves aside`);
      }
      return from === undefined
        ? `${text}${text === "" ? "" : eol}${block}${eol}`
        : text.slice(0, from) + block + text.slice(to);
    },
    remove(text) {
      const [from, to] = find(text) ?? [];
      if (from === undefined) return text;
      const [before, after] = [text.slice(0, from), text.slice(to).replace(/^\r?\n/, "")];
      return (after === "" || /\n\r?\n$/.test(before) ? before.replace(/\r?\n$/, "") : before) + after;
    },
  };
}
