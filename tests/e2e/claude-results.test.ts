// Claude Code gives hooks no exit code. These are the ways in which a command's end has to be worked out.
import assert from "assert";
import { join } from "pathe";
import { findProgram } from "../../src/platform/self.ts";
import { PROJECT } from "../support/sandbox.ts";
import { agent, bash, CHANGE, claim, MISTAKE, retract, say, test, use } from "./support/claude-steps.ts";

const BACKGROUND = { run_in_background: true };

/** Its tests do not end before the file `go` is made, so that no outcome depends on timing. */
const HELD = {
  ...PROJECT,
  "deno.json": '{ "tasks": { "test": "deno test --no-check --allow-read --allow-env" } }\n',
  "sum.test.js": `${PROJECT["sum.test.js"]}
const released = () => Deno.stat(Deno.env.get("HOME") + "/go").then(() => true, () => false);
while (!await released()) await new Promise((resolve) => setTimeout(resolve, 50));
`,
};
const release = () => ({ ...bash("touch ~/go; sleep 0.2"), until: "</status>" });

/** It prints far more than Claude Code passes on, and begins with the summary of a run that passed. */
const NOISY = {
  ...PROJECT,
  "sum.test.js": `console.log("ok | 7 passed | 0 failed (1ms)");
for (let i = 0; i < 4000; i++) console.log("noise, line", i);
${PROJECT["sum.test.js"]}`,
};

test("a failing test gives no pass through a pipe", async (session) => {
  const hidden = bash("deno task test 2>&1 | head -1");
  const turn = await session.turn([
    bash(MISTAKE),
    hidden,
    claim(),
    bash("deno task test 2>&1 | tail -5"),
    claim(),
    retract(),
  ]);
  assert.match(turn.after(hidden), /does not count as proof/);
  assert.deepEqual(turn.refusals(), ["unproven", "failed"]);
  assert.deepEqual(await session.results(), ["unknown", "fail"]);
});

test("a background check counts only once it has passed", async (session) => {
  const early = claim();
  const turn = await session.turn([bash(CHANGE), bash("deno task test", BACKGROUND), early, release(), claim()]);
  assert.match(turn.after(early), /Wait for the check that is still running/);
  assert.deepEqual(turn.refusals(), ["unproven"]);
  assert.deepEqual(await session.results(), ["pass"]);
}, { files: HELD });

test("a background check that fails after the agent has stopped is held against the same turn", async (session) => {
  const { box } = session;
  const settings = { hooks: { Stop: [{ hooks: [{ type: "command", command: "touch ~/go" }] }] } };
  box.write(".claude/settings.local.json", JSON.stringify(settings));
  const waiting = say("The tests are running.");
  const turn = await session.turn([bash(MISTAKE), bash("deno task test", BACKGROUND), waiting, claim(), retract()]);
  assert.match(turn.after(waiting), /failed with exit code 1/);
  assert.deepEqual(turn.refusals(), ["failed"]);
  assert.deepEqual(await session.results(), ["fail"]);
  assert.equal((await box.json("log")).filter(({ type }) => type === "turn").length, 1);
}, { files: HELD });

test("a subagent's background check counts when it ends", async (session) => {
  const run = () => [bash("deno task test", BACKGROUND), release(), claim()];
  const turn = await session.turn([agent("Change the sum."), claim()], {
    "Change the sum.": [bash(MISTAKE), ...run(), bash(`rm ~/go; ${CHANGE}`), ...run()],
  });
  assert.deepEqual(turn.refusals("Change the sum."), ["failed"]);
  assert.deepEqual(await session.results(), ["fail", "pass"]);
}, { files: HELD });

test("a check that outlives its timeout is no pass, and counts when it ends", async (session) => {
  const slow = bash("deno task test", { timeout: 1000 });
  const turn = await session.turn([bash(MISTAKE), slow, claim(), release(), claim(), retract()]);
  assert.match(turn.after(slow), /moved to the background/);
  assert.deepEqual(turn.refusals(), ["unproven", "failed"]);
  assert.deepEqual(await session.results(), ["fail"]);
}, { files: HELD });

test("a check under Monitor counts when it ends", async (session) => {
  const monitor = () => use("Monitor", { command: "deno task test", description: "Tests", timeout_ms: 60_000 });
  const turn = await session.turn([
    ...[bash(MISTAKE), monitor(), release(), claim()],
    ...[bash(`rm ~/go; ${CHANGE}`), monitor(), release(), claim()],
  ]);
  assert.deepEqual(turn.refusals(), ["failed"]);
  assert.deepEqual(await session.results(), ["fail", "pass"]);
}, { files: HELD });

const NPM_PROJECT = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/sum.js": PROJECT["src/sum.js"],
  "sum.test.js": `import test from "node:test";
import { sum } from "./src/sum.js";
test("adds", () => { if (sum(1, 2) !== 3) throw new Error("wrong sum"); });
`,
};

test("a closing grep neither hides a failing test nor fails a passing one", async (session) => {
  const { box } = session;
  for (const name of ["node", "npm"]) Deno.symlinkSync(findProgram(name)!, join(box.root, "bin", name));
  box.env.npm_config_update_notifier = "false";
  const turn = await session.turn([
    ...[bash(MISTAKE), bash("npm test && grep sum src/sum.js"), claim()],
    ...[bash(CHANGE), bash("npm test && grep nomatch src/sum.js"), retract()],
  ]);
  assert.deepEqual(turn.refusals(), ["failed"]);
  assert.match((await session.results()).join(), /^fail,(pass|unknown)$/);
}, {
  files: NPM_PROJECT,
  lack: findProgram("node") && findProgram("npm") ? undefined : "node and npm are not on the PATH",
});

test("very long output is judged by its true end, plain or piped", async (session) => {
  const runs = () => ["", " 2>&1 | cat", " 2>&1 | tail -n 3000"].map((rest) => bash(`deno task test${rest}`));
  const [failing, passing] = [runs(), runs()];
  const turn = await session.turn([bash(MISTAKE), ...failing, claim(), bash(CHANGE), ...passing, claim()]);
  assert.match(turn.after(failing[0]!), /characters truncated/);
  assert.doesNotMatch(turn.after(failing[0]!), /1 failed/);
  for (const step of [...failing.slice(1), ...passing]) assert.match(turn.after(step), /<persisted-output>/);
  assert.deepEqual(turn.refusals(), ["failed"]);
  const receipts = (await session.box.json("receipts")).toReversed();
  assert.deepEqual(receipts.map(({ result }) => result), ["fail", "fail", "fail", "pass", "pass", "pass"]);
}, { files: NOISY });
