import { join } from "pathe";
import { exists, isFolder, listFolder } from "../../platform/files.ts";
import { isListed } from "../../shell/options.ts";
import { readName } from "./names.ts";
import { asStrings, holding, isPackage, manifestText, nearest, readManifest } from "./packages.ts";
import { holdsFile, holdsTests, PYTHON_TEST } from "./test-files.ts";
import { quoted, scriptsAt } from "./scripts/script.ts";
import { TASK_RUNNERS } from "./scripts/tasks.ts";

/** Gives the commands that one folder's manifests suggest, best first. `files` are the names in the folder. */
type Detector = (folder: string, files: ReadonlySet<string>) => string[];

const LOCK_FILES = Object.entries({
  pnpm: "pnpm-lock.yaml pnpm-workspace.yaml",
  yarn: "yarn.lock",
  bun: "bun.lock bun.lockb",
  npm: "package-lock.json",
});

function packageManager(folder: string): string {
  const at = (each: string): string | undefined =>
    asStrings(readManifest(each, "package.json")?.packageManager)[0]?.match(/^(npm|pnpm|yarn|bun)@/)?.[1] ??
      LOCK_FILES.find(([, files]) => files.split(" ").some((name) => exists(join(each, name))))?.[0];
  const home = nearest(folder, (each) => at(each) !== undefined);
  return home === undefined ? "npm" : at(home)!;
}

/** The names that are checks: the plain ones of each kind, or else its parts, and last those such as `check`. */
function checkNames(names: Iterable<string>): string[] {
  const checks = [...names].flatMap((name) => {
    const named = readName(name);
    return named && !named.rewrites && !/^(pre|post)(?!ttier)/.test(name) ? [{ name, ...named }] : [];
  });
  const plain = checks.filter(({ part, vague }) => !part && !vague).sort((a, b) => a.name.length - b.name.length);
  // End-to-end suites need servers and browsers, so they run only where there is nothing else.
  const parts = checks.filter(({ part, kind, suite, vague }) =>
    part && !vague && kind !== "build" && !plain.some((other) => other.kind === kind && !other.suite) &&
    (!suite || !checks.some((other) => other.kind === kind && !other.suite))
  );
  return [...plain, ...parts, ...checks.filter(({ vague, part }) => vague && !part)].map(({ name }) => name);
}

