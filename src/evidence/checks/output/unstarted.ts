import type { Found } from "../find.ts";

const NOT_INSTALLED = [
  /^(\S*\/)?(ba|da|z)?sh: .*not found/,
  /^\S*python[\d.]*: No module named /,
  /^error: (no such command: |Failed to spawn: |'cargo-\w+' is not installed)/,
  /^npm (error|ERR!) (could not determine executable|npx canceled|code (E404|ENOTCACHED|ENOTFOUND|EAI_AGAIN)$)/,
  /^(\S*ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\s+|error )Command "\S+" not found/,
  /This is not the tsc command/,
];

const MISTYPED = [
  /^(pytest|__main__\.py|python[\d.]* -m \w+): error: unrecognized arguments/,
  /^(\S*node: bad option: |Could not find '\/|CACError: Unknown option|● Unrecognized CLI Parameter)/,
  /^error: (unexpected argument '|could not find `Cargo\.toml`)/,
  /^(flag provided but not defined|Invalid option '-|error TS5023: Unknown compiler option '-)/,
  /^ESLint couldn't find (an eslint\.config|a configuration file)/,
];

/** Why a run that printed no summary failed before it came to the code, and so says nothing about it. */
export function whyUnstarted(lines: readonly string[], { check }: Found): string | undefined {
  const shows = (signs: readonly RegExp[]): boolean => lines.some((line) => signs.some((sign) => sign.test(line)));
  if (shows(NOT_INSTALLED)) return "a program that it needs was not found";
  // A project's own script that no longer starts is broken, and that is a failure.
  return !check.own && shows(MISTYPED) ? "the runner did not accept the way it was started" : undefined;
}
