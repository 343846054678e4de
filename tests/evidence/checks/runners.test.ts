import assert from "assert";
import { captures, grep, head, outputOf, sandbox, tail } from "./sandbox.ts";

const member = (name: string) => ({ name, scripts: { test: "mocha x.js" } });
const PROJECTS: Record<string, Record<string, unknown>> = {
  go: { "go.mod": "module example.com/app", "a/x.go": "", "b/x.go": "", "c/x.go": "" },
  scripts: { "package.json": { scripts: { test: "mocha x.js", lint: 'node -e "process.exit(1)"' } } },
  workspaces: {
    "package.json": { workspaces: ["packages/*"] },
    "packages/a/package.json": member("a"),
    "packages/b/package.json": member("b"),
  },
};
const RUNNERS = [...new Set(captures().map(({ runner }) => runner))];
const RESULTS: Record<string, string> = { pass: "pass", fail: "fail", empty: "unknown", missing: "unknown" };

/** These print nothing that closes a run, so only their exit status can speak. */
const SILENT = /^(tsc --noEmit ok|eslint ok|pylint|NO_COLOR=1 deno task|deno check ok|npm run lint)/;

for (const runner of RUNNERS) {
  Deno.test(`${runner}: real output is judged by its status, and by its summary when the status is hidden`, () => {
    using project = sandbox(PROJECTS[runner]);
    for (const { command, exit, output, expected } of captures(runner)) {
      const wanted = command.endsWith("deno task test") ? "unknown" : RESULTS[expected];
      const files = command.includes("deno task")
        ? sandbox({ "deno.json": { tasks: { lint: "sh lint.sh" } } })
        : undefined;
      using _ = files;
      const { results } = files ?? project;
      assert.equal(results(command, exit, output), wanted, command);
      assert.equal(results(command, exit, output.replaceAll("\n", "\r\n")), wanted, `${command} with CRLF`);
      assert.equal(
        results(`${command} 2>&1 | cat`, 0, output),
        SILENT.test(command) ? "unknown" : wanted,
        `${command} | cat`,
      );
    }
  });
}

/** With these cut away, nothing is left that tells an empty run or an ignored failure from a pass. */
const BEYOND_SIGHT = /^(empty (mvn|gradle|ruff|go test -v|ctest.*later)|fail jest cov)/;
const PATTERNS = [
  "pass",
  "passed",
  "ok",
  "OK",
  "Tests",
  "^ok",
  "result",
  "fail",
  "[0-9]+ pass",
  "pass|fail",
  "SUCCESS",
  "Checked",
];

Deno.test("no cut or search of a real run that failed or was empty gives a pass", () => {
  for (const runner of RUNNERS) {
    using project = sandbox(PROJECTS[runner]);
    for (const { command, output, expected } of captures(runner)) {
      if (expected === "pass" || BEYOND_SIGHT.test(`${expected} ${command}`)) continue;
      const length = output.split("\n").length;
      const counts = Array.from({ length }, (_, at) => at + 1).filter((count) => count < 12 || count > length - 12);
      const views = [
        ...counts.flatMap((
          count,
        ) => [[`tail -${count}`, tail(output, count)], [`head -n ${count}`, head(output, count)]]),
        ...PATTERNS.flatMap((pattern) => [
          [`grep -E '${pattern}'`, grep(output, pattern)],
          [`grep -E '${pattern}' | tail -1`, tail(grep(output, pattern), 1)],
          [`grep -E '${pattern}' | head -1`, head(grep(output, pattern), 1)],
          [`grep -Ev '${pattern}'`, grep(output, `^(?!.*(${pattern}))`)],
        ]),
      ];
      for (const [filter, shown] of views) {
        assert.doesNotMatch(
          project.results(`${command} 2>&1 | ${filter}`, 0, shown!),
          /pass/,
          `${command} | ${filter}`,
        );
      }
    }
  }
});

Deno.test("a real pass is still one after the usual tail", () => {
  for (const runner of RUNNERS.filter((name) => name !== "workspaces")) {
    using project = sandbox(PROJECTS[runner]);
    for (const { command, output, expected } of captures(runner)) {
      if (expected !== "pass" || SILENT.test(command)) continue;
      assert.equal(project.results(`${command} 2>&1 | tail -30`, 0, tail(output, 30)), "pass", command);
    }
  }
});