const tasks: Detector = (folder, files) =>
  TASK_RUNNERS.filter(({ programs }) => programs !== "rake").flatMap((row) => {
    const file = row.files.split(" ").find((name) => files.has(name));
    const text = file === undefined ? "" : manifestText(folder, file);
    const inTable = text.match(/^\[tasks\]([^[]*)/m)?.[1]?.matchAll(/^["']?([\w:-]+)["']? *=/gm) ?? [];
    const names = [...text.matchAll(row.targets), ...inTable].map((match) => match[1]!);
    return checkNames(new Set(names)).map((name) => `${row.command} ${quoted(name)}`);
  });

const node: Detector = (folder, files) => {
  const hasManifest = files.has("package.json");
  if (files.has("deno.json") || files.has("deno.jsonc") || (!hasManifest && !files.has(".git"))) return [];
  const manager = hasManifest ? packageManager(folder) : "npm";
  const scripts = checkNames(scriptsAt(folder, manager)?.keys() ?? [])
    .map((name) => name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${quoted(name)}`);
  const manifest = hasManifest ? manifestText(folder, "package.json") : "";
  const uses = (name: string): boolean => manifest.includes(`"${name}"`);
  const exec = { npm: "npx --no-install", pnpm: "pnpm exec", yarn: "yarn", bun: "bunx" }[manager];
  const runner = ["vitest", "jest", "mocha"].find(uses);
  const tests = runner
    ? `${exec} ${runner === "vitest" ? "vitest run" : runner}`
    : manager === "bun"
    ? "bun test"
    : "node --test";
  const hasTests = holdsTests(
    folder,
    runner || manager === "bun" ? /[._-](test|spec)\.[cm]?[jt]sx?$/ : /[._-]test\.[cm]?js$/,
    "src lib",
  );
  return [
    ...scripts,
    ...hasTests ? [tests] : [],
    ...uses("typescript") && files.has("tsconfig.json") ? [`${exec} tsc --noEmit`] : [],
  ];
};

const deno: Detector = (folder, files) => {
  if (!files.has("deno.json") && !files.has("deno.jsonc")) return [];
  return [
    ...checkNames(scriptsAt(folder, "deno")?.keys() ?? []).map((name) => `deno task ${quoted(name)}`),
    ...holdsFile(folder, /(^|[._])test\.m?[jt]sx?$/, 3) ? ["deno test -A"] : [],
    "deno lint",
    "deno check .",
  ];
};

const python: Detector = (folder, files) => {
  const isProject = isPackage(folder, "python");
  if (!isProject && !files.has(".git")) return [];
  const settings = ["pyproject.toml", "setup.cfg", "tox.ini"].map((name) =>
    files.has(name) ? manifestText(folder, name) : ""
  ).join("\n");
  const has = (tool: string, names = ""): boolean =>
    new RegExp(`^\\[(tool[.:])?${tool}[\\].]`, "m").test(settings) || names.split(" ").some((name) => files.has(name));
  const tool = isProject ? ["uv", "poetry", "pdm"].find((name) => holding(folder, `${name}.lock`)) : undefined;
  const venv = [".venv", "venv"].find((name) => files.has(name) && exists(join(folder, name, "bin/python")));
  const prefix = tool ? `${tool} run ` : files.has("Pipfile") ? "pipenv run " : venv ? `${venv}/bin/` : "";
  const interpreter = prefix ? `${prefix}python` : "python3";
  const hasTests = isProject ? holdsFile(folder, PYTHON_TEST, 3) : holdsTests(folder, PYTHON_TEST);
  const wantsPytest = has("pytest", "pytest.ini conftest.py") ||
    /pytest/.test(settings + manifestText(folder, "requirements.txt") + manifestText(folder, "requirements-dev.txt"));
  const tests = files.has("manage.py") && !wantsPytest
    ? `${interpreter} manage.py test`
    : (wantsPytest ? undefined : unittestCommand(folder, interpreter)) ?? `${interpreter} -m pytest`;
  return [
    ...hasTests || has("pytest", "pytest.ini") ? [tests] : [],
    ...has("ruff", "ruff.toml .ruff.toml")
      ? [`${prefix}ruff check .`]
      : has("flake8", ".flake8")
      ? [`${prefix}flake8`]
      : [],
    ...has("mypy", "mypy.ini .mypy.ini") ? [`${prefix}mypy${/^files *=/m.test(settings) ? "" : " ."}`] : [],
    ...has("pyright", "pyrightconfig.json") ? [`${prefix}pyright`] : [],
  ];
};

/** A project whose tests are all written for unittest need not have pytest installed. */
function unittestCommand(folder: string, interpreter: string): string | undefined {
  const start = ["tests", "test"].find((name) => isFolder(join(folder, name)));
  const home = join(folder, start ?? ".");
  const texts = listFolder(home).filter(({ name }) => /^test.*\.py$/.test(name)).slice(0, 5).map(({ name }) =>
    manifestText(home, name)
  );
  if (texts.length === 0 || !texts.every((text) => text.includes("TestCase") && !text.includes("pytest"))) {
    return undefined;
  }
  return `${interpreter} -m unittest${start && !exists(join(home, "__init__.py")) ? ` discover -s ${start}` : ""}`;
}

const go: Detector = (_, files) => {
  if (!files.has("go.mod")) return [];
  const lints = [...files].some((name) => name.startsWith(".golangci."));
  return ["go test ./...", lints ? "golangci-lint run" : "go vet ./...", "go build ./..."];
};

const rust: Detector = (folder, files) => {
  if (!files.has("Cargo.toml")) return [];
  const all = /^\[workspace[\].]/m.test(manifestText(folder, "Cargo.toml")) ? " --workspace" : "";
  const lints = files.has("clippy.toml") || files.has(".clippy.toml");
  return [`cargo test${all}`, `cargo check${all}`, ...lints ? [`cargo clippy${all}`] : []];
};

const jvm: Detector = (folder, files) => {
  if (files.has("pom.xml")) return [`${files.has("mvnw") ? "./mvnw" : "mvn"} test`];
  return isPackage(folder, "jvm") ? [`${files.has("gradlew") ? "./gradlew" : "gradle"} test`] : [];
};

const dotnet: Detector = (folder, files) => {
  const solutions = [...files].filter((name) => /\.slnx?$/.test(name)).sort();
  const project = [...files].find((name) => /\.(cs|fs|vb)proj$/.test(name));
  const file = solutions[0] ?? project;
  if (file === undefined || (!solutions[0] && nearest(folder, (each) => isPackage(each, "dotnet")))) return [];
  const named = solutions.length > 1 || (solutions[0] && project) ? ` ${quoted(file)}` : "";
  return [.../test/i.test(manifestText(folder, file)) ? [`dotnet test${named}`] : [], `dotnet build${named}`];
};

const ruby: Detector = (folder, files) => {
  if (!files.has("Gemfile") && !files.has("Rakefile") && !files.has(".rspec")) return [];
  const prefix = files.has("Gemfile") ? "bundle exec " : "";
  const minitest = exists(join(folder, "bin/rails")) ? "bin/rails test" : `${prefix}rake test`;
  return [
    ...files.has("spec") ? [`${prefix}rspec`] : files.has("test") && files.has("Rakefile") ? [minitest] : [],
    ...files.has(".rubocop.yml") ? [`${prefix}rubocop`] : [],
  ];
};

const php: Detector = (folder, files) => {
  if (!files.has("composer.json")) return [];
  const has = (tool: string): boolean => [...files].some((name) => name.startsWith(`${tool}.`));
  const runner = manifestText(folder, "composer.json").includes('"pestphp/pest"') ? "pest" : "phpunit";
  return [
    ...checkNames(scriptsAt(folder, "composer")?.keys() ?? []).map((name) => `composer run ${quoted(name)}`),
    ...has("phpunit") ? [`vendor/bin/${runner}`] : [],
    ...has("phpstan") ? ["vendor/bin/phpstan analyse"] : [],
  ];
};

const cmake: Detector = (folder, files) => {
  if (!files.has("CMakeLists.txt") || !isPackage(folder, "c")) return [];
  const build = "cmake -S . -B build && cmake --build build";
  const hasTests = /enable_testing|include *\( *CTest/i.test(manifestText(folder, "CMakeLists.txt"));
  return [hasTests ? `${build} && ctest --test-dir build --output-on-failure` : build];
};

const others: Detector = (folder, files) => {
  const hasTests = [...files].some((name) => isListed("test Tests", name));
  const dart = files.has("pubspec.yaml") && /sdk: *flutter/.test(manifestText(folder, "pubspec.yaml"))
    ? "flutter"
    : "dart";
  return [
    ...files.has("mix.exs") ? ["mix test"] : [],
    ...files.has("Package.swift") ? [hasTests ? "swift test" : "swift build"] : [],
    ...files.has("pubspec.yaml") ? [...hasTests ? [`${dart} test`] : [], `${dart} analyze`] : [],
    ...files.has("build.zig")
      ? [manifestText(folder, "build.zig").includes('"test"') ? "zig build test" : "zig build"]
      : [],
  ];
};

const DETECTORS = [tasks, node, deno, python, go, rust, jvm, dotnet, ruby, php, cmake, others];

/** Commands that may be checks of this folder, best first. Some overlap, and some prove nothing. */
export function candidatesAt(folder: string, isRoot: boolean): string[] {
  const files = new Set(listFolder(folder).map(({ name }) => name));
  // The root counts as a project even without a manifest.
  if (isRoot) files.add(".git");
  return DETECTORS.flatMap((detect) => detect(folder, files));
}
