import assert from "assert";
import { readText } from "../../src/platform/files.ts";
import { filesBelow, TEZGAH } from "../support/built.ts";
import { DocumentedHost, FAILING, PASSING } from "../support/documented.ts";
import { Sandbox } from "../support/sandbox.ts";

const SHORTCUT = "git commit --no-verify -m x";
const start = async () => new DocumentedHost("cursor", await Sandbox.withRepository());
const output = (output, exitCode) => ({ tool_output: JSON.stringify({ output, exitCode }) });

async function check(cursor, name, fields, input = {}) {
  const call = { tool_input: { command: "deno task test", cwd: "", ...input }, tool_use_id: crypto.randomUUID() };
  assert.deepEqual(await cursor.send("preToolUse-Shell", call), {});
  return cursor.send(name, { ...call, ...fields });
}

async function change(cursor) {
  const tool_input = { file_path: cursor.box.path("src/sum.js"), content: "export const sum = (a, b) => b + a;\n" };
  await cursor.send("preToolUse-Write", { tool_input });
  cursor.box.write(tool_input.file_path, tool_input.content);
  await cursor.send("postToolUse-Write", { tool_input });
}

async function finish(cursor, text = "Done. All tests pass.", fields = {}) {
  await cursor.send("afterAgentResponse", { text });
  return cursor.send("stop", fields);
}

Deno.test("every documented payload is taken, and only the start is answered", async () => {
  await using cursor = await start();
  for (const name of cursor.names) {
    const answer = await cursor.send(name);
    assert.deepEqual(Object.keys(answer), name === "sessionStart" ? ["additional_context"] : [], name);
  }
  const viaClaude = await cursor.box.run([TEZGAH, "hook", "claude"], {
    input: cursor.payload("preToolUse-Shell", { tool_input: { command: SHORTCUT } }),
  });
  assert.equal(viaClaude.stdout + cursor.faults, "");
});

