import assert from "assert";
import { relative, resolve } from "pathe";
import type { DeclaredCheck } from "../../../src/evidence/checks/check.ts";
import { sandbox } from "./sandbox.ts";

/** Asserts each command's checks, written as `kind[:suite] runner [@packages] [paths] [?filter] [!]`. */
function expectAll(files: Record<string, unknown>, cases: Record<string, string>, declared: DeclaredCheck[] = []) {
  using project = sandbox(files);
  const short = (path: string) => relative(project.root, path) || ".";
  const anchored = declared.map((each) => ({ ...each, folder: each.folder && resolve(project.root, each.folder) }));
  const actual = Object.keys(cases).map((command) => [
    command,
    project.find(command, anchored).map(({ check, rewrites, jobs }) => {
      const packages = check.packages.map(short).join();
      return [
        check.suite ? `${check.kind}:${check.suite}` : check.kind,
        check.runner,
        packages !== "." && `@${packages}`,
        ...check.paths.map(short),
        check.filter && `?${check.filter}`,
        rewrites && "!",
        jobs[0]!.hollow && "hollow",
      ].filter(Boolean).join(" ");
    }).join("; "),
  ]);
  assert.deepEqual(Object.fromEntries(actual), cases);
}

Deno.test("runners are known in their everyday spellings", () => {
  expectAll({ "package.json": {}, "pyproject.toml": "", "tests/test_a.py": "", "web/package.json": {} }, {
    "cd web && timeout 60 npx vitest run": "test vitest @web",
    "CI=1 ./node_modules/.bin/jest --maxWorkers 2": "test jest",
    "node --experimental-vm-modules node_modules/jest/bin/jest.js": "test jest",
    "yarn vitest run src/a.test.ts": "test vitest src/a.test.ts",
    "pnpm tsc --noEmit": "types tsc",
    "npx jest -t 'adds up'": "test jest ?-t adds up",
    "npx jest $FILES": "test jest ?\uFFFC",
    "node --import tsx --test": "test node --test",
    "bunx --bun bun test": "test bun test",
    "deno test -A --no-check": "test deno test",
    "npx playwright test --reporter list": "test:e2e playwright",
    "npx prettier --check .": "lint:format prettier",
    "npx eslint . --max-warnings 0": "lint eslint",
    "npx biome ci": "lint biome",
    "uv run pytest -xq --tb short": "test pytest",
    "python3 -m pytest tests/": "test pytest",
    "pytest tests/test_a.py::test_one": "test pytest tests/test_a.py ?tests/test_a.py::test_one",
    "PYTEST_ADDOPTS='-k fast' pytest": "test pytest ?-k fast",
    "cd tests && pytest": "test pytest",
    "python -m unittest discover -s tests": "test unittest",
    "python manage.py test": "test django",
    "tox -e py312,lint": "test tox; lint tox",
    "ruff check . && mypy .": "lint ruff; types mypy",
    "cargo +nightly test --all-features": "test cargo test",
    "cargo test parse -- --nocapture": "test cargo test ?parse",
    "./mvnw -q verify": "test maven; build maven",
    "mvn test -Dtest=ATest": "test maven ?-Dtest ATest",
    "./gradlew clean build": "test gradle; build gradle",
    "dotnet test -c Release": "test dotnet test",
    "bundle exec rspec spec/a_spec.rb:12": "test rspec spec/a_spec.rb ?spec/a_spec.rb:12",
    "bin/rails test": "test minitest",
    "bundle exec rake test": "test rake",
    "php vendor/bin/phpunit": "test phpunit",
    "php artisan test": "test pest",
    "mix test": "test mix test",
    "swift test --parallel": "test swift test",
    "ctest --test-dir build -j 4": "test ctest",
    "bazel test //...": "test bazel",
    "zig build test": "test zig test",
    "pre-commit run --all-files": "lint pre-commit",
    "shellcheck a.sh": "lint shellcheck a.sh",
    "make -j 4 lint test": "lint make; test make",
    "make check": "test make",
    "make -C web test": "test make @web",
    "make test TEST=x": "test make ?TEST=x",
    "just test unit": "test just ?unit",
    "mise run test:integration -- -run X": "test:integration mise ?integration -run X",
    "task typecheck": "types task",
  });
});

