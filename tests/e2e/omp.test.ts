import assert from "assert";
import { exists } from "../../src/platform/files.ts";
import { PROJECT } from "../support/sandbox.ts";
import { omp } from "./support/hosts/omp.ts";
import { testsOn } from "./support/session.ts";
import { BRIEFING, CHANGE, claim, MISTAKE, retract, say, use } from "./support/steps.ts";

const test = await testsOn(omp);
const bash = (command, more = {}) => use("bash", { command, ...more });

test("omp: a background check counts when omp says how it ended", async (session) => {
  const inBackground = () => bash("sleep 0.3; deno task test", { async: true });
  const turn = await session.turn([
    bash(MISTAKE),
    inBackground(),
    { ...bash("sleep 0.3"), until: "has completed" },
    bash(CHANGE),
    inBackground(),
    use("hub", { op: "wait" }),
    say("Done. All 2 tests pass."),
  ]);
  assert.deepEqual(await session.results(), ["fail", "pass"]);
  assert.deepEqual(turn.refusals(), []);
  assert.ok(turn.exchanges.every(({ context }) => BRIEFING.test(context)));
});

test("omp: a subagent is briefed, gated and held to the Stop rule in the user's session", async (session) => {
  const first = bash("git commit --no-verify -m x");
  const report = (data) => use("yield", { data });
  const task = use("task", { context: "None.", tasks: [{ agent: "task", task: "SUBTASK" }] });
  const turn = await session.turn([task, use("hub", { op: "wait" }), claim(), retract()], {
    SUBTASK: [first, bash(CHANGE), report({ summary: "Done. All tests pass." }), report("I have not verified it.")],
  });
  assert.match(turn.before(first), BRIEFING);
  assert.deepEqual(turn.refusals("SUBTASK"), ["skip-hooks", "unproven"]);
  assert.deepEqual(turn.refusals(), ["unproven"]);
});

/** Enough of an MCP server to be called. */
const SERVER = `import { createInterface } from "node:readline";
const results = {
  initialize: { protocolVersion: "2025-03-26", capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
  "tools/list": { tools: [{ name: "echo", description: "Echo", inputSchema: { type: "object", properties: {} } }] },
  "tools/call": { content: [{ type: "text", text: "echoed" }] },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
}
`;

test("omp: eval, devices and patches pass the gate, once each", async (session) => {
  const { box } = session;
  box.write("~/server.mjs", SERVER);
  const notes = { command: "bun", args: [box.path("~/server.mjs")] };
  box.write("~/.omp/agent/mcp.json", JSON.stringify({ mcpServers: { notes } }));
  const nested = use("eval", { language: "js", code: 'await tool.bash({ command: "touch ran; git commit -n -m x" })' });
  const skip = use("edit", { input: '[sum.test.js#0000]\nPUT 2.=2:\n+Deno.test.ignore("adds", () => {});\n' });
  const ops = [{ pat: "Deno.test($A, $B)", out: "Deno.test.ignore($A, $B)" }];
  const rewrite = use("write", { path: "xd://ast_edit", content: JSON.stringify({ ops, paths: ["sum.test.js"] }) });
  const mcp = use("write", { path: "xd://mcp__notes_echo", content: "{}" });
  const turn = await session.turn([nested, skip, rewrite, mcp, say("I looked around.")]);
  assert.match(turn.after(nested), /tezgah \(skip-hooks\)/);
  assert.ok(!exists(box.path("ran")));
  for (const step of [skip, rewrite]) assert.match(turn.after(step), /tezgah \(weaken-tests\)/);
  assert.match(turn.after(mcp), /echoed/);
  const calls = (await box.json("log")).filter(({ type }) => type === "call");
  assert.deepEqual(calls.map(({ tool }) => tool), ["eval", "mcp__notes_echo"]);
});

test("omp: a check whose output omp summarises keeps its counts", async (session) => {
  // Told that an agent runs it, Bun would print only a summary itself.
  const step = bash("bun test", { env: { AGENT: "0", CLAUDECODE: "0" } });
  const turn = await session.turn([step, say("All 200 tests pass.")]);
  assert.match(turn.after(step), /raw output: artifact/);
  const [{ result, counts }] = await session.box.json("receipts");
  assert.deepEqual([result, counts.passed], ["pass", 200]);
}, {
  files: {
    "README.md": PROJECT["README.md"],
    "a.test.js": 'import { test } from "bun:test";\nfor (let i = 0; i < 200; i++) test(`case ${i}`, () => {});\n',
  },
});