Deno.test("counts are read from real output, and summed over packages", () => {
  const cases: [string, string, number, object][] = [
    ["vitest", "pass", 0, { passed: 2, failed: 0, skipped: 1, suites: 1 }],
    ["vitest", "fail", 0, { passed: 3, failed: 1, skipped: 1, suites: 2 }],
    ["jest", "fail", 0, { passed: 3, failed: 1, skipped: 1, suites: 2 }],
    ["mocha", "fail", 0, { passed: 3, failed: 1, skipped: 1 }],
    ["node", "pass", 0, { passed: 2, failed: 0, skipped: 1 }],
    ["bun", "pass", 0, { passed: 2, failed: 0, skipped: 1, suites: 1 }],
    ["deno", "pass", 0, { passed: 2, failed: 0, skipped: 1 }],
    ["playwright", "fail", 0, { passed: 3, failed: 1, skipped: 1 }],
    ["ava", "pass", 0, { passed: 2, failed: 0, skipped: 1 }],
    ["jasmine", "pass", 0, { passed: 2, failed: 0, skipped: 1 }],
    ["pytest", "fail", 0, { passed: 3, failed: 1, skipped: 1 }],
    ["unittest", "pass", 0, { passed: 2, failed: 0, skipped: 1 }],
    ["tox", "pass", 0, { passed: 2, failed: 0, skipped: 1 }],
    ["go", "pass", 1, { passed: 2, failed: 0, skipped: 1 }],
    ["cargo", "pass", 0, { passed: 3, failed: 0, skipped: 1 }],
    ["nextest", "fail", 0, { passed: 3, failed: 1, skipped: 1 }],
    ["maven", "fail", 0, { passed: 2, failed: 1, skipped: 1 }],
    ["rspec", "fail", 0, { passed: 2, failed: 1, skipped: 1 }],
    ["minitest", "pass", 0, { passed: 1, failed: 0, skipped: 1 }],
    ["phpunit", "pass", 0, { passed: 1, failed: 0, skipped: 1 }],
    ["mix", "fail", 0, { passed: 1, failed: 1, skipped: 0 }],
    ["ctest", "fail", 0, { passed: 1, failed: 1, skipped: 1 }],
    ["bats", "pass", 0, { passed: 1, failed: 0, skipped: 1 }],
    ["tasks", "pass", 0, { passed: 2, failed: 0, skipped: 1 }],
    ...[0, 1, 2, 3, 4].map((
      nth,
    ): [string, string, number, object] => ["workspaces", "pass", nth, { passed: 2, failed: 0, skipped: 0 }]),
  ];
  for (const [runner, expected, nth, counts] of cases) {
    using project = sandbox(PROJECTS[runner]);
    const capture = captures(runner).filter((each) => each.expected === expected)[nth]!;
    assert.deepEqual(project.findings(capture.command, capture)[0]!.counts, counts, capture.command);
  }
});

Deno.test("a target of unknown content is read in the format of any test runner", () => {
  using project = sandbox();
  const runners =
    "vitest jest mocha node bun deno playwright ava jasmine pytest unittest go cargo nextest maven gradle " +
    "rspec minitest phpunit mix ctest";
  for (const runner of runners.split(" ")) {
    for (const expected of ["pass", "fail"]) {
      assert.equal(project.results("make test 2>&1 | cat", 0, outputOf(runner, expected)), expected, runner);
    }
    if (runner !== "ava") assert.equal(project.results("make test", 0, outputOf(runner, "empty")), "unknown", runner);
  }
});

Deno.test("summaries that were not captured are read as their runners write them", () => {
  using project = sandbox();
  const assembly = (word: string, failed: number) =>
    `${word}!  - Failed:     ${failed}, Passed:     5, Skipped:     0, Total:     ${
      5 + failed
    }, Duration: 6 s - A.dll (net8.0)\n`;
  const xctest = (word: string, failures: string) =>
    `Test Suite 'All tests' ${word} at 2025-01-01 10:00:00.000.\n\t Executed 4 tests, with ${failures} (0 unexpected) in 0.1 (0.1) seconds\n`;
  const cases = [
    ["dotnet test", assembly("Passed", 0), "pass"],
    ["dotnet test", assembly("Failed", 1) + assembly("Passed", 0), "fail"],
    ["dotnet test", "Test summary: total: 5, failed: 0, succeeded: 5, skipped: 0, duration: 1.0s", "pass"],
    ["dotnet test", "Test run summary: Passed!\n  total: 3\n  failed: 0\n  succeeded: 3\n  skipped: 0", "pass"],
    [
      "swift test",
      xctest("passed", "0 failures") + "✔ Test run with 0 tests in 0 suites passed after 0.001 seconds.",
      "pass",
    ],
    ["swift test", xctest("failed", "1 failure") + "✔ Test run with 2 tests passed after 0.001 seconds.", "fail"],
    ["swift test", "✔ Test run with 0 tests passed after 0.001 seconds.", "unknown"],
    ["gotestsum", "DONE 5 tests, 1 skipped in 0.1s", "pass"],
    ["gotestsum", "DONE 5 tests, 1 failure in 0.1s", "fail"],
    ["pest", "  Tests:    2 passed (3 assertions)", "pass"],
    ["pest", "  Tests:    1 failed, 2 passed (3 assertions)", "fail"],
    ["flutter test", "00:01 +5: All tests passed!", "pass"],
    ["flutter test", "00:01 +4 -1: Some tests failed.", "fail"],
    ["./gradlew test", "> Task :a:test NO-SOURCE\n> Task :b:test\n\nBUILD SUCCESSFUL in 2s", "pass"],
  ];
  for (const [command, output, result] of cases) {
    assert.equal(project.results(`${command} 2>&1 | cat`, 0, output!), result, output);
  }
});
