import { isListed } from "../../shell/options.ts";
import type { Kind } from "./check.ts";

/** What the name of a script, target or task says about it. */
export interface Named {
  readonly kind: Kind;
  readonly suite?: string;
  /** The part of the name that makes it one check among several: `unit` for `test:unit`. */
  readonly part?: string;
  readonly rewrites: boolean;
  /** A name such as `check` or `ci`, which promises no one kind. */
  readonly vague: boolean;
}

const KIND_WORDS: readonly (readonly [Kind, string])[] = [
  ["test", "test tests spec specs unittest unittests pytest jest vitest e2e"],
  ["types", "typecheck typechecks types tsc mypy pyright typing"],
  ["lint", "lint lints linter eslint clippy vet ruff rubocop stylelint phpstan analyse analyze format fmt prettier"],
  ["build", "build compile"],
];
const VAGUE = "check checks verify validate ci";
const NEUTRAL = "all ci run once full cov coverage verbose quiet silent race strict prod production release check only";
const WRITES = "fix write update u autofix";
const NO_CHECK = "watch dev serve server start ui open debug clean setup install init seed report list help gen " +
  "generate deploy publish up down prepare deps new create reset env db data stop migrate copy staged fixtures";

export function suiteNamed(words: readonly string[]): string | undefined {
  if (words.some((word) => isListed("e2e playwright cypress acceptance", word))) return "e2e";
  return words.some((word) => isListed("integration int", word)) ? "integration" : undefined;
}

export function wordsOf(name: string): string[] {
  return name.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase()
    .replace(/types?[-:_]check|check[-:_]types?/, "typecheck").split(/[-:_./ ]+/).filter(Boolean);
}

/** Undefined for a name that is not a check's, such as `dev`, `test:watch` or `db:migrate`. */
export function readName(name: string): Named | undefined {
  const words = wordsOf(name);
  // A name with a slash or an extension is a file: `make tests/unit` only builds it.
  if (/\/|\.([cm]?[jt]sx?|sh|py|o|out|exe)$/.test(name) || words.some((word) => isListed(NO_CHECK, word))) {
    return undefined;
  }
  const kindOf = (word: string): Kind | undefined => KIND_WORDS.find(([, list]) => isListed(list, word))?.[0];
  const kinds = words.flatMap((word) => kindOf(word) ?? []);
  if (kinds.length === 0 && isListed("unit integration", name)) kinds.push("test");
  const vague = kinds.length === 0;
  if (vague && !isListed(VAGUE, words[0] ?? "")) return undefined;
  // `test:types` and `test:lint` check types and style, while `build:test` and `build:types` only build.
  const kind = kinds.includes("build") ? "build" : kinds.find((each) => each !== "test") ?? kinds[0] ??
    (name === "ci" ? "test" : "lint");
  const formats = words.some((word) => isListed("format fmt prettier", word));
  const verifies = words.some((word) => isListed("check verify lint ci test", word));
  const rest = words.filter((word) =>
    word === "e2e" || (kindOf(word) !== kind && !isListed(`${NEUTRAL} ${VAGUE} ${WRITES}`, word))
  ).filter((word) => kind === "build" || kindOf(word) !== "test" || word === "e2e");
  return {
    kind,
    suite: formats ? "format" : kind === "test" ? suiteNamed(words) : undefined,
    part: rest.join(":") || undefined,
    rewrites: (formats && !verifies) || words.some((word) => isListed(WRITES, word)),
    vague,
  };
}
