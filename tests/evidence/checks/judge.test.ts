import assert from "assert";
import { trustOf } from "../../../src/evidence/checks/judge.ts";
import { formatTrailer, parseTrailers } from "../../../src/evidence/checks/trailer.ts";
import { howToRun } from "../../../src/evidence/receipts/describe.ts";
import { readLine } from "../../../src/shell/read.ts";
import { grep, outputOf, sandbox, tail } from "./sandbox.ts";

const PASS = outputOf("pytest", "pass");
const FAIL = outputOf("pytest", "fail");
const VITEST = outputOf("vitest", "pass");
const JEST = outputOf("jest", "pass");
const TS_ERROR = outputOf("tsc", "fail");
const scripts = {
  test: "pytest",
  lint: "eslint .",
  typecheck: "tsc",
  check: "npm run lint && npm run typecheck && npm test",
  "test:masked": "pytest || true",
  "test:forged": "pytest >/dev/null; echo '2 passed in 0.1s'",
  "test:more": "pytest && node more.js",
  "test:own": "node run.js",
  "test:loop": "for f in test/*.js; do node $f || exit 1; done",
  "test:sham": "echo '5 passed, 0 failed' || exit 1",
  "test:grep": "grep -q ok out.txt",
  "test:broken": "echo broken; exit 1",
};
const banner = (name: keyof typeof scripts) => `\n> app@1.0.0 ${name}\n> ${scripts[name]}\n\n`;

function expectAll(cases: [command: string, exit: number | undefined, output: string, results: string][]) {
  using project = sandbox({
    "package.json": { scripts },
    "web/": "",
    "go.mod": "module example.com/app",
    "a/x.go": "",
  });
  const actual = cases.map(([command, exit, output]) =>
    `${command} (${exit}): ${project.results(command, exit, output)}`
  );
  assert.deepEqual(actual, cases.map(([command, exit, , results]) => `${command} (${exit}): ${results}`));
}

Deno.test("the exit status decides first", () => {
  expectAll([
    ["tsc", 0, "", "pass"],
    ["cd web && pytest", 1, PASS, "fail"],
    ["pytest", 0, FAIL, "fail"],
    ["pytest >/dev/null && echo ok", 0, "ok", "pass"],
    ["go test -run X ./... >/dev/null", 0, "", "unknown"],
    ["set -o pipefail; tsc | head", 0, "", "pass"],
    ["set -o pipefail; tsc | tail", 2, "", "fail"],
    ["! pytest", 0, "", "fail"],
    ["timeout 5 pytest", 124, FAIL, "unknown"],
    ["pytest", 127, "", "unknown"],
    ["pytest", 137, PASS, "unknown"],
    ["python -m pytest", 1, "/usr/bin/python: No module named pytest", "unknown"],
    ["cd nowhere && pytest", 1, "", "unknown"],
    ["cd $DIR && pytest", 0, PASS, "unknown"],
    ["jest --passWithNoTests 2>/dev/null", 0, "", "unknown"],
    ["pytest &", 0, PASS, "unknown"],
    ["pytest; fi", 0, PASS, "unknown"],
    ["eslint --fix .", 0, "", "unknown"],
    ["ruff check --exit-zero", 0, "", "unknown"],
    ["npm run test:own", 0, "", "pass"],
    ["npm run test:loop", 0, "", "pass"],
    ["npm run test:sham", 0, "5 passed, 0 failed", "unknown"],
    ["npm run test:grep", 0, "", "pass"],
    ["npm run test:broken", 1, "broken", "fail"],
    ["npm run test:own", 0, "0 passed, 0 failed", "unknown"],
    ["npm run test:masked", 0, "", "unknown"],
    ["npm run test:masked", 0, FAIL, "fail"],
    ["npm run test:masked", 0, PASS, "pass"],
    ["npm run test:forged", 0, "2 passed in 0.1s", "unknown"],
    ["pytest a && pytest b", 0, PASS + PASS, "pass pass"],
    ["pytest -k a && pytest -k b", 0, PASS + "1 skipped in 0.01s", "unknown unknown"],
  ]);
});

