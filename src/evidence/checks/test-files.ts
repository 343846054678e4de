import { join } from "pathe";
import { isFolder, listFolder } from "../../platform/files.ts";
import { findFolder } from "./packages.ts";

export const PYTHON_TEST = /^(test_.*|.*_test|tests)\.py$/;

export function holdsFile(folder: string, pattern: RegExp, depth: number): boolean {
  return findFolder(folder, (each) => listFolder(each).some(({ name }) => pattern.test(name)), depth) !== undefined;
}

/** Test files in the folder itself or in its test folders. */
export function holdsTests(folder: string, pattern: RegExp, others = ""): boolean {
  return holdsFile(folder, pattern, 0) ||
    `test tests ${others}`.trim().split(" ").some((name) =>
      isFolder(join(folder, name)) && holdsFile(join(folder, name), pattern, 2)
    );
}
