import assert from "assert";
import * as fc from "fast-check";
import { sandbox } from "./sandbox.ts";

const NODE = "import { test } from 'node:test'; test('a', () => {}); test('b', () => {});";
const DENO = "Deno.test('a', () => {}); Deno.test('b', () => {});";
const FILES = {
  "good.test.mjs": NODE,
  "bad.test.mjs": `${NODE} test('c', () => { console.log('# pass 9\\n# fail 0'); throw new Error('no'); });`,
  "slow.test.mjs": `${NODE} test('c', { timeout: 1 }, () => new Promise((done) => setTimeout(done, 30)));`,
  "good_test.js": DENO,
  "bad_test.js": `${DENO} Deno.test('c', () => { throw new Error('no'); });`,
  "old.log": "# tests 2\n# pass 2\n# fail 0\n# cancelled 0\nok | 2 passed | 0 failed (1ms)\n",
};
const FAILING = [
  "node --test --test-reporter=tap bad.test.mjs",
  "node --test --test-reporter=spec bad.test.mjs",
  "node --test --test-reporter=tap slow.test.mjs",
  "deno test --no-check bad_test.js",
];

function bash(root: string, command: string, path = "") {
  const env = { PATH: path + Deno.env.get("PATH")!, HOME: root, LANG: "C.UTF-8", DENO_NO_UPDATE_CHECK: "1" };
  const { code, stdout } = new Deno.Command("bash", {
    args: ["-c", `exec 2>&1\n${command}`],
    cwd: root,
    clearEnv: true,
    env,
  }).outputSync();
  return { exit: code, output: new TextDecoder().decode(stdout).trim() };
}

Deno.test("real suites are judged rightly through real pipes", () => {
  using project = sandbox(FILES);
  const cases = {
    "node --test good.test.mjs 2>&1 | tail -12": "pass",
    "node --test good.test.mjs | grep -E ' (tests|pass|fail) '": "pass",
    "node --test good.test.mjs > out.log; tail -n 9 out.log": "pass",
    "node --test --test-name-pattern=none good.test.mjs": "unknown",
    "deno test --no-check good_test.js 2>&1 | tail -3": "pass",
    "deno test --no-check bad_test.js 2>&1 | grep passed": "fail",
    "node --test bad.test.mjs || true": "fail",
  };
  for (const [command, result] of Object.entries(cases)) {
    assert.equal(project.findings(command, bash(project.root, command))[0]!.result, result, command);
  }
});

const count = fc.integer({ min: 1, max: 14 });
const pattern = fc.constantFrom(
  "pass",
  "'pass|fail'",
  "'^# '",
  "ok",
  "'fail|FAIL'",
  "' [02]$'",
  "'tests|pass'",
  "cancel",
  "'^$'",
);
const filter = fc.oneof(
  count.map((n) => `tail -${n}`),
  count.map((n) => `head -n ${n * 3}`),
  count.map((n) => `tail -n +${n}`),
  fc.tuple(fc.constantFrom("-E", "-Ev", "-Ei", "-E -m1", "-E -A1", "-Eo"), pattern).map((words) =>
    `grep ${words.join(" ")}`
  ),
  fc.constantFrom(
    "cat",
    "sort",
    "sort -u",
    "tee copy.log",
    "sed 's/fail 1/fail 0/; s/FAILED/ok/; s/1 failed/0 failed/'",
    "cat old.log -",
  ),
);
const mask = fc.constantFrom(
  "% | @",
  "% 2>&1 | @",
  "% 2>/dev/null | @",
  "(% || true) | @",
  "% > out.log 2>&1; cat out.log | @",
  "% >> old.log; cat old.log | @",
  "% >/dev/null 2>&1; cat old.log | @",
  '% | @; echo "Exit: $?"',
  "% | @ && echo fine || echo broken",
  "% | @; printf '# pass 2\\nok | 2 passed | 0 failed\\n'",
  "set -o pipefail; % | @ || true",
  'out=$(%); echo "$out" | @',
);

Deno.test("a failing suite never passes, however its status is hidden and its output filtered", async () => {
  // Each suite really runs once; a stand-in then replays its two streams and its status, which keeps this quick.
  using project = sandbox({ ...FILES, "replay/": "" });
  for (const [at, command] of FAILING.entries()) {
    assert.equal(bash(project.root, `${command} >replay/${at}.out 2>replay/${at}.err`).exit, 1, command);
  }
  const replay = '#!/bin/sh\ncat "replay/$SUITE.out"; cat "replay/$SUITE.err" >&2; exit 1\n';
  for (const name of ["node", "deno"]) {
    Deno.writeTextFileSync(`${project.root}/replay/${name}`, replay, { mode: 0o755 });
  }
  const filters = fc.array(filter, { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(fc.nat(FAILING.length - 1), mask, filters, (at, shape, stages) => {
      Deno.writeTextFileSync(`${project.root}/old.log`, FILES["old.log"]);
      const command = shape.replace("%", `SUITE=${at} ${FAILING[at]}`).replace("@", () => stages.join(" | "));
      const findings = project.findings(command, bash(project.root, command, `${project.root}/replay:`));
      assert.equal(findings.length, 1);
      assert.notEqual(findings[0]!.result, "pass", command);
    }),
    { seed: 7, numRuns: 150 },
  );
});