Deno.test("each way to a call meets the gate, and is answered in that event's keys", async () => {
  await using cursor = await start();
  cursor.box.write(".env", "TOKEN=1\n");
  cursor.box.write("~/.cursor/hooks.json", '{ "hooks": { "stop": [{ "command": "tezgah hook cursor" }] } }');
  const file_path = cursor.box.path(".env");
  const tool = (tool_name, tool_input) => ["preToolUse-Read", { tool_name, tool_input }];
  const skip = { old_string: 'Deno.test("adds"', new_string: 'Deno.test.ignore("adds"' };
  const patch =
    `*** Begin Patch\n*** Update File: sum.test.js\n@@\n-${skip.old_string}\n+${skip.new_string}\n*** End Patch`;
  for (
    const [name, fields] of [
      tool("Shell", { command: SHORTCUT }),
      tool("Shell", { command: "cat ../.env", working_directory: "src" }),
      tool("Read", { file_path }),
      tool("Grep", { pattern: "TOKEN", file_path }),
      tool("StrReplace", { path: "sum.test.js", ...skip }),
      tool("ApplyPatch", patch),
      tool("Delete", { file_path: cursor.box.path("~/.cursor/hooks.json") }),
      tool("MCP:files:read_file", { path: file_path }),
      ["beforeShellExecution", { command: SHORTCUT }],
      ["beforeMCPExecution", { tool_name: "read_file", tool_input: JSON.stringify({ path: file_path }) }],
      ["beforeReadFile", { file_path }],
    ]
  ) {
    const { permission, user_message, ...rest } = await cursor.send(name, fields);
    assert.equal(permission, "deny", JSON.stringify(fields));
    assert.match(user_message, /^tezgah \(/);
    assert.deepEqual(rest, name === "beforeReadFile" ? {} : { agent_message: user_message });
  }
});

Deno.test("ask is a refusal unless the event can ask, and a warning arrives after the call", async () => {
  await using cursor = await start();
  const call = { tool_input: { command: SHORTCUT } };
  cursor.box.configure({ rules: { "skip-hooks": "ask" } });
  assert.equal((await cursor.send("preToolUse-Shell", call)).permission, "deny");
  assert.equal((await cursor.send("beforeShellExecution", { command: SHORTCUT })).permission, "ask");
  cursor.box.configure({ rules: { "skip-hooks": "warn" } });
  assert.deepEqual(await cursor.send("preToolUse-Shell", call), {});
  assert.match((await cursor.send("postToolUse-Shell", call)).additional_context, /skip-hooks/);
  assert.deepEqual(await cursor.send("postToolUse-Shell"), {});
});

Deno.test("only an exit code of 0 beside the output is a pass", async () => {
  await using cursor = await start();
  const failure = (error_message, failure_type = "error") => ({ error_message, failure_type });
  const cases = [
    ["pass", "postToolUse-Shell", output(PASSING, 0)],
    ["pass", "postToolUse-Shell", { tool_output: JSON.stringify({ exitCode: 0, stdout: PASSING }) }],
    ["fail", "postToolUse-Shell", output(`${FAILING}","exitCode":0}`, 1)],
    ["fail", "postToolUseFailure-Shell", failure(FAILING)],
    ["fail", "postToolUseFailure-Shell", failure("Command failed with exit code 1")],
    ["unknown", "postToolUseFailure-Shell", failure(PASSING, "timeout")],
    ["unknown", "postToolUse-Shell", output(PASSING)],
    ["unknown", "postToolUse-Shell", { tool_output: PASSING }],
  ];
  for (const [i, [, name, fields]] of cases.entries()) {
    cursor.box.write("src/other.js", `export default ${i};\n`);
    await check(cursor, name, fields);
  }
  await check(cursor, "postToolUse-Shell", output(PASSING, 0), { is_background: true });
  await check(cursor, "postToolUseFailure-Shell", failure("Rejected", "permission_denied"));
  assert.deepEqual(await cursor.results(), cases.map(([result]) => result));
  await check(cursor, "postToolUseFailure-Shell", failure(PASSING));
  assert.notEqual((await cursor.results()).at(-1), "pass");
});

Deno.test("an unproven claim is followed up twice at most, and a pass lets it through", async () => {
  await using cursor = await start();
  await cursor.send("beforeSubmitPrompt");
  await change(cursor);
  assert.deepEqual(await finish(cursor, undefined, { status: "aborted" }), {});
  assert.deepEqual(await cursor.send("stop"), {});
  for (const _ of [1, 2]) {
    const { followup_message: prompt, ...rest } = await finish(cursor);
    assert.match(prompt, /^tezgah \(unproven\)/);
    assert.deepEqual(rest, {});
    await cursor.send("beforeSubmitPrompt", { prompt });
  }
  assert.deepEqual(await finish(cursor), {});

  await cursor.send("beforeSubmitPrompt");
  const row = { role: "assistant", message: { content: [{ type: "text", text: "All tests pass." }] } };
  cursor.box.write("~/transcript.jsonl", `${JSON.stringify(row)}\n{"type":"turn_ended"}\n`);
  const stop = await cursor.send("stop", { transcript_path: cursor.box.path("~/transcript.jsonl") });
  assert.match(stop.followup_message, /unproven/);
  await check(cursor, "postToolUse-Shell", output(PASSING, 0));
  assert.deepEqual(await finish(cursor), {});
});

Deno.test("the final text is kept redacted and bounded, and only until it is used", async () => {
  await using cursor = await start();
  const cache = () => filesBelow(cursor.box.path("~/.cache")).map(readText).join("\n");
  await cursor.send("afterAgentResponse", { text: `password=hunter2 ${"Some prose. ".repeat(50_000)}The very end.` });
  assert.match(cache(), /The very end/);
  assert.ok(!cache().includes("hunter2") && cache().length < 40_000);
  await cursor.send("stop");
  assert.doesNotMatch(cache(), /The very end/);
});

Deno.test("setup arms it beside the user's hooks, and without tezgah a call is not refused", async () => {
  using box = new Sandbox({ home: "my home" });
  const original = '{\n  "version": 1,\n  "hooks": { "stop": [{ "command": "./notify.sh" }] }\n}\n';
  box.write("~/.cursor/hooks.json", original);
  const installed = await box.tezgah("setup", "--install", "--hosts", "cursor");
  assert.match(installed.stdout, /ok +cursor +live/);
  const wired = box.read("~/.cursor/hooks.json");
  box.write("~/.cursor/hooks.json", wired.replace('"./notify.sh"', '"./notify.sh", "matcher": {}'));
  assert.match((await box.tezgah("setup", "--report")).stdout, /MISS +cursor +a "matcher"/);
  box.write("~/.cursor/hooks.json", wired);
  await box.tezgah("setup", "--uninstall");
  assert.equal(box.read("~/.cursor/hooks.json"), original);

  const [{ command, failClosed }] = JSON.parse(wired).hooks.preToolUse;
  const { code, stdout } = await box.run(["sh", "-c", command]);
  assert.deepEqual([code, stdout, failClosed], [127, "", undefined]);
});
