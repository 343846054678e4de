import assert from "assert";
import { clears, covers } from "../../../src/evidence/checks/scope.ts";
import { sandbox } from "./sandbox.ts";

const FILES = {
  "package.json": {
    workspaces: ["packages/*"],
    scripts: {
      test: "vitest run",
      "test:unit": "vitest run src",
      "test:e2e": "playwright test",
      "test:all": "jest && mocha",
      "test:ci": "node --test test/",
      lint: "eslint src",
    },
  },
  "src/esm/package.json": { type: "module" },
  "test/": "",
  "packages/a/package.json": { name: "a", scripts: { test: "jest" } },
  "packages/b/package.json": { name: "b", scripts: { test: "jest" } },
  "api/pyproject.toml": "",
  "api/web/package.json": { scripts: { test: "jest" } },
  "both/pyproject.toml": "",
  "both/package.json": { scripts: { test: "jest" } },
  "go/go.mod": "module m",
  "go/a/a.go": "",
  "go/b/b.go": "",
  "go/tool/go.mod": "module t",
  "rs/Cargo.toml": '[package]\nname = "rs"\n[workspace]',
  "rs/x/Cargo.toml": '[package]\nname = "x"',
};

Deno.test("a pass covers the files that it could have exercised", () => {
  using project = sandbox(FILES);
  const cases: [command: string, covered: string, uncovered: string][] = [
    ["npm test", "src/a.ts packages/a/a.ts package-lock.json tool.py", "api/a.py api/a.yaml go/a/a.go ../other/a.ts"],
    ["npm run test:ci", "src/a.ts", "packages/a/a.ts"],
    ["npx vitest run src/a.test.ts", "src/b.ts src/esm/a.js", "packages/a/a.ts"],
    ["npx vitest run -t adds", "src/b.ts", "packages/a/a.ts"],
    ["npx vitest run packages/a/a.test.ts", "packages/a/b.ts", "src/a.ts packages/b/b.ts"],
    ["npm test -w a", "packages/a/a.ts packages/a/data.json", "packages/b/b.ts src/a.ts"],
    ["npm test -w missing", "", "packages/a/a.ts src/a.ts"],
    ["npm run lint", "src/a.ts eslint.config.json", "scripts/a.js src/a.py"],
    ["npx eslint src/a.ts 'lib/**/*.{ts,tsx}'", "src/a.ts lib/x/b.tsx", "src/b.ts lib/b.js"],
    ["cd api && pytest", "api/a.py api/static/a.js api/web/a.py", "api/web/app.ts api/web/a.css src/a.ts"],
    ["cd both && pytest", "both/a.py both/a.sql", "both/a.ts"],
    ["cd go && go test ./...", "go/a/a.go go/go.sum", "go/tool/t.go"],
    ["cd go && go test ./a", "go/a/a.go go/a/testdata/x.json", "go/b/b.go go/a/deep/d.go"],
    ["cd rs && cargo test", "rs/src/lib.rs", "rs/x/src/lib.rs"],
    ["cd rs && cargo test --workspace", "rs/src/lib.rs rs/x/src/lib.rs", "src/a.ts"],
    ["make test", "src/a.ts api/a.py go/tool/t.go", ""],
    ["make -C api test", "api/a.py api/web/app.ts", "src/a.ts"],
  ];
  for (const [command, covered, uncovered] of cases) {
    const { check } = project.find(command)[0]!;
    const paths = `${covered} ${uncovered}`.split(" ").filter(Boolean);
    assert.equal(paths.filter((path) => covers(check, path, project.root)).join(" "), covered, command);
  }
});

Deno.test("a pass clears a failure of its kind that is no wider", () => {
  using project = sandbox(FILES);
  const cases: [pass: string, failure: string, clears: boolean][] = [
    ["npx jest x", "npx jest x", true],
    ["npx jest x", "npx jest y", false],
    ["npx jest", "npx jest x", true],
    ["npx vitest run src/a.test.ts", "npm test", false],
    ["npx vitest run src/", "npx vitest run src/a.test.ts -t one", true],
    ["npx vitest run", "npm test", true],
    ["npm test", "npx jest x", true],
    ["npm test", "npm run test:unit", true],
    ["npm run test:unit", "npm test", false],
    ["npm run test:unit", "npm run test:unit -- -t one", true],
    ["npm test", "npm run test:e2e", false],
    ["npm run test:e2e", "npx playwright test a.spec.ts", true],
    ["npm run lint", "npm test", false],
    ["npx prettier --check .", "npx eslint .", false],
    ["npx oxlint", "npm run lint", false],
    ["npm run lint", "npx eslint src/a.ts", true],
    ["ruff check", "pylint a.py", false],
    ["npm test -w a", "npm test -w b", false],
    ["npm test -w a", "npm test -ws", false],
    ["npm test -ws", "cd packages/a && npx jest", true],
    ["npm test", "cd api && pytest", false],
    ["cd both && pytest", "cd both && npm test", false],
    ["cd both && pytest", "make -C both test", false],
    ["cd go && go test ./...", "make -C go test", true],
    ["make test", "cd api && pytest -k one", true],
    ["cd go && go test ./...", "cd go && go test ./a -run X", true],
    ["cd go && go test ./a", "cd go && go test ./a/...", false],
    ["cd go && go test ./a", "cd go && go test ./...", false],
    ["cd rs && cargo test", "cd rs && cargo test one", true],
    ["cd rs && cargo test", "cd rs && cargo test --workspace", false],
    ["cd rs && cargo test --workspace", "cd rs && cargo test -p x", true],
  ];
  const checkOf = (command: string) => project.find(command)[0]!.check;
  const wrong = cases.filter(([pass, failure, expected]) => clears(checkOf(pass), checkOf(failure)) !== expected);
  assert.deepEqual(wrong, []);
  const [jest, mocha] = project.find("npm run test:all");
  assert.equal(clears(jest!.check, mocha!.check), false);
});

Deno.test("tests do not speak for another language that has tests or a repository of its own", () => {
  const node = { "package.json": { scripts: { test: "jest" } } };
  const isCovered = (files, path) => {
    using project = sandbox({ ...node, ...files });
    return covers(project.find("npm test")[0].check, path, project.root);
  };
  assert.equal(isCovered({}, "tools/gen.py"), true);
  assert.equal(isCovered({ "tests/test_calc.py": "" }, "calc.py"), false);
  assert.equal(isCovered({ "lib/.git": "" }, "lib/a.c"), false);
});