Deno.test("what checks nothing is not a check", () => {
  const commands = `jest --listTests; pytest --collect-only; pytest --version; vitest --watch; vitest list; tsc --init
    tsc -w; tsc --showConfig; go test -list .; go version; cargo test -- --list; cargo test --help; make -n test
    make clean; npm test -- --help; npm install; npm run dev; npm run test:watch; ./scripts/test.sh; node test.js
    echo "npm test"; which pytest; test -f x; gofmt -l .; ruff --version; gradle test --dry-run; mvn -v; ctest -N
    playwright test --list; just --list; turbo run test --dry-run; prettier a.js; git commit -m "pytest"
    pytest --cov --collect-only; bun run a.test.ts; make tests/unit; make migrate-test`;
  expectAll({}, Object.fromEntries(commands.split(/[;\n]/).map((command) => [command.trim(), ""])));
});

Deno.test("a run that skips its tests is a build at most, and one that writes is marked", () => {
  expectAll({}, {
    "cargo test --no-run": "build cargo test",
    "mvn package -DskipTests": "build maven",
    "mvn test -D maven.test.skip=true": "build maven",
    "mvn test -DskipTests=false": "test maven",
    "gradle build -x test": "build gradle",
    "go test -c": "build go test",
    "jest -u": "test jest !",
    "eslint --fix .": "lint eslint !",
    "prettier --write .": "lint:format prettier !",
    "black .": "lint:format black !",
    "black --check .": "lint:format black",
    "cargo fmt": "lint:format rustfmt !",
    "cargo fmt --all -- --check": "lint:format rustfmt",
    "deno fmt": "lint:format deno fmt !",
    "make fmt": "lint:format make !",
    "make fmt-check": "lint:format make",
  });
});

Deno.test("scripts are followed to their runners", () => {
  const scripts = {
    test: "vitest run src",
    "test:unit": "vitest run src/unit",
    "test:e2e": "playwright test",
    "test:types": "tsc --noEmit",
    "test:own": "node run.js",
    "test:none": "echo ok && exit 0",
    "test:alias": "npm run noop",
    "test:loop": "npm run test:loop",
    noop: "true",
    lint: "eslint . && prettier --check .",
    "lint:all": "run-p lint test:types",
    style: "eslint --fix .",
    prebuild: "npm run lint",
    build: "tsc",
    check: "npm run lint && npm run test:types && npm test",
  };
  expectAll({ "package.json": `\uFEFF// note\r\n${JSON.stringify({ scripts })}`, "src/unit/": "" }, {
    "npm test": "test vitest",
    "cd src && npm t": "test vitest",
    "npm test -- src/a.test.ts": "test vitest src/a.test.ts",
    "yarn test -t adds": "test vitest ?-t adds",
    "npm test --silent": "test vitest",
    "npm test -- -u": "test vitest !",
    "bun run test": "test vitest",
    "node --run test": "test vitest",
    "deno task test": "test vitest",
    "pnpm test:unit": "test vitest src/unit ?unit",
    "npm run test:e2e": "test:e2e playwright ?e2e",
    "npm run test:types": "types tsc",
    "npm run test:own": "test npm ?own",
    "npm run test:none": "test npm ?none hollow",
    "npm run test:alias": "",
    "npm run test:loop": "",
    "npm run typecheck --if-present": "types npm hollow",
    "npm run style": "lint eslint !",
    "npm run lint:all": "lint eslint; lint:format prettier; types tsc",
    "npm run build": "lint eslint; lint:format prettier; types tsc; build tsc",
    "npm run build --ignore-scripts": "types tsc; build tsc",
    "npm run check": "lint eslint; lint:format prettier; types tsc; test vitest",
  });
  expectAll({ "package.json": "{ broken" }, { "npm test": "test npm", "npm run dev": "" });
  expectAll({ "composer.json": { scripts: { test: ["@unit"], unit: "@php vendor/bin/phpunit" } } }, {
    "composer test": "test phpunit",
  });
  expectAll({ "Makefile": "test:\n\t@echo todo\nlint:\n\truff check\n" }, {
    "make test": "test make hollow",
    "make lint": "lint make",
  });
  expectAll({ "tsconfig.json": { files: [], references: [] } }, {
    "tsc --noEmit": "types tsc hollow",
    "tsc -b": "types tsc",
  });
});

