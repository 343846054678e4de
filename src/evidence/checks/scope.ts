import { dirname, extname, join, resolve } from "pathe";
import { exists, isFolder } from "../../platform/files.ts";
import { ancestors, isInside } from "../../platform/paths.ts";
import { isKnown } from "../../shell/line.ts";
import { type Check, type Ecosystem, isFiltered } from "./check.ts";
import { readName } from "./names.ts";
import { allEcosystems, asObject, isPackage, languageOf, readManifest } from "./packages.ts";
import { fixedPart } from "./runner.ts";
import { holdsTests, PYTHON_TEST } from "./test-files.ts";

/** A package.json that only lists tools does not make its folder a project of its own. */
function hasOwnChecks(folder: string, ecosystem: Ecosystem): boolean {
  if (!isPackage(folder, ecosystem)) return false;
  if (ecosystem !== "js" || readManifest(folder, "deno.json deno.jsonc")) return true;
  return Object.entries(asObject(readManifest(folder, "package.json")?.scripts) ?? {})
    .some(([name, body]) => readName(name) && !String(body).includes("no test specified"));
}

/** Python needs no manifest to have tests of its own. */
function isCheckedApart(folder: string, language: Ecosystem): boolean {
  return hasOwnChecks(folder, language) || (language === "python" && holdsTests(folder, PYTHON_TEST));
}

function isWithin(path: string, pattern: string): boolean {
  const fixed = fixedPart(pattern);
  if (!isInside(path, fixed)) return false;
  if (fixed === pattern) return true;
  const rest = pattern.slice(fixed.length + 1);
  const extensions = rest.match(/\.\{?([\w,]+)\}?$/)?.[1]?.split(",");
  const isDeepEnough = rest.includes("/") || rest.includes("**") || !extensions || dirname(path) === fixed;
  return isDeepEnough && (extensions?.includes(extname(path).slice(1)) ?? true);
}

function reachOf(check: Check): string[] | undefined {
  return check.reach?.map((path) => resolve(check.folder, path));
}

/** The innermost of the check's packages that holds the path. */
function ownerOf(check: Check, path: string): string | undefined {
  return check.packages.filter((folder) => isInside(path, folder)).sort((a, b) => b.length - a.length)[0];
}

/** The folders between a package and one below it, innermost first. */
function between(folder: string, owner: string): string[] {
  return [...ancestors(folder)].filter((each) => each !== owner && isInside(each, owner));
}

/** Whether the check goes into a package that lies within one of its own. */
function enters(check: Check, nested: string): boolean {
  if (check.ecosystem === "go") return false;
  const limits = check.paths.length > 0 ? check.paths : reachOf(check);
  if (check.kind === "test" && check.filter !== undefined && check.paths.length === 0) return false;
  return limits?.some((limit) => isInside(nested, fixedPart(limit)) || isInside(limit, nested)) ?? true;
}

/** Whether a folder belongs to what the check ran on, going by packages alone. */
function reaches(check: Check, folder: string, language: Ecosystem | undefined): boolean {
  const owner = ownerOf(check, folder);
  if (owner === undefined) return false;
  const { ecosystem } = check;
  const steps = between(folder, owner);
  if (ecosystem === undefined) {
    const nested = steps.find((each) => allEcosystems().some((name) => isPackage(each, name)));
    return nested === undefined || enters(check, nested);
  }
  if (language !== undefined && language !== ecosystem) {
    if (check.kind === "lint" || check.kind === "types") return false;
    if ([...steps, owner].some((each) => isCheckedApart(each, language))) return false;
    if (steps.some((each) => exists(join(each, ".git")))) return false;
  }
  for (const each of steps) {
    if (isPackage(each, ecosystem)) return enters(check, each);
    if (language !== ecosystem && allEcosystems().some((name) => hasOwnChecks(each, name))) return false;
  }
  const isOtherGoPackage = ecosystem === "go" && language === "go" && folder !== owner;
  return !isOtherGoPackage || (reachOf(check)?.some((deep) => isInside(folder, deep)) ?? true);
}

/** Whether a pass of this check speaks for a changed file. `path` is absolute, or relative to `root`. */
export function covers(check: Check, path: string, root: string): boolean {
  const file = resolve(root, path);
  const language = languageOf(file);
  // A submodule changes as one path, which is a folder.
  if (!reaches(check, isFolder(file) ? file : dirname(file), language)) return false;
  if (check.kind === "test" || check.ecosystem === "go") return true;
  if (check.paths.length > 0) return check.paths.some((pattern) => isWithin(file, pattern));
  const listed = check.kind === "lint" && language && check.reach?.length ? reachOf(check) : undefined;
  return listed?.some((pattern) => isWithin(file, pattern)) ?? true;
}

/** Whether the runner that passed can stand in for the one that failed. */
function standsIn(pass: Check, failure: Check): boolean {
  if (pass.ecosystem !== undefined && failure.ecosystem !== undefined && pass.ecosystem !== failure.ecosystem) {
    return false;
  }
  if (pass.runner === failure.runner && (!pass.opaque || pass.runner !== "declared" || !failure.own)) return true;
  // The project's own check has the last word over a runner that the agent chose.
  if (pass.own && !pass.partial && !failure.partial) return failure.runner !== "declared" || pass.runner !== "declared";
  if (pass.kind === "lint" || (failure.own && !failure.opaque) || failure.partial) return pass.opaque ?? false;
  if (failure.ecosystem !== undefined || pass.ecosystem === undefined) return true;
  // What `make test` ran is not known, so one runner stands in for it only where there can be no other.
  return allEcosystems().every((name) => name === pass.ecosystem || !hasOwnChecks(failure.folder, name));
}

function isAsWide(pass: Check, failure: Check): boolean {
  // Within its suite `test:e2e` is not narrowed, and arguments added to a script only narrow it further.
  const isWider = pass.filter === pass.suite || (pass.own && failure.command.startsWith(`${pass.command} `));
  if (pass.filter !== undefined && (!isKnown(pass.filter) || (pass.filter !== failure.filter && !isWider))) {
    return false;
  }
  const failed = failure.paths.length > 0 ? failure.paths : failure.packages;
  if (pass.paths.length > 0) {
    const isListed = (path: string): boolean =>
      pass.paths.some((pattern) => path === pattern || isWithin(path, pattern));
    if (!failed.every(isListed)) return false;
  }
  // `cargo test` in a workspace's root package is narrower than `cargo test --workspace`.
  const wentDeeper = (failure.reach === undefined && failure.paths.length === 0) || (failure.reach?.length ?? 0) > 0;
  if (
    pass.reach?.length === 0 && wentDeeper && !failure.own &&
    failure.packages.some((each) => pass.packages.includes(each))
  ) {
    return false;
  }
  return failure.packages.every((folder) =>
    pass.packages.includes(folder) || reaches({ ...pass, filter: undefined }, folder, failure.ecosystem)
  );
}

/** Whether a pass makes up for an earlier failure: it is of the same kind, and at least as wide. */
export function clears(pass: Check, failure: Check): boolean {
  if (pass.kind !== failure.kind || pass.suite !== failure.suite) return false;
  const isSameRun = isKnown(pass.command) && pass.command === failure.command && pass.folder === failure.folder &&
    pass.runner === failure.runner;
  if (isSameRun && pass.filter === failure.filter && pass.packages.join() === failure.packages.join()) return true;
  if (!standsIn(pass, failure)) return false;
  if (failure.packages.length > 0) return isAsWide(pass, failure);
  return !isFiltered(pass) && pass.packages.some((folder) => isInside(failure.folder, folder));
}
