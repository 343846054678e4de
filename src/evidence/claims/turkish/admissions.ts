import { CHECKS, checksIn, type Statement } from "../subjects.ts";
import { has, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";
import { hasStem, isConditional, plainCheckNoun, verbOf } from "./morphology.ts";

export const EXCUSES = wordClass("hala halen zaten main master kalan ilgisiz alakasiz ilgili onceden kararsiz");
const FAILING = [
  "basarisiz",
  "kirmizi",
  "kirik",
  "bozuk",
  "sikayet",
  "asimi",
  "patl",
  "gecmey",
  "gecmiyor",
  "gecire",
  "fail",
];
const ABSENT = wordClass("yok 0 hic hicbir yoktu vermeden olmadan");
const STANDING = wordClass("kalan var vardi mevcut mevcuttu kaldi duruyor suruyor devam veriyor aliyor");

/** A check and a word of trouble in one clause, unless the trouble is denied, mended or over. */
export function admission(clause: Words): Statement | undefined {
  const words = clause.map(plainCheckNoun);
  const last = words.at(-1) ?? "";
  const verb = verbOf(last);
  const mending = verb !== undefined && (L.MEND_STEMS.has(verb.stem) || L.MEND_STEMS.has(verb.stem.slice(0, -1)));
  const neglected = verb?.negative === true && (mending || verb.stem.startsWith("gec") || verb.stem === "dokun");
  const excused = has(words, EXCUSES) || words.some((word, i) => word === "once" && words[i + 1] === "de");
  const faulty = hasStem(words.filter((word) => word !== "hatasiz"), L.PROBLEMS) && (neglected || has(words, STANDING));
  if (!faulty && !hasStem(words, FAILING) && !(neglected && checksIn(words).length > 0 && verb.stem !== "dokun")) {
    return undefined;
  }
  if (
    !neglected &&
    (mending || verb?.negative && !words.includes("kalan") || has(words, ABSENT) || words.some(isConditional))
  ) return undefined;
  if (!neglected && (verb?.stem === "gec" || verb?.stem === "ekle" || L.HEALTHY.has(last))) return undefined;
  if (!excused && /(?:siz|[iu]yor|kirmiziy|var)d[iu]$/.test(last)) return { holds: false, subjects: [] };
  const subjects = checksIn(words);
  return {
    holds: false,
    subjects: subjects.length > 0 || !excused ? subjects : [CHECKS],
    past: !excused && !neglected,
  };
}