Deno.test("workspace selectors lead to packages, or to none", () => {
  expectAll({
    "package.json": { scripts: { test: "turbo run test", "test:web": "pnpm -F web test" } },
    "pnpm-workspace.yaml": "packages:\r\n  - 'apps/*' # all\r\n  - '!apps/old'\r\ncatalog:\r\n  a: 1\r\n",
    "apps/web/package.json": { name: "@x/web", scripts: { test: "vitest run" } },
    "apps/web/tsconfig.json": {},
    "apps/api/package.json": { name: "api", scripts: { test: "vitest run" } },
    "apps/docs/package.json": { name: "docs", scripts: { build: "vite build" } },
    "apps/old/package.json": { name: "old", scripts: { test: "jest" } },
  }, {
    "pnpm --filter web test": "test vitest @apps/web",
    "pnpm --filter=@x/web... run test -- a.test.ts": "test vitest @apps/web apps/web/a.test.ts",
    "pnpm -F './apps/*' -F '!api' test": "test vitest @apps/web",
    "pnpm -r test": "test vitest @apps/api,apps/web",
    "pnpm -C apps/api test": "test vitest @apps/api",
    "pnpm --filter web exec tsc --noEmit": "types tsc @apps/web",
    "pnpm --filter docs test": "test pnpm @ ?docs hollow",
    "pnpm --filter '[main]' test": "test pnpm @ ?[main]",
    "npm test -w apps/api": "test vitest @apps/api",
    "npm --prefix apps/api test": "test vitest @apps/api",
    "npm exec -w api -- vitest run": "test vitest @apps/api",
    "yarn workspace api test": "test vitest @apps/api",
    "npm test": "test vitest @apps/api,apps/web",
    "npm run test:web": "test vitest @apps/web ?web",
    "npx turbo test --filter api": "test vitest @apps/api",
    "npx nx test api": "test nx @apps/api",
    "npx tsc -p apps/web/tsconfig.json": "types tsc @apps/web",
  });
  expectAll({
    "go.mod": "module example.com/m",
    "pkg/a/a.go": "",
    "Cargo.toml": "[workspace]",
    "crates/x/Cargo.toml": '[package]\nname = "my-x"',
    "app/pom.xml": "",
    "py/api/pyproject.toml": '[project]\nname = "api"',
  }, {
    "go test -race -count 1 ./...": "test go test",
    "go test ./pkg/a -run X": "test go test @pkg/a pkg/a ?-run X",
    "go test example.com/m/pkg/...": "test go test @pkg pkg",
    "go test $(go list ./...)": "test go test @ ?\uFFFC",
    "cargo test -p my-x": "test cargo test @crates/x",
    "cargo test -p other": "test cargo test @ ?-p other",
    "cargo clippy --manifest-path crates/x/Cargo.toml -- -D warnings": "lint clippy @crates/x",
    "mvn -pl app -am test": "test maven @app",
    "./gradlew :app:test": "test gradle @app",
    "uv run --package api pytest": "test pytest @py/api",
  });
});

Deno.test("declared checks match by their words", () => {
  expectAll({ "web/": "", "package.json": { scripts: { smoke: "node smoke.js" } } }, {
    "./scripts/test.sh": "test declared",
    "bash scripts/test.sh 2>&1 | tail": "test declared",
    "cd web && ../scripts/test.sh": "",
    "./scripts/test.sh fast": "test declared ?fast",
    "./scripts/test.sh --help": "",
    "./other/test.sh": "",
    "npm run smoke": "test declared",
    "pytest -m quick -q": "lint pytest",
    "pytest -m quick -k one": "lint pytest ?-k one",
    "gen && verify-all": "build declared",
    "verify-all": "",
    "cd web && audit": "lint declared @web",
    "audit": "",
  }, [
    { command: "./scripts/test.sh", kind: "test", folder: "." },
    { command: "npm run smoke", kind: "test" },
    { command: "pytest -m quick", kind: "lint" },
    { command: "gen && verify-all", kind: "build" },
    { command: "audit", kind: "lint", folder: "web" },
  ]);
});