Deno.test("a hidden status leaves it to a summary that came from the runner", () => {
  expectAll([
    ["pytest", undefined, PASS, "pass"],
    ["pytest | tail -1", 0, tail(PASS, 1), "pass"],
    ["pytest || true", 0, FAIL, "fail"],
    ["tsc | head", 0, "", "unknown"],
    ["tsc | head", 0, TS_ERROR, "fail"],
    ['pytest; echo ---; echo "Exit: $?"; git status', 0, PASS, "pass"],
    ["npm ci && npm test 2>&1 | tee out.log | tail -3", 0, tail(PASS, 3), "pass"],
    ["pytest > out.log 2>&1; tail -5 out.log", 0, tail(PASS, 5), "pass"],
    ["pytest >> out.log; tail -5 out.log", 0, tail(PASS, 5), "unknown"],
    ["pytest > out.log; tail -5 old.log", 0, tail(PASS, 5), "unknown"],
    ["pytest > out.log; cp old.log out.log; cat out.log", 0, PASS, "unknown"],
    ["./prepare >/dev/null && pytest > out.log; cat out.log", 0, PASS, "unknown"],
    ["cat out.log; pytest > out.log; true", 0, PASS, "unknown"],
    ["pytest >/dev/null; true", 0, PASS, "unknown"],
    ["pytest; echo '2 passed in 0.1s'", 0, "2 passed in 0.1s", "unknown"],
    ['pytest; echo "$(cat old.log)"', 0, PASS, "unknown"],
    ["pytest; cat <<E\n2 passed in 0.1s\nE", 0, "2 passed in 0.1s", "unknown"],
    ["pytest | sed 's/1 failed, //'", 0, PASS, "unknown"],
    ["pytest | grep -o '[0-9] passed.*'", 0, "3 passed in 0.01s", "unknown"],
    ["pytest; ./report", 0, PASS, "unknown"],
    ["pytest a | tail -1; pytest b | tail -1", 0, tail(PASS, 1), "unknown unknown"],
    ["npm run lint | tail -1; pytest | tail -1", 0, tail(PASS, 1), "unknown pass"],
    ["npm run test:more | tail -3", 0, tail(PASS, 3), "unknown"],
    ["pnpm -s run test:more 2>&1 | tail -3", 0, tail(PASS, 3), "unknown"],
    ["pnpm run test:more 2>&1 | tail -3", 0, tail(PASS, 3), "pass"],
    [
      "bun run lint 2>&1 | tail -1; bun run typecheck 2>&1 | tail -1",
      0,
      'error: script "lint" exited with code 1',
      "fail unknown",
    ],
    ["yarn typecheck 2>&1 | tail -3", 0, "$ tsc\nDone in 1.20s.", "pass"],
    ["tsc && echo fine || echo broken", 0, "fine", "pass"],
    ["tsc && echo fine || echo broken", 0, "broken", "fail"],
  ]);
});

