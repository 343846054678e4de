import picomatch from "picomatch";
import { relative } from "pathe";
import { expandHome } from "../platform/config.ts";
import { isInside, realPath } from "../platform/paths.ts";
import { asGit } from "../shell/git.ts";
import { nameMatcher } from "../shell/glob.ts";
import type { Run } from "../shell/line.ts";
import { readLine } from "../shell/read.ts";

/** A glob from a config file. As in .gitignore, a bare name matches at any depth, and a folder all that is in it. */
export function pathMatcher(glob: string, base: string): (path: string) => boolean {
  const pattern = expandHome(glob).replace(/\/+$/, "");
  const isAbsolute = /^(\/|[A-Za-z]:)/.test(pattern);
  const own = isAbsolute ? realPath(pattern) : pattern.includes("/") ? pattern.replace(/^\.\//, "") : `**/${pattern}`;
  const matches = picomatch([own, `${own}/**`], { dot: true });
  return (path) => isAbsolute ? matches(path) : isInside(path, base) && matches(relative(base, path));
}

function wordsOf(run: Run): readonly string[] {
  const git = asGit(run);
  return git ? [git.name, ...git.args] : run.args;
}

function patternOf(command: string): { isProgram(run: Run): boolean; words: readonly string[] } {
  const [run] = readLine(command, "/").runs;
  return {
    isProgram: ({ program }) => run !== undefined && isLike(run.program, program),
    words: run ? wordsOf(run) : [],
  };
}

function isLike(pattern: string, word: string): boolean {
  return pattern === word || (pattern.includes("*") && word.length < 1000 && nameMatcher(pattern, true)(word));
}

/** For an allow-list: the very same words. A `*` stands for part of one, and a last `*` for any more. */
export function exactMatcher(command: string): (run: Run) => boolean {
  const { isProgram, words } = patternOf(command);
  const isOpen = words.at(-1) === "*";
  const fixed = isOpen ? words.slice(0, -1) : words;
  return (run) => {
    const given = wordsOf(run);
    return isProgram(run) && (isOpen || given.length === fixed.length) &&
      fixed.every((word, i) => isLike(word, given[i] ?? ""));
  };
}

/** For a deny rule: it starts with these operands and has these options, wherever they and any others stand. */
export function looseMatcher(command: string): (run: Run) => boolean {
  const { isProgram, words } = patternOf(command);
  const isOption = (word: string): boolean => /^-./.test(word);
  const operands = words.filter((word) => !isOption(word));
  const gives = (option: string, word: string): boolean =>
    isLike(option, word) || word.startsWith(`${option}=`) ||
    (/^-\w+$/.test(option) && /^-\w+$/.test(word) && [...option].every((letter) => word.includes(letter)));
  return (run) => {
    if (!isProgram(run)) return false;
    const given = wordsOf(run).flatMap((word) => word.match(/^(--[^=]+)=(.*)/s)?.slice(1) ?? word);
    let matched = 0;
    for (const [i, word] of given.entries()) {
      if (matched === operands.length || isOption(word)) continue;
      if (isLike(operands[matched]!, word)) matched++;
      // A word after an option may be its value.
      else if (!isOption(given[i - 1] ?? "")) return false;
    }
    return matched === operands.length &&
      words.filter(isOption).every((option) => wordsOf(run).some((word) => gives(option, word)));
  };
}
