/** A clause or part of one, as lower-case words without diacritics. */
export type Words = readonly string[];
export type WordClass = ReadonlySet<string>;

/** Stand-ins for spans that are named but never read. */
export const CODE = "<code>";
export const QUOTE = "<quote>";
export const TICK = "<tick>";
export const CROSS = "<cross>";

export function wordClass(list: string): WordClass {
  return new Set(list.trim().split(/\s+/));
}

export function has(words: Words, members: WordClass): boolean {
  return indexIn(words, members) >= 0;
}

export function indexIn(words: Words, members: WordClass): number {
  for (let i = 0; i < words.length; i++) if (members.has(words[i] ?? "")) return i;
  return -1;
}

/** True for `48` and for `47/48`. */
export function isNumber(word: string | undefined): boolean {
  return word !== undefined && word.charCodeAt(0) <= 57 && /^\d+(?:\/\d+)?$/.test(word);
}

const PLAIN: Readonly<Record<string, string>> = {
  ç: "c",
  ğ: "g",
  ı: "i",
  ö: "o",
  ş: "s",
  ü: "u",
  â: "a",
  î: "i",
  û: "u",
  "’": "'",
};

/** Turkish is often typed without diacritics, so every spelling is reduced to that one. */
export function fold(text: string): string {
  return text.toLowerCase().replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? (isAccent(letter) ? "" : letter));
}

function isAccent(letter: string): boolean {
  return letter >= "\u0300" && letter <= "\u036f";
}
