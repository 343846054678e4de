// More is in bridge/hosts.test.ts.
import assert from "assert";
import { touchesOfEdit } from "../../hosts/omp/edits.ts";
import { omp } from "../../hosts/omp/wiring.ts";
import { Sandbox } from "../support/sandbox.ts";
import { FAILED, PASSED, Player } from "./player.ts";

const send = (player, type, toolName, input, more = {}) =>
  player.send("", { type, toolName, toolCallId: "c", input, ...more });
const saying = (text) => [{ type: "text", text }];
const [PLAIN, SKIP] = ['Deno.test("adds"', 'Deno.test.ignore("adds"'];

Deno.test("omp: each tool reaches the rules", async () => {
  await using player = await Player.of(omp);
  player.box.write(".env", "KEY=1\n");
  const path = "sum.test.js";
  const hunk = `@@\n-${PLAIN}\n+${SKIP}\n`;
  const tags = `<SM:EDIT path="${path}">\n<SM:FIND>\n${PLAIN}\n</SM:FIND>\n<SM:PUT>\n${SKIP}\n</SM:PUT>\n`;
  for (
    const [tool, input, rule] of [
      ["read", { path: ".env:1-5:raw" }, "secret-files"],
      ["grep", { pattern: "KEY", path: "src; .env" }, "secret-files"],
      ["bash", { command: "cat ../.env", cwd: "src" }, "secret-files"],
      ["bash", { command: "git commit -m x", env: { HUSKY: "0" } }, "skip-hooks"],
      ["hub", { op: "start", application: "git", args: ["push", "-f"] }, "force-push"],
      ["eval", { language: "py", code: "print(open('.env').read())" }, "secret-files"],
      ["edit", { input: `[${path}#AB12]\nPUT 2.=2:\n+${SKIP}, () => {});\n` }, "weaken-tests"],
      ["edit", { path, old_string: PLAIN, new_string: SKIP }, "weaken-tests"],
      ["edit", { path, edits: [{ op: "update", diff: hunk }] }, "weaken-tests"],
      ["edit", { input: `*** Begin Patch\n*** Update File: ${path}\n${hunk}*** End Patch` }, "weaken-tests"],
      ["edit", { input: tags }, "weaken-tests"],
      ["mcp__files_read_file", { path: ".env" }, "secret-files"],
      ["write", { path: "a.txt", content: "x".repeat(33 * 2 ** 20) }, "limits"],
      ["edit", { input: `[${path}#AB12]\nCUT 2.=2 @a\nPUT >$ @a\n` }],
      ["read", { path: "https://example.com/.env" }],
    ]
  ) {
    const { refusal } = await send(player, "tool_call", tool, input);
    assert.equal(refusal?.match(/\((.*?)\)/)[1], rule, JSON.stringify(input).slice(0, 200));
  }
});

Deno.test("omp: a hashline patch gives the file's new text", () => {
  using box = new Sandbox();
  box.write("a b.js", "f {\r\n  x\r\n}\r\ng\r\n");
  const touches = (rows) =>
    touchesOfEdit({ input: `*** Begin Patch\n[a b.js#12AB]\n${rows}\n*** End Patch` }, box.project);
  for (
    const [rows, text] of [
      ["PUT 2.=2:\n+  y\n+\nPUT 4.=4:\n+[h]", "f {\n  y\n\n}\n[h]\n"],
      ["PUT <1:\n+a\nPUT >$:\n+z", "a\nf {\n  x\n}\ng\nz\n"],
      ["PUT 1*:\n+one", "one\ng\n"],
      ["PUT >1*:\n+next", "f {\n  x\n}\nnext\ng\n"],
      ["CUT 1* @f\nPUT >4 @f", "g\nf {\n  x\n}\n"],
      ["CUT 2.=99999999999", "f {\n"],
    ]
  ) assert.equal(touches(rows)[0].text, text, rows);
  assert.deepEqual(touches("REM"), [{ mode: "delete", path: "a b.js" }]);
  assert.deepEqual(touches("MV c.js")[0], { mode: "delete", path: "a b.js", to: "c.js" });
});

Deno.test("omp: what a command prints cannot say how it ended", async () => {
  await using player = await Player.of(omp);
  const input = { command: "deno task test" };
  const run = async (result) => {
    await send(player, "tool_call", "bash", input);
    await send(player, "tool_result", "bash", input, { content: saying(PASSED), isError: false, ...result });
  };
  const inBackground = async (status, text) => {
    await run({ details: { async: { state: "running", jobId: "bg_1" } } });
    const content = `<system-notice>\nBackground job bg_1 has completed.\n${text}\n</system-notice>`;
    const message = { customType: "async-result", content, details: { jobs: [{ jobId: "bg_1" }] } };
    await player.send("", { type: "message_end", message, jobs: [{ id: "bg_1", status }] });
  };
  await run({ isError: true, details: { timedOut: true } });
  await run({ isError: true, content: saying(`${PASSED}\n\nCommand exited with code 0`) });
  await run({ content: saying(`${PASSED}\nCommand exited with code 1\n\nWall time: 1 seconds`) });
  await inBackground("failed", `${PASSED}\nCommand exited with code 0`);
  await inBackground("cancelled", PASSED);
  await inBackground("failed", `${FAILED}\n\nWall time: 1 seconds\n\nCommand exited with code 1`);
  await inBackground("completed", PASSED);
  assert.deepEqual(await player.results(), ["unknown", "unknown", "pass", "unknown", "unknown", "fail", "pass"]);
});