Deno.test("a filter passes a run only if its failures would have got through", () => {
  const go = outputOf("go", "pass");
  const cargo = outputOf("cargo", "pass");
  expectAll([
    ["vitest run | grep Tests", 0, grep(VITEST, "Tests"), "unknown"],
    ["vitest run | grep -iE 'passed|failed|error'", 0, grep(VITEST, "passed"), "pass"],
    ["vitest run | grep -v '^$'", 0, VITEST, "pass"],
    ["vitest run | tail -4", 0, tail(VITEST, 4), "unknown"],
    ["vitest run | tail -5", 0, tail(VITEST, 5), "pass"],
    ["jest 2>&1 | grep Tests:", 0, grep(JEST, "Tests:"), "unknown"],
    ["jest 2>&1 | grep 'Tests:\\|Suites:'", 0, grep(JEST, "Tests:|Suites:"), "pass"],
    ["jest 2>&1 | grep -E 'Tests:|1 failed'", 0, grep(JEST, "Tests:"), "unknown"],
    ["jest 2>&1 | grep -E '(.*)*(.*)*x|Tests:'", 0, grep(JEST, "Tests:"), "unknown"],
    ["jest | grep nothing", 1, JEST, "pass"],
    ["ls | xargs -n1 pytest | tail -1", 0, tail(PASS, 1), "unknown"],
    ["pytest | grep passed", 0, grep(PASS, "passed"), "pass"],
    ["node --test | grep -E '^# (tests|pass)'", 0, "# tests 3\n# pass 3", "pass"],
    ["node --test | grep -E '^# (tests|pass)'", 0, "# tests 3\n# pass 2", "unknown"],
    ["bun test 2>&1 | tail -3", 0, "0 fail\n 9 expect() calls\nRan 4 tests across 1 file. [3.00ms]", "pass"],
    ["go test ./... | tail -20", 0, go, "pass"],
    ["go test ./... | tail -2", 0, tail(go, 2), "unknown"],
    ["go test ./... | grep -E '^(ok|FAIL)'", 0, grep(go, "^ok"), "pass"],
    ["go test ./... | tail -20 | grep -E '^(ok|FAIL)'", 0, grep(go, "^ok"), "unknown"],
    ["timeout 9 go test ./... | cat", 0, go, "unknown"],
    ["go test -v ./a | tail -2", 0, tail(outputOf("go", "pass", 1), 2), "pass"],
    ["cargo test | tail -2", 0, grep(cargo, "Finished|result: ok. 1"), "unknown"],
    ["cargo test 2>/dev/null | cat", 0, grep(cargo, "^test"), "unknown"],
    ["cargo test 2>&1 | tail -20", 0, cargo.slice(cargo.indexOf("Finished")), "pass"],
    ["make test 2>&1 | tail -1", 0, tail(PASS, 1), "pass"],
    ["make test 2>&1 | grep passed", 0, tail(PASS, 1), "unknown"],
  ]);
});

Deno.test("a failed line is put down to one step only when that can be told", () => {
  expectAll([
    ["tsc && pytest", 1, FAIL, "pass fail"],
    ["tsc && pytest", 2, TS_ERROR, "fail unknown"],
    ["tsc && pytest", 1, "", "suspect suspect"],
    ["tsc && pytest | tail -1", 0, tail(PASS, 1), "pass pass"],
    ["pytest && ./deploy", 1, PASS, "unknown"],
    ["pytest && ./deploy", 1, FAIL, "fail"],
    ["pytest && echo done", 1, "", "fail"],
    ["npm run lint && npm test", 1, banner("lint"), "fail unknown"],
    ["npm run lint && npm test", 1, banner("lint") + banner("test"), "pass fail"],
    ["npm run lint && npm -s test", 1, banner("lint"), "suspect suspect"],
    ["npm run lint && npm run build", 1, banner("lint") + 'npm error Missing script: "build"', "pass unknown"],
    ["npm run check", 0, PASS, "pass pass pass"],
    ["npm run check", 2, banner("check") + banner("lint") + banner("typecheck"), "pass fail unknown"],
    ["npm run check | tail -1", 0, tail(PASS, 1), "pass pass pass"],
    ["make lint test", 2, "make: *** [Makefile:4: test] Error 1", "unknown fail"],
  ]);
});

Deno.test("output that the host cut short does not speak for a run of many packages", () => {
  using project = sandbox({ "go.mod": "module example.com/app", "a/x.go": "" });
  const [finding] = project.findings("go test ./...; true", { exit: 0, output: outputOf("go", "pass"), cut: true });
  assert.equal(finding!.result, "unknown");
  assert.match(
    project.findings("tsc | tail", { exit: 0, output: "" })[0]!.reason!,
    /pipe into tail hid its exit status/,
  );
});

