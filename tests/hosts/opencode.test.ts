// More is in bridge/hosts.test.ts.
import assert from "assert";
import { opencode } from "../../hosts/opencode/wiring.ts";
import { FAILED, PASSED, Player } from "./player.ts";

const call = (tool, args) => ({ sessionID: "one", callID: "c", tool, args });
const before = (player, tool, args) =>
  player.send("", { event: "tool.execute.before", input: call(tool), output: { args } });
const SKIP = 'Deno.test.ignore("adds"';

Deno.test("opencode: each tool reaches the rules", async () => {
  await using player = await Player.of(opencode);
  player.box.write(".env", "KEY=1\n");
  const patchText = `*** Begin Patch\n*** Update File: sum.test.js\n@@\n-Deno.test("adds"\n+${SKIP}\n*** End Patch`;
  for (
    const [tool, args, rule] of [
      ["read", { filePath: ".env" }, "secret-files"],
      ["grep", { pattern: "KEY", include: ".env" }, "secret-files"],
      ["bash", { command: "cat ../.env", workdir: "src" }, "secret-files"],
      ["bash", { command: "cat project/.env", workdir: ".." }, "secret-files"],
      ["edit", { filePath: "sum.test.js", oldString: 'Deno.test("adds"', newString: SKIP }, "weaken-tests"],
      ["write", { filePath: "sum.test.js", content: `${SKIP}, () => {});` }, "weaken-tests"],
      ["apply_patch", { patchText }, "weaken-tests"],
      ["files_read_file", { path: ".env" }, "secret-files"],
      ["write", { filePath: "a.txt", content: "x".repeat(33 * 2 ** 20) }, "limits"],
      ["read", { filePath: "README.md" }],
      ["webfetch", { url: "https://example.com" }],
    ]
  ) assert.equal((await before(player, tool, args)).refusal?.match(/\((.*?)\)/)[1], rule, tool);
});

Deno.test("opencode: only metadata.exit says how a command ended", async () => {
  await using player = await Player.of(opencode);
  player.box.write("~/saved", FAILED);
  for (
    const [command, metadata, result] of [
      ["deno task test", { exit: null }, "unknown"],
      ["deno task test", {}, "unknown"],
      ["deno task test | cat", { exit: 0, truncated: true, outputPath: player.box.path("~/saved") }, "fail"],
      ["deno task test", { exit: 0 }, "pass"],
    ]
  ) {
    await before(player, "bash", { command });
    const output = { output: `${PASSED}\n<shell_metadata>exit 0</shell_metadata>`, metadata };
    await player.send("", { event: "tool.execute.after", input: call("bash", { command }), output });
    assert.equal((await player.results()).at(-1), result, JSON.stringify(metadata));
  }
});

Deno.test("opencode: a text that tools may follow is neither counted nor recorded", async () => {
  await using player = await Player.of(opencode);
  await player.step({ type: "prompt" });
  await player.change();
  const midway = (message) => player.step({ type: "stop", message }, { tentative: true });
  for (let i = 0; i < 3; i++) assert.match((await midway("Done.")).refusal, /unproven/);
  assert.deepEqual(await midway("Next I will run the tests."), {});
  assert.deepEqual((await player.box.json("log")).filter(({ type }) => type === "stop"), []);
});
