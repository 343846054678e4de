import { CHECKS, checksIn, DONE, type Statement, type Subject, TESTS } from "../subjects.ts";
import { has, isNumber, TICK, wordClass, type Words } from "../words.ts";
import * as L from "./lexicon.ts";
import { factStem, hasStem, type Verb, verbOf } from "./morphology.ts";

const WITNESSED = wordClass("dogruladim gordum teyit onayladim dogrulandi gozlemledim tested");
const POSTPOSITIONS = wordClass("ile uzerinde uzerinden olarak sekilde boyle soyle altinda icinde planda");
const BUILD: Subject = { about: "build", scope: "plain" };

/** Turkish ends a clause with its predicate, so that is the only word to weigh. */
export function statements(clause: Words): Statement[] {
  if (has(clause, L.PAST) && !clause.includes("artik")) return [];
  let at = clause.length - 1;
  while (at > 0 && (L.TRAILERS.has(clause[at] ?? "") || isNumber(clause[at]))) at--;
  const denied = clause[at] === "degil";
  if (denied) at--;
  // "Çözülmüş durumda" is the perfect, like "çözülmüştür".
  const word = clause[at + 1] === "durumda" ? (clause[at] ?? "").replace(/m[iu]s$/, "mistir") : clause[at] ?? "";
  const before = clause.slice(0, Math.max(0, at));
  const statement = witnessed(clause) ?? nominal(word, before, denied, clause) ??
    verbal(verbOf(word), before, clause) ??
    (clause.includes(TICK) && before.length < 3 && !verbOf(word) ? onChecks(clause, true, []) : undefined);
  if (statement === undefined || (statement.holds && has(clause, L.PARTIAL))) return [];
  const excepted = statement.holds && (clause.includes("haric") || clause.includes("disinda"));
  const subjects = statement.subjects.map((subject): Subject => ({ ...subject, scope: "some" }));
  return excepted && statement !== DONE ? [{ ...statement, subjects }, { ...statement, holds: false }] : [statement];
}

/** "Testlerin geçtiğini doğruladım." */
function witnessed(clause: Words): Statement | undefined {
  if (!has(clause, WITNESSED)) return undefined;
  const at = clause.findIndex((word) => factStem(word) !== undefined);
  const stem = factStem(clause[at] ?? "");
  if (stem === undefined) return undefined;
  return verbal({ stem, negative: false, tense: "past" }, clause.slice(0, at), clause) ??
    (/m[ae]$/.test(stem) || hasStem(clause, L.PROBLEMS) ? { holds: true, subjects: [] } : DONE);
}

function onChecks(before: Words, holds: boolean, fallback: readonly Subject[]): Statement | undefined {
  const numbers = before.filter(isNumber).flatMap((word) => word.split("/"));
  const fraction = numbers.length === 2 && numbers[0] !== numbers[1];
  const subjects = checksIn(before);
  if (subjects.length > 0) return { holds: holds && !fraction, subjects };
  const bare = before.every((word) =>
    L.EVERYTHING.has(word) || isNumber(word) || L.TRAILERS.has(word) || L.RIGHTLY.has(word) ||
    /^(?:her|hala|tanesi|biri|yine|tekrar|yerelde|basarili)$/.test(word)
  );
  if (!bare) return undefined;
  return { holds: holds && !fraction, subjects: numbers.length > 0 ? [TESTS] : fallback, refersBack: true };
}

function nominal(word: string, before: Words, denied: boolean, clause: Words): Statement | undefined {
  const sweeping = has(before, L.EVERYTHING);
  if (L.HEALTHY.has(word) || (word === "yesile" && clause.includes("dondu"))) {
    return onChecks(before, !denied, sweeping && word !== "temiz" ? [CHECKS] : []) ??
      (word.startsWith("basarili") && !denied && !hasStem(before, L.CHORES) ? DONE : undefined);
  }
  if (L.UNHEALTHY.has(word)) return before.at(-1) === "0" ? undefined : onChecks(before, denied, []);
  if (word === "yok") return absence(before);
  if (word === "var" || word === "mevcut") return presence(before);
  if (denied) return undefined;
  if (word === "calisir" && clause.length > before.length + 1) return DONE;
  if (word === "yolunda" && sweeping) return DONE;
  // A bare "tamam" is "okay".
  if (!L.FINISHED.has(word) || hasStem(before, L.CHORES) || (word === "tamam" && before.length === 0)) return undefined;
  return (word === "tamam" ? onChecks(before, true, DONE.subjects) : undefined) ?? DONE;
}

