import { UNKNOWN } from "./line.ts";

const MOST_WORDS = 256;

function sequence(body: string): string[] | undefined {
  const [, from, to] = body.match(/^(-?\d+)\.\.(-?\d+)$/)?.map(Number) ?? [];
  if (from === undefined || to === undefined) return body.includes("..") ? [UNKNOWN] : undefined;
  const length = Math.abs(to - from) + 1;
  return length > MOST_WORDS ? [UNKNOWN] : Array.from({ length }, (_, i) => String(from + i * Math.sign(to - from)));
}

/** The words that `a{b,c{d,e}}` stands for. A pattern with too many becomes one unknown word. */
export function expandBraces(text: string): string[] {
  if (text.length > 4096) return [UNKNOWN];
  const open = text.indexOf("{");
  if (open < 0) return [text];
  const choices: string[] = [];
  for (let i = open, depth = 0, start = open + 1; i < text.length; i++) {
    if (text[i] === "{") depth++;
    if (depth === 1 && (text[i] === "," || text[i] === "}")) {
      choices.push(text.slice(start, i));
      start = i + 1;
    }
    if (text[i] !== "}" || --depth > 0) continue;
    const middles = choices.length > 1 ? choices.flatMap(expandBraces) : sequence(choices[0]!) ?? [`{${choices[0]}}`];
    const ends = expandBraces(text.slice(i + 1));
    if (middles.length * ends.length > MOST_WORDS) return [UNKNOWN];
    return middles.flatMap((middle) => ends.map((end) => text.slice(0, open) + middle + end));
  }
  return [text];
}
