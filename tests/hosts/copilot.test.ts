import assert from "assert";
import { copilot } from "../../hosts/copilot/wiring.ts";
import { exists } from "../../src/platform/files.ts";
import { FAILED, PASSED, Player } from "./player.ts";

const TEST = { command: "deno task test" };

const exited = (id: string, code: number) => `<shellId: ${id} completed with exit code ${code}>`;
const started = (id: string) => `<command started in background with shellId: ${id}>`;
const ask = (player: Player, toolName: string, toolArgs: unknown) => player.send("preToolUse", { toolName, toolArgs });

async function call(player: Player, toolName: string, toolArgs: object, textResultForLlm: string) {
  await ask(player, toolName, toolArgs);
  const toolResult = { resultType: "success", textResultForLlm };
  return player.send("postToolUse", { toolName, toolArgs, toolResult, timestamp: Date.now() });
}

const said = (content: string, more = {}) => ({ type: "assistant.message", data: { content }, ...more });

/** Like the host, it writes the end of the transcript only after it has started the hook. */
async function stop(player: Player, ...rows: object[]) {
  const [transcriptPath, timestamp] = [player.box.path("~/events.jsonl"), Date.now()];
  const answer = player.send("agentStop", { transcriptPath, timestamp });
  await new Promise((resolve) => setTimeout(resolve, 50));
  const lines = [...rows, { type: "hook.start" }].map((row) => ({ timestamp: new Date(timestamp), ...row }));
  Deno.writeTextFileSync(transcriptPath, lines.map((row) => `${JSON.stringify(row)}\n`).join(""), { append: true });
  return answer;
}

Deno.test("Copilot CLI's recorded payloads are taken as they are", async () => {
  await using player = await Player.of(copilot);
  await player.acceptsRecorded((name) => name.includes("claude-style") ? [] : [name.split(/[-.]/)[0]!]);
});

Deno.test("Copilot CLI's tools are gated, whichever way their arguments come", async () => {
  await using player = await Player.of(copilot);
  player.box.write(".env", "KEY=1\n");
  const [old_str, new_str] = ['Deno.test("adds"', 'Deno.test.ignore("adds"'];
  const refused: [string, unknown][] = [
    ["bash", { command: "git commit --no-verify -m x" }],
    ["bash", JSON.stringify({ command: "git commit --no-verify -m x" })],
    ["powershell", { command: "git commit --no-verify -m x" }],
    ["write_bash", { shellId: "1", input: "git commit --no-verify -m x{enter}" }],
    ["view", { path: ".env" }],
    ["rg", { pattern: "KEY", paths: ["src", ".env"], output_mode: "content" }],
    ["create", { path: ".git/hooks/pre-commit", file_text: "" }],
    ["edit", { path: "sum.test.js", old_str, new_str }],
    ["apply_patch", "*** Begin Patch\n*** Add File: .git/hooks/pre-commit\n+exit 0\n*** End Patch\n"],
  ];
  for (const [tool, input] of refused) {
    const { permissionDecision, permissionDecisionReason, ...rest } = await ask(player, tool, input);
    assert.match(`${permissionDecision} ${permissionDecisionReason}`, /^(deny|ask) tezgah \(/, JSON.stringify(input));
    assert.deepEqual(rest, {});
  }
  assert.deepEqual(await ask(player, "bash", { command: "git status" }), {});
  assert.deepEqual(await ask(player, "grep", { pattern: "KEY", paths: ".env" }), {});
});

Deno.test("only the last line of Copilot CLI's result tells how a command ended", async () => {
  await using player = await Player.of(copilot);
  const cases = [
    ["pass", `${PASSED}\n${exited("0", 0)}`],
    ["fail", `${FAILED}\n${exited("1", 0)}\n${exited("1", 1)}`],
    ["unknown", `${exited("2", 0)}\nSomething else.`],
  ];
  for (const [, text] of cases) await call(player, "bash", TEST, text!);
  await call(player, "bash", TEST, `${exited("3", 0)}\n<command with shellId: 3 is still running after 30 seconds.>`);
  assert.deepEqual(await player.results(), cases.map(([result]) => result));
  await call(player, "read_bash", { shellId: "3" }, `${FAILED}\n${exited("3", 1)}`);
  assert.deepEqual((await player.results()).slice(cases.length), ["fail"]);
});

Deno.test("on Copilot CLI the end of another command, or of an earlier run, proves nothing", async () => {
  await using player = await Player.of(copilot);
  const ended = (shellId: string, more = {}) => (
    { type: "system.notification", data: { kind: { type: "shell_completed", shellId, exitCode: 0 } }, ...more }
  );
  await call(player, "bash", TEST, started("a"));
  await call(player, "bash", { command: "true", shellId: "a" }, exited("a", 0));
  await call(player, "read_bash", { shellId: "a" }, exited("a", 0));
  await call(player, "bash", TEST, started("b"));
  await player.change();
  await call(player, "bash", TEST, started("c"));
  await stop(player, ended("b"), ended("c", { timestamp: new Date(0) }), said("Waiting."));
  assert.deepEqual(await player.results(), []);
  await call(player, "stop_bash", { shellId: "c" }, "<command with id: c stopped>");
  assert.deepEqual(await player.results(), ["unknown"]);
});

Deno.test("Copilot CLI's turn is sent back twice at most, whatever it passes off as a prompt", async () => {
  await using player = await Player.of(copilot);
  await player.step({ type: "prompt" });
  await player.change();
  for (const last of [said("Done."), { type: "session.task_complete", data: { summary: "Done." } }]) {
    const { reason, ...rest } = await stop(player, last, said("I only looked.", { agentId: "child" }));
    assert.deepEqual(rest, { decision: "block" });
    await player.send("userPromptSubmitted", { prompt: reason });
    await player.send("userPromptSubmitted", { prompt: "<system_notification>\nA shell has exited." });
  }
  const { message, ...rest } = await stop(player, said("Done."));
  assert.deepEqual(rest, { type: "progress" });
  assert.match(message, /has no proof/);

  await player.step({ type: "prompt" });
  await player.change();
  assert.equal((await stop(player, { type: "user.message", data: { content: "Done." } })).decision, undefined);
});

Deno.test("a broken config is shown to Copilot CLI's user at the first prompt", async () => {
  await using player = await Player.of(copilot);
  player.box.write("~/.config/tezgah/config.json", "{ oops");
  assert.deepEqual(Object.keys(await player.send("sessionStart", { source: "new" })), ["additionalContext"]);
  assert.match((await player.step({ type: "prompt" })).message, /config\.json/);
});

Deno.test("Copilot CLI has a file of its own under COPILOT_HOME, which fails open and goes at uninstall", async () => {
  await using player = await Player.of(copilot);
  const { box } = player;
  const [env, file] = [{ COPILOT_HOME: box.path("~/other") }, "~/other/hooks/tezgah.json"];
  assert.match(await player.setup("--install", env), /exit 0$/);
  assert.match(await player.setup("--report --live", env), /a shortcut was refused[^]*exit 0$/);
  box.write("~/other/settings.json", '// mine\n{ "disableAllHooks": true }');
  assert.match(await player.setup("--report", env), /disableAllHooks[^]*exit 1$/);
  const { version, hooks } = JSON.parse(box.read(file));
  assert.equal(version, 1);
  await player.failsOpen(hooks.preToolUse[0].bash);
  box.write(file, JSON.stringify({ hooks, version }));
  assert.match(await player.setup("--uninstall", env), /exit 0$/);
  assert.ok(!exists(box.path(file)));
});
