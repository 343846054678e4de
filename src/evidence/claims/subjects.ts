import type { Claim } from "./reading.ts";
import { CODE, isNumber, wordClass, type Words, wordsIn } from "./words.ts";

export type About = Claim["about"];

/** What a clause speaks of. */
export interface Subject {
  readonly about: About;
  /** `all` says so outright, `some` is narrowed ("the new tests"), and `plain` is neither ("the tests"). */
  readonly scope: "all" | "plain" | "some";
}

/** What one clause asserts. */
export interface Statement {
  readonly holds: boolean;
  readonly subjects: readonly Subject[];
  /** Its subject is a pronoun or is left out, so `subjects` applies only when no check was named before. */
  readonly refersBack?: boolean;
  /** The checks follow the predicate ("passes lint"), so a list after the clause continues them. */
  readonly open?: boolean;
  /** A failure told in the past tense, which a later success supersedes. */
  readonly past?: boolean;
}

export const WORK: Subject = { about: "work", scope: "plain" };
export const CHECKS: Subject = { about: "checks", scope: "plain" };
export const TESTS: Subject = { about: "test", scope: "plain" };
export const DONE: Statement = { holds: true, subjects: [WORK] };

/** Inline code that names one test or test file. */
export const ONE_TEST = "<one-test>";

/** A git hook, which runs checks out of sight of any receipt. */
export const HOOK = "git-hook";

const NOUNS: readonly (readonly [About, string])[] = [
  [
    "test",
    `<test> ${ONE_TEST} test tests suite suites spec specs e2e doctests subtests pytest jest vitest mocha rspec phpunit
    playwright cypress unittest ctest nextest tox junit minitest jasmine karma nox pest xunit nunit bats`,
  ],
  [
    "lint",
    `<lint> lint lints linter linters linting eslint biome ruff clippy flake8 pylint rubocop golangci-lint prettier vet
    fmt gofmt rustfmt formatter formatting stylelint shellcheck oxlint staticcheck isort`,
  ],
  [
    "types",
    "<types> types typecheck typechecks typechecking typechecker tsc mypy pyright typescript vue-tsc phpstan psalm svelte-check",
  ],
  ["build", "<build> build builds compile compilation compiler webpack derleme"],
  ["checks", `<checks> ${HOOK} checks ci pipeline kontroller`],
];
const CHECK_NOUNS = new Map<string, About>();
for (const [about, list] of NOUNS) for (const noun of wordsIn(list)) CHECK_NOUNS.set(noun, about);

export function checkNamed(word: string | undefined): About | undefined {
  return CHECK_NOUNS.get(word ?? "");
}

const LAUNCHERS = wordClass(`npm pnpm yarn bun npx bunx deno node make just task cargo go uv poetry python python3 mvn
  gradle gradlew mvnw dotnet mix swift bundle mise rake nx turbo composer rails flutter dart cmake vite next zig`);
const TEST_NAME =
  /^test_|^Test[A-Z_]|^test[A-Z]|[._](?:test|spec)\.|::test|\wTests?(?:$|[.#])|^(?:tests?|spec)\/|\/test_/;

/** The words that stand for a piece of code: one for each check that it runs, or else `CODE`. */
export function codeWords(code: string): string[] {
  if (code.length > 200) return [CODE];
  const named = code.split("&&").map((command) => commandWord(command.trim())).filter((word) => word !== CODE);
  return named.length === 0 ? [CODE] : named.flatMap((word, i) => i === 0 ? [word] : ["and", word]);
}

function commandWord(command: string): string {
  const [first = "", ...rest] = command.replace("./", "").split(" ");
  if (rest.length === 0 && TEST_NAME.test(first)) return ONE_TEST;
  const direct = checkNamed(first.split(":")[0]);
  if (first === "pre-commit") return HOOK;
  if (direct === undefined && !LAUNCHERS.has(first)) return CODE;
  const names = rest.flatMap((argument) => argument.replace("type-check", "typecheck").split(/[:-]/));
  const about = direct ?? names.map(checkNamed).find((kind) => kind !== undefined);
  if (about === "test" && rest.some((argument) => TEST_NAME.test(argument))) return ONE_TEST;
  if (about !== undefined) return `<${about}>`;
  if (!names.includes("check") && !names.includes("verify")) return names.includes("format") ? "<lint>" : CODE;
  if (names.includes("format")) return "<lint>";
  return first === "cargo" || first === "deno" ? "<types>" : "<checks>";
}

const WHOLE = wordClass("all every full entire whole complete tum butun hepsi tamami tumu");
const NEUTRAL = wordClass(`the of our your my its test project repo now so then also and existing current total
  automated mevcut artik simdi de da toplam <tick> <cross> that confirmed verified ran reran passes passed pass got`);
const NARROWING = wordClass(
  `in for of under from that which i we related covering touching affected except <code> <which>`,
);

/** How much of the suite the check noun at `at` speaks of, going by the words around it. */
export function scopeAt(words: Words, at: number): Subject["scope"] {
  if (words[at] === ONE_TEST || words[at] === "e2e") return "some";
  const next = words[at + 1] ?? "";
  if (NARROWING.has(next) && !(next === "in" && isWholeProject(words.slice(at + 2, at + 5)))) return "some";
  let whole = WHOLE.has(next) || WHOLE.has(words[at + 2] ?? "");
  for (let i = at - 1; i >= 0; i--) {
    const word = words[i] ?? "";
    if (WHOLE.has(word)) return "all";
    if (word === "the" && !WHOLE.has(words[i - 1] ?? "") && words[i - 1] !== "of") break;
    if (!NEUTRAL.has(word) && !isNumber(word) && checkNamed(word) !== "test") return "some";
  }
  whole &&= next !== "complete";
  return whole ? "all" : "plain";
}

function isWholeProject(words: Words): boolean {
  return words.some((word) => word === "repo" || word === "project" || word === "suite" || word === "repository");
}

/** Every check that the words name. In "lint checks" and "CI tests" the more exact noun wins. */
export function checksIn(words: Words): Subject[] {
  const found: Subject[] = [];
  for (let i = 0; i < words.length; i++) {
    const about = checkNamed(words[i]);
    if (about === undefined) continue;
    const before = checkNamed(words[i - 1]);
    if (before !== undefined && about === "checks") continue;
    if (before !== undefined) found.pop();
    found.push({ about, scope: about === "test" ? scopeAt(words, i) : "plain" });
  }
  return found;
}