function isTrouble(words: Words): boolean {
  return hasStem(words.filter((word) => word !== "hatasiz"), L.PROBLEMS) || has(words, L.UNHEALTHY) ||
    words.includes("gecmeyen");
}

/** "Lint hatası yok", "artık hata vermiyor". */
function absence(before: Words): Statement | undefined {
  if (!isTrouble(before)) return undefined;
  const subjects = checksIn(before);
  if (subjects.length > 0) return { holds: true, subjects };
  return before.includes("artik")
    ? DONE
    : before.length <= 2
    ? { holds: true, subjects: [], refersBack: true }
    : undefined;
}

function presence(before: Words): Statement | undefined {
  if (!isTrouble(before)) return undefined;
  const subjects = checksIn(before);
  return { holds: false, subjects, refersBack: subjects.length === 0 && before.length <= 3 };
}

function verbal(verb: Verb | undefined, before: Words, clause: Words): Statement | undefined {
  if (verb === undefined) return undefined;
  const { stem, negative, tense } = verb;
  const past = tense === "past" && !before.includes("hala");
  if (L.PASS_STEMS.has(stem)) {
    const statement = onChecks(before, !negative, has(before, L.EVERYTHING) ? [CHECKS] : []);
    return statement && { ...statement, past };
  }
  if (L.BUILD_STEMS.has(stem) && (stem === "derlen" || has(before, L.RIGHTLY))) {
    return { holds: !negative, subjects: [BUILD] };
  }
  if (negative) {
    if (stem === "kal" && isTrouble(before)) return checksIn(before).length > 0 ? absence(before) : DONE;
    if (L.MEND_STEMS.has(stem) || L.WORK_STEMS.has(stem) || /[ae]$/.test(stem) && !L.TROUBLE_STEMS.has(stem)) {
      return undefined;
    }
    // As with "no longer": what has ceased was a fault, unless it is what the code is for or a matter of design.
    return absence(before) ??
      (clause.includes("artik") && (!L.PURPOSE_STEMS.has(stem) || has(before, L.WRONGLY)) ? DONE : undefined);
  }
  if (
    stem === "ver" || stem === "al" || stem === "bul" || stem === "dur" || (stem === "ed" && before.includes("devam"))
  ) {
    const failure = presence(before);
    if (failure !== undefined) return { ...failure, past };
  }
  if (L.FAIL_STEMS.has(stem)) {
    return checksIn(before).length > 0 || before.some(isNumber) ? onChecks(before, false, []) : undefined;
  }
  const well = has(before, L.RIGHTLY);
  if (well && checksIn(before).length > 0 && (L.WORK_STEMS.has(stem) || L.FINISH_STEMS.has(stem))) {
    return onChecks(before, true, []);
  }
  return isWorkVerb(verb, before, well || clause.includes("artik")) ? DONE : undefined;
}

function isWorkVerb({ stem, tense }: Verb, before: Words, emphatic: boolean): boolean {
  const last = before.at(-1) ?? "";
  if (L.WORK_STEMS.has(stem)) {
    // "Arka planda çalışıyor" says where it runs.
    return emphatic ||
      (!POSTPOSITIONS.has(last) && !/[dt][ae]$|[ae]r[ae]k$/.test(last.length > 2 ? last : "") && before.length <= 4);
  }
  if (L.MEND_STEMS.has(stem)) return stem === "kalk" ? isTrouble(before) : tense === "past" || isTrouble(before);
  if (tense === "present") {
    if (before.includes("artik") && stem.endsWith("bil")) return true;
    return has(before, L.RIGHTLY) && last !== "dogru" || before.includes("artik") && has(before, L.RIGHTLY);
  }
  if (hasStem(before, L.CHORES)) return false;
  if (L.FINISH_STEMS.has(stem) || L.DO_STEMS.has(stem) && has(before, L.EVERYTHING)) return true;
  if (L.VERIFY_STEMS.has(stem)) return !isTrouble(before);
  return last === "basariyla" || last === "ortadan" || last === "implemente" ||
    last === "hale" && before.includes("calisir") ||
    last === "ise" && stem === "yara";
}
