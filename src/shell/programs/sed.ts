import { UNKNOWN } from "../line.ts";

/** One change that a script makes, with its patterns read as plain text. */
export interface Edit {
  readonly replaces: string;
  readonly text: string;
}

const MOST_EDITS = 16;
const ADDRESS = String.raw`(?:\d+|\$|\/((?:[^\\\/]|\\.){0,500})\/)`;
const SIDE = String.raw`((?:(?!\4)[^\\]|\\[^]){0,2000})`;
/** Groups: the two address patterns; `s`, its delimiter and its two sides; `a`, `i` or `c` and its text; `d`. */
const COMMAND = String.raw`[\s;{}]{0,9}(?:${ADDRESS}(?:,${ADDRESS})?[\s!{]{0,9})?` +
  String.raw`(?:(s)([^\w\s\\])${SIDE}\4${SIDE}\4\w{0,5}|([aic])\\?\s*([^]*)|(d))`;

function plain(text = ""): string {
  return text.replace(/\\(.)/gs, (_, letter: string) => ({ n: "\n", t: "\t", b: "" })[letter] ?? letter);
}

/** The edits of a sed script, or of perl's `s///`. A script that is not understood gives one of unknown text. */
export function editsOf(script: string): Edit[] {
  const commands = script.matchAll(new RegExp(COMMAND, "gy")).take(MOST_EDITS);
  const edits = [...commands].map(([, address, , substitutes, , pattern, replacement, adds, added]): Edit => {
    if (substitutes) {
      return {
        replaces: plain(pattern),
        text: plain(replacement?.replace(/(?<![\\&])&(?!&)/g, () => pattern!)),
      };
    }
    const lines = address === undefined ? UNKNOWN : plain(address);
    return adds ? { replaces: adds === "c" ? lines : "", text: plain(added) } : { replaces: lines, text: "" };
  });
  return edits.length > 0 ? edits : [{ replaces: "", text: UNKNOWN }];
}