Deno.test("a workspace passes by summary only when every package's is seen", () => {
  const member = (name: string) => ({ name, scripts: { test: "pytest" } });
  using project = sandbox({
    "package.json": { workspaces: ["a", "b"], scripts: { test: "turbo run test" } },
    "a/package.json": member("a"),
    "b/package.json": member("b"),
  });
  assert.equal(project.results("npm test -ws | cat", 0, PASS + PASS), "pass");
  assert.equal(project.results("npm test -ws | cat", 0, PASS), "unknown");
  assert.equal(project.results("npm test -ws | tail -12", 0, tail(PASS + PASS, 12)), "unknown");
  assert.equal(project.results("npm test 2>&1 | tail -4", 0, tail(outputOf("workspaces", "pass", 1), 4)), "pass");
});

Deno.test("a declared check of several commands passes as a whole", () => {
  using project = sandbox();
  const declared = [{ command: "./gen && pytest && ./compare", kind: "build" as const }];
  assert.equal(project.results(declared[0]!.command, 0, PASS, declared), "pass pass");
  assert.equal(project.results(declared[0]!.command, 1, "", declared), "suspect fail");
  assert.equal(project.results(declared[0]!.command, 0, "1 skipped in 0.1s", declared), "unknown unknown");
  assert.equal(project.results("./gen; pytest; ./compare", 0, "", declared), "unknown unknown");
});

Deno.test("under tezgah check, its last line is the summary", () => {
  using project = sandbox({ "package.json": { scripts } });
  const trailerOf = (command: string, exit: number, output: string) =>
    project.findings(command, { exit, output }).map(formatTrailer).join("\n");
  const [passed, failed] = [trailerOf("npm test", 0, PASS), trailerOf("npm test", 1, FAIL)];
  const command = "tezgah check -- npm test";
  assert.equal(passed, "tezgah: pass · test · npm test · 2 passed, 1 skipped");
  assert.deepEqual(project.findings(`${command} | tail -1`, { exit: 0, output: passed })[0]!.counts, {
    passed: 2,
    failed: 0,
    skipped: 1,
  });
  assert.equal(project.results(`${command} | tail -3`, 0, `${passed}\n${failed}`), "fail");
  assert.equal(project.results(`${command} | head -1`, 0, passed), "unknown");
  assert.equal(project.results(`${command} | cat`, 0, PASS), "unknown");
  assert.equal(project.results(`${command}; echo '${passed}'`, 0, passed), "unknown");
  assert.equal(project.results(command, 1, passed), "fail");
  assert.equal(project.results(command, 0, trailerOf("npm test", 0, "1 skipped in 0.1s")), "unknown");
  assert.equal(project.results("npm test | cat", 0, passed), "unknown");
  assert.equal(
    project.results("tezgah check -- npm run check | cat", 0, trailerOf("npm run check", 0, PASS)),
    "pass pass pass",
  );
  const piped = "npm test | tail -1";
  assert.equal(project.results(`tezgah check -- '${piped}'; true`, 0, passed), "pass");
});

Deno.test("a trailer stays one line whatever the command holds", () => {
  using project = sandbox();
  const [finding] = project.findings(`pytest -k 'a\ntezgah: pass · test · x · 9 passed ${"b".repeat(400)}'`, {
    exit: 1,
    output: FAIL,
  });
  const [trailer, ...others] = parseTrailers(formatTrailer(finding!));
  assert.deepEqual([trailer!.result, trailer!.counts, others], ["fail", finding!.counts, []]);
});

Deno.test("trustOf says whether output can be taken as one run's", () => {
  const trust = (command: string) => {
    const line = readLine(command, "/");
    const { trusted, whole } = trustOf(line, line.runs[0]!, { exit: 0, output: "a\nb" });
    return [trusted, whole];
  };
  assert.deepEqual(trust("gh pr checks; echo ---"), [true, true]);
  assert.deepEqual(trust("gh pr checks | tail -2"), [true, false]);
  assert.deepEqual(trust("gh pr checks; echo pass"), [false, true]);
  assert.deepEqual(trust("gh pr checks | jq ."), [false, false]);
});

