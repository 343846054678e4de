import assert from "assert";
import { relative } from "pathe";
import type { DeclaredCheck } from "../../../src/evidence/checks/check.ts";
import { findChecks } from "../../../src/evidence/checks/find.ts";
import { checksFor, type ProjectCheck, projectChecks } from "../../../src/evidence/checks/project.ts";
import { readLine } from "../../../src/shell/read.ts";
import { sandbox } from "./sandbox.ts";

function listed(root: string, checks: ProjectCheck[]) {
  return checks.map(({ command, folder }) => folder === root ? command : `${relative(root, folder)}: ${command}`).join(
    "; ",
  );
}

const tested = (name: string) => ({ name, scripts: { test: "vitest run" } });
const CASES: [name: string, files: Record<string, unknown>, checks: string, declared?: DeclaredCheck[]][] = [
  ["nothing", { "README.md": "", "a.py": "" }, ""],
  ["npm's placeholder", { "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, ""],
  ["a broken manifest", { "package.json": "{ nope" }, ""],
  ["scripts", {
    "pnpm-lock.yaml": "",
    "package.json": {
      scripts: {
        dev: "vite",
        test: "vitest",
        "test:watch": "vitest --watch",
        "test:ci": "vitest run",
        "test:e2e": "playwright test",
        lint: "eslint .",
        "lint:fix": "eslint --fix .",
        format: "prettier --write .",
        typecheck: "tsc --noEmit",
        check: "pnpm lint && pnpm test",
      },
    },
  }, "pnpm test; pnpm run lint; pnpm run typecheck"],
  ["a linter that writes", { "package.json": { scripts: { lint: "eslint --fix .", test: "jest --watch" } } }, ""],
  [
    "parts only",
    { "bun.lock": "", "package.json": { scripts: { "test:a": "jest a", "test:b": "jest b" } } },
    "bun run test:a; bun run test:b",
  ],
  ["test files alone", { "a.test.js": "", "tests/test_a.py": "def test_a(): pass" }, "node --test; python3 -m pytest"],
  ["unittest", { "tests/test_a.py": "class A(unittest.TestCase): pass" }, "python3 -m unittest discover -s tests"],
  ["a workspace with a root script", {
    "package.json": { workspaces: ["p/*"], scripts: { test: "npm test --workspaces" } },
    "p/a/package.json": tested("a"),
    "p/b/package.json": tested("b"),
  }, "npm test"],
  ["a workspace without one", {
    "package.json": { workspaces: ["p/*"], packageManager: "yarn@4.0.0" },
    "p/a/package.json": tested("a"),
    "p/a/node_modules/x/package.json": tested("x"),
    "p/a/fixtures/y/package.json": tested("y"),
    "p/b/package.json": tested("b"),
  }, "p/a: yarn test; p/b: yarn test"],
  [
    "deno",
    { "deno.jsonc": '// a\n{ "tasks": { "test": "deno test -A" } }', "a.test.ts": "" },
    "deno task test; deno lint; deno check .",
  ],
  [
    "python",
    { "pyproject.toml": "\uFEFF[tool.ruff]\r\n[tool.mypy]\r\n", "uv.lock": "", "tests/test_a.py": "" },
    "uv run python -m pytest; uv run ruff check .; uv run mypy .",
  ],
  [
    "go",
    { "go.mod": "module m", "x/go.mod": "module x" },
    "go test ./...; go vet ./...; go build ./...; x: go test ./...; x: go vet ./...; x: go build ./...",
  ],
  [
    "rust",
    { "Cargo.toml": "[workspace]", "x/Cargo.toml": "[package]" },
    "cargo test --workspace; cargo check --workspace",
  ],
  ["maven", { "pom.xml": "", "mvnw": "", "a/pom.xml": "" }, "./mvnw test"],
  ["gradle", { "settings.gradle.kts": "", "gradlew": "", "a/build.gradle.kts": "" }, "./gradlew test"],
  [".NET", { "A.sln": "A.Tests.csproj", "A.Tests/A.Tests.csproj": "Test" }, "dotnet test; dotnet build"],
  ["ruby", { "Gemfile": "", "spec/": "", ".rubocop.yml": "" }, "bundle exec rspec; bundle exec rubocop"],
  ["php", { "composer.json": {}, "phpunit.xml.dist": "" }, "vendor/bin/phpunit"],
  ["elixir and swift", { "mix.exs": "", "s/Package.swift": "", "s/Tests/": "" }, "mix test; s: swift test"],
  [
    "cmake",
    { "CMakeLists.txt": "project(a)\nenable_testing()", "x/CMakeLists.txt": "" },
    "cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure",
  ],
  [
    "make over go",
    { "Makefile": "X := 1\ntest: gen\n\tgo test ./...\nfmt:\n\tgofmt -w .\n", "go.mod": "module m" },
    "make test; go vet ./...; go build ./...",
  ],
  ["just", { "justfile": "test *args:\n  pytest\n" }, "just test"],
  ["task", { "Taskfile.yml": "tasks:\n  lint:\n    cmds: [x]\n" }, "task lint"],
  ["mise", { "mise.toml": '[tasks.test]\nrun = "x"\n[tasks]\nlint = "y"\n' }, "mise run test; mise run lint"],
  ["declared", { "package.json": { scripts: { test: "jest", lint: "eslint ." } } }, "./t.sh; npm run lint", [{
    command: "./t.sh",
    kind: "test",
  }]],
];

Deno.test("a project's checks are detected from its manifests, and each is recognised when it is run", () => {
  const actual = CASES.map(([name, files, , declared = []]) => {
    using project = sandbox(files);
    const checks = projectChecks(project.root, declared);
    for (const { command, folder, kind } of checks) {
      assert.ok(findChecks(readLine(command, folder), declared).some(({ check }) => check.kind === kind), command);
    }
    return `${name}: ${listed(project.root, checks)}`;
  });
  assert.deepEqual(actual, CASES.map(([name, , checks]) => `${name}: ${checks}`));
});

Deno.test("the checks for one file are those that would cover it, nearest first", () => {
  using project = sandbox({
    "package.json": { scripts: { lint: "eslint ." } },
    "web/package.json": tested("web"),
    "web/fixtures/x/package.json": tested("x"),
    "api/pyproject.toml": "[tool.pytest.ini_options]",
  });
  const checks = (path: string) => listed(project.root, checksFor(path, project.root, []));
  assert.equal(checks("web/src/gone/a.ts"), "web: npm test; npm run lint");
  assert.equal(checks("web/fixtures/x/a.ts"), "web: npm test; npm run lint");
  assert.equal(checks("api/a.py"), "api: python3 -m pytest");
  assert.equal(checks("tools/a.rb"), "");
});
