import { parse } from "jsonc-parser";
import { basename, dirname, extname, join } from "pathe";
import { exists, listFolder, readText, stat } from "../../platform/files.ts";
import { ancestors } from "../../platform/paths.ts";
import { isListed } from "../../shell/options.ts";
import type { Ecosystem } from "./check.ts";

/** A manifest that starts with a dot is an extension: any file that has it will do. */
const ECOSYSTEMS: Record<Ecosystem, { readonly manifests: string; readonly sources: string }> = {
  js: { manifests: "package.json deno.json deno.jsonc", sources: ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte" },
  python: {
    manifests: "pyproject.toml setup.py setup.cfg tox.ini pytest.ini manage.py Pipfile requirements.txt",
    sources: ".py .pyi",
  },
  go: { manifests: "go.mod", sources: ".go" },
  rust: { manifests: "Cargo.toml", sources: ".rs" },
  jvm: {
    manifests: "pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
    sources: ".java .kt .scala .groovy",
  },
  // Tests live in a project of their own, so the solution is the unit that they speak for.
  dotnet: { manifests: ".sln .slnx", sources: ".cs .fs .vb" },
  ruby: { manifests: "Gemfile", sources: ".rb" },
  php: { manifests: "composer.json", sources: ".php" },
  elixir: { manifests: "mix.exs", sources: ".ex .exs" },
  c: { manifests: "CMakeLists.txt", sources: ".c .cc .cpp .cxx .h .hpp" },
  swift: { manifests: "Package.swift", sources: ".swift" },
  dart: { manifests: "pubspec.yaml", sources: ".dart" },
  zig: { manifests: "build.zig", sources: ".zig" },
};

export function allEcosystems(): Ecosystem[] {
  return Object.keys(ECOSYSTEMS) as Ecosystem[];
}

/** Undefined for configuration, data and whatever else is not source code. */
export function languageOf(path: string): Ecosystem | undefined {
  const extension = extname(path).toLowerCase();
  return allEcosystems().find((name) => isListed(ECOSYSTEMS[name].sources, extension));
}

/** The text of a regular file, or nothing. */
export function manifestText(folder: string, name: string): string {
  const path = join(folder, name);
  return stat(path)?.isFile ? readText(path) ?? "" : "";
}

export type Json = Readonly<Record<string, unknown>>;

export function asObject(value: unknown): Json | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value as Json : undefined;
}

export function asStrings(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

/** The first of these JSON files that holds an object. Comments are allowed, and a broken one gives what it can. */
export function readManifest(folder: string, names: string): Json | undefined {
  for (const name of names.split(" ")) {
    const manifest = asObject(parse(manifestText(folder, name), [], { allowTrailingComma: true }));
    if (manifest) return manifest;
  }
  return undefined;
}

function marksPackage(folder: string, name: string): boolean {
  if (name[0] === ".") return listFolder(folder).some((entry) => entry.name.endsWith(name));
  if (!exists(join(folder, name))) return false;
  if (name === "requirements.txt") return !isListed("test tests doc docs", basename(folder));
  if (name === "CMakeLists.txt") return /^[ \t]*project[ \t]*\(/im.test(manifestText(folder, name));
  // `{"type": "module"}` only sets how the files of a folder are loaded.
  return name !== "package.json" || Object.keys(readManifest(folder, name) ?? {}).join() !== "type";
}

export function isPackage(folder: string, ecosystem: Ecosystem): boolean {
  return ECOSYSTEMS[ecosystem].manifests.split(" ").some((name) => marksPackage(folder, name));
}

/** The nearest folder, at or above this one and within its repository, that passes the test. */
export function nearest(folder: string, test: (folder: string) => boolean): string | undefined {
  for (const each of ancestors(folder)) {
    if (test(each)) return each;
    if (exists(join(each, ".git"))) break;
  }
  return undefined;
}

export function holding(folder: string, names: string): string | undefined {
  return nearest(folder, (each) => names.split(" ").some((name) => exists(join(each, name))));
}

/** The package that a file or folder belongs to. Without a manifest, that is the whole repository. */
export function packageOf(path: string, ecosystem: Ecosystem | undefined): string | undefined {
  const folder = stat(path)?.isDirectory ? path : dirname(path);
  const ecosystems = ecosystem ? [ecosystem] : allEcosystems();
  return nearest(folder, (each) => ecosystems.some((name) => isPackage(each, name))) ?? holding(folder, ".git");
}

const NOT_SOURCE = "node_modules vendor target dist build out coverage venv env __pycache__ site-packages deps " +
  "_build bin obj third_party testdata fixtures __fixtures__ tmp";
const MOST_FOLDERS = 2000;

export function subfolders(folder: string): string[] {
  return listFolder(folder).filter(({ name, isDirectory }) => isDirectory && name[0] !== "." && name !== "node_modules")
    .map(({ name }) => join(folder, name)).sort();
}

export function holdsSource(folder: string): boolean {
  return !isListed(NOT_SOURCE, basename(folder));
}

/** This folder and those below it, nearest first, leaving out dependencies and build output. */
export function* foldersFrom(root: string, depth = 4): Generator<string> {
  let level = [root];
  for (let left = MOST_FOLDERS; level.length > 0; depth--) {
    const next: string[] = [];
    for (const folder of level) {
      if (left-- === 0) return;
      yield folder;
      if (depth > 0) { for (const each of subfolders(folder)) if (holdsSource(each)) next.push(each); }
    }
    level = next;
  }
}

export function findFolder(root: string, test: (folder: string) => boolean, depth?: number): string | undefined {
  for (const folder of foldersFrom(root, depth)) if (test(folder)) return folder;
  return undefined;
}

/** The folder below `root` whose TOML manifest gives this name. */
export function folderNamed(root: string, manifest: string, name: string): string | undefined {
  return findFolder(root, (folder) => manifestText(folder, manifest).match(/^name *= *["'](.*?)["']/m)?.[1] === name);
}

/** The strings of a TOML or INI setting, such as `testpaths = ["a", "b"]`. */
export function listSetting(text: string, key: string): string[] | undefined {
  const value = text.match(new RegExp(`^${key} *= *(\\[[^\\]]*|.*(?:\\r?\\n[ \\t]+\\S.*)*)`, "m"))?.[1];
  return value?.replace(/#.*/g, "").split(/[\s,"'[]+/).filter(Boolean);
}