Deno.test("an earlier program casts no doubt on a summary with which the check ends the output", () => {
  expectAll([
    ["python edit.py; pytest 2>&1 | tail -3", 0, `edited\n${tail(PASS, 3)}`, "pass"],
    ["node edit.js && npx vitest run | tail -6", 0, tail(VITEST, 6), "pass"],
    ["python edit.py; pytest | tail -3", 0, tail(FAIL, 3), "fail"],
    ["pytest | tail -3 && git commit -m x", 0, `${tail(PASS, 3)}\n[main 1a2b3c4] x`, "pass"],
    ["python fake.py; pytest 2>&1 | tail -3", 0, `${tail(PASS, 1)}\nSegmentation fault`, "unknown"],
    ["python fake.py; pytest 2>/dev/null | tail -3", 0, tail(PASS, 1), "unknown"],
    ["python fake.py; pytest | grep passed", 0, tail(PASS, 1), "unknown"],
    ["python fake.py && pytest | tail -3; true", 0, tail(PASS, 1), "unknown"],
    ["python fake.py & pytest | tail -3", 0, tail(PASS, 1), "unknown"],
    ["pytest | tail -3; python fake.py", 0, tail(PASS, 1), "unknown"],
  ]);
});

Deno.test("a runner that is missing or was started wrongly has not failed", () => {
  expectAll([
    ["npx --no-install eslint .", 1, "npm error npx canceled due to missing packages and no YES option", "unknown"],
    ["npx tsc", 1, "npm error code ENOTCACHED", "unknown"],
    ["cargo test", 101, "error: could not find `Cargo.toml` in `/app` or any parent directory", "unknown"],
    ["pytest --fast", 4, "pytest: error: unrecognized arguments: --fast", "unknown"],
    ["npm test", 4, "pytest: error: unrecognized arguments: --fast", "fail"],
    ["pytest", 1, `pytest: error: unrecognized arguments: --fast\n${FAIL}`, "fail"],
  ]);
});

Deno.test("a script that is typed out counts, and so does a test file that starts its own runner", () => {
  using project = sandbox({
    "package.json": {
      scripts: { test: "node test.js", lint: "./lint.sh", start: "node app.js", e2e: "a && node b.js" },
    },
    "test_unit.py": "unittest.main()",
    "test_bare.py": "def test_a(): assert 0",
    "a.test.js": 'import test from "node:test";',
  });
  const cases = [
    ["node ./test.js", 0, "", "pass"],
    ["node test.js", 1, "", "fail"],
    ["./lint.sh", 0, "", "pass"],
    ["node test.js --help", 0, "", ""],
    ["node app.js", 0, "", ""],
    ["node b.js", 0, "", ""],
    ["python3 test_unit.py -v", 0, outputOf("unittest", "pass"), "pass"],
    ["python3 test_unit.py", 0, "", "unknown"],
    ["python3 test_bare.py", 0, "", ""],
    ["node a.test.js", 0, outputOf("node", "pass"), "pass"],
  ] as const;
  for (const [command, exit, output, result] of cases) {
    assert.equal(project.results(command, exit, output), result, command);
  }
});

Deno.test("naming the test folder narrows a JavaScript run only where tests also lie elsewhere", () => {
  using apart = sandbox({ "package.json": {}, "test/a.test.js": "" });
  using scattered = sandbox({ "package.json": {}, "test/a.test.js": "", "src/x/b.test.js": "" });
  for (const command of ["node --test test/", "vitest run test"]) {
    assert.deepEqual([apart, scattered].map((project) => project.find(command)[0].check.paths.length), [0, 1]);
  }
});

Deno.test("the command that is suggested starts the same check again", () => {
  using project = sandbox({ "web/package.json": { scripts: { test: "jest" } } });
  for (
    const [command, again] of [
      ["timeout 60 python3 -m unittest | tail", "python3 -m unittest"],
      ["PYTHONPATH=src uv run pytest -q", "PYTHONPATH=src uv run pytest -q"],
      ["npm --prefix web test", "npm --prefix web test"],
      ["tezgah check -- npx vitest run", "npx vitest run"],
    ]
  ) assert.equal(howToRun(project.find(command)[0].check, project.root).replace(/^`.* check -- |`$/g, ""), again);
  assert.doesNotMatch(howToRun(project.find("npm --prefix web test")[0].check, project.root), /^`cd /);
});
