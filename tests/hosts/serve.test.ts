import assert from "assert";
import { Agent } from "../support/agent.ts";
import { TEZGAH } from "../support/built.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("--serve answers each line with one line, in order, whatever is in it", async () => {
  using box = await Sandbox.withRepository();
  const gate = (command) => new Agent(box).payload("PreToolUse", { tool_name: "Bash", tool_input: { command } });
  const lines = [
    gate("ls"),
    "{broken",
    "",
    gate(`echo ${"ü".repeat(100_000)}; git push -f`),
    gate("x".repeat(33 * 2 ** 20)),
    `${gate("ls")}\r`,
    gate("rm -rf ~"),
  ];
  const { code, stdout } = await box.run([TEZGAH, "hook", "claude", "--serve"], { input: lines.join("\n") });
  assert.equal(code, 0);
  assert.deepEqual(stdout.trimEnd().split("\n").map((line) => line.match(/tezgah \((.*?)\)/)?.[1] ?? line), [
    "{}",
    "{}",
    "{}",
    "force-push",
    "limits",
    "{}",
    "destroy",
  ]);
});
