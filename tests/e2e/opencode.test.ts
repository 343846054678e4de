import assert from "assert";
import { PROJECT } from "../support/sandbox.ts";
import { MESSAGES_MODEL, opencode } from "./support/hosts/opencode.ts";
import { testsOn } from "./support/session.ts";
import { BRIEFING, CHANGE, claim, retract, say, use } from "./support/steps.ts";

const test = await testsOn(opencode);
const bash = (command, more = {}) => use("bash", { command, description: "Run", ...more });
const stopsIn = (rows) => rows.filter(({ type }) => type === "stop").map(({ refused }) => refused);

test("opencode: text before a tool call is not the end of the turn", async (session) => {
  const midway = ["true", "ls", "pwd"].map((command) => ({ ...bash(command), text: "Done, the bug is fixed." }));
  const [end, last] = [claim(), retract()];
  const turn = await session.turn([bash(CHANGE), ...midway, end, last]);
  assert.doesNotMatch(turn.before(end), /you wrote/);
  assert.equal(turn.before(last).match(/tezgah \(unproven\)/g).length, 1);
  assert.deepEqual(stopsIn(await session.box.json("log")), [true, false]);
}, { files: { ...PROJECT, "opencode.json": JSON.stringify({ model: MESSAGES_MODEL }) } });

test("opencode: a subagent is briefed, gated and held to the Stop rule in the user's session", async (session) => {
  const first = bash("git commit --no-verify -m x");
  const task = use("task", { description: "Help", prompt: "SUBTASK", subagent_type: "general" });
  const turn = await session.turn([task, claim(), retract()], { SUBTASK: [first, bash(CHANGE), claim(), retract()] });
  assert.match(turn.before(first), BRIEFING);
  assert.deepEqual(turn.refusals("SUBTASK"), ["skip-hooks", "unproven"]);
  assert.deepEqual(turn.refusals(), ["unproven"]);
  assert.equal((await session.box.json("log")).filter(({ type }) => type === "turn").length, 1);
});

test("opencode: failed edits, working folders and timeouts", async (session) => {
  const { box } = session;
  const hidden = bash("deno task test >/dev/null 2>&1; true");
  const turn = await session.turn([
    use("edit", { filePath: box.path("src/sum.js"), oldString: "absent", newString: "x" }),
    bash("deno task test && sleep 5", { timeout: 1000 }),
    hidden,
    bash("deno test --no-check", { workdir: "web" }),
    say("I looked around."),
  ]);
  assert.match(turn.after(hidden), /does not count as proof/);
  assert.deepEqual(await session.results(), ["unknown", "unknown", "fail"]);
  const calls = (await box.json("log")).filter(({ type }) => type === "call");
  assert.deepEqual(calls.map(({ result }) => result), ["failed", "unknown", "ok", "failed"]);
}, {
  files: {
    ...PROJECT,
    "deno.json": '{ "tasks": { "test": "deno test --no-check sum.test.js" } }',
    "web/a.test.js": 'Deno.test("a", () => { throw new Error("no"); });\n',
  },
});

test("opencode: the summary of a compaction is not the end of the turn", async (session) => {
  const last = retract();
  const turn = await session.turn([{ ...bash(CHANGE), inputTokens: 199_000 }, last]);
  assert.match(turn.before(last), /Continue if you have next steps/);
  assert.match(turn.before(last), BRIEFING);
  assert.deepEqual(stopsIn(await session.box.json("log")), [false]);
});

test("opencode: it works on when tezgah is gone", async (session) => {
  await session.box.sh('rm -r "$HOME/.local/share/tezgah"');
  const step = bash("echo still $((1 + 1))");
  assert.match((await session.turn([step, claim()])).after(step), /still 2/);
});
