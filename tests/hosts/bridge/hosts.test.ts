// What opencode and omp have in common.
import assert from "assert";
import { join } from "pathe";
import { omp } from "../../../hosts/omp/wiring.ts";
import { opencode } from "../../../hosts/opencode/wiring.ts";
import { ROOT } from "../../../packaging/bundle.ts";
import { findProgram } from "../../../src/platform/self.ts";
import { TEZGAH } from "../../support/built.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { FAILED, PASSED, Player } from "../player.ts";

const ROWS = [{
  host: opencode,
  file: "~/.config/opencode/plugins/tezgah.js",
  moved: { XDG_CONFIG_HOME: "opencode/plugins/tezgah.js", OPENCODE_CONFIG_DIR: "plugins/tezgah.js" },
  program: `const client = { session: { get: async () => ({}) } };
    const handlers = await bridge.Tezgah({ client, directory: process.cwd() });
    await handlers["tool.execute.before"]({ tool: "bash", sessionID: "s", callID: "c" }, { args: { command } })
      .catch((error) => console.log(error.message));`,
}, {
  host: omp,
  file: "~/.omp/agent/extensions/tezgah.js",
  moved: { PI_CODING_AGENT_DIR: "extensions/tezgah.js" },
  program: `const handlers = {};
    bridge.default({ on: (name, handler) => handlers[name] = handler });
    const context = { cwd: process.cwd(), sessionManager: { getSessionId: () => "s", getSessionFile() {} } };
    const answer = await handlers.tool_call({ type: "tool_call", toolName: "bash", toolCallId: "c", input: { command } }, context);
    if (answer?.block) console.log(answer.reason);`,
}];

const RUNTIMES = [
  [Deno.execPath(), "run", "-A"],
  ...["node", "bun"].flatMap((name) => findProgram(name) ?? []).map((path) => [path]),
];

for (const { host, file, moved, program } of ROWS) {
  Deno.test(`${host.id}: the gate, receipts, and the Stop rule with its cap`, async () => {
    await using player = await Player.of(host, { rules: { "force-push": "ask", "skip-hooks": "warn" } });
    const before = (command) => player.step({ type: "before-tool", command });
    const run = async (command, exit, output) => {
      assert.deepEqual(await before(command), {});
      return player.step({ type: "after-tool", command, exit, output });
    };
    const stop = () => player.step({ type: "stop", message: "Done. All tests pass." });
    await player.step({ type: "prompt" });
    assert.deepEqual(Object.keys(await before("git push --force")), ["refusal"]);
    assert.match((await run("git commit --no-verify", 1, "")).context, /^tezgah \(skip-hooks\)/);
    await player.change();
    assert.match((await stop()).refusal, /^tezgah \(unproven\)/);
    await run("deno task test", 1, FAILED);
    assert.match((await stop()).refusal, /^tezgah \(failed\)/);
    assert.deepEqual(Object.keys(await stop()), ["notice"]);
    await player.step({ type: "prompt" });
    await player.change();
    await run("deno task test", 0, PASSED);
    assert.match((await stop()).notice, /passed/);
    assert.deepEqual(await player.results(), ["fail", "pass"]);
  });

  Deno.test(`${host.id}: every recorded payload is understood`, async () => {
    using box = await Sandbox.withRepository();
    const folder = join(ROOT, "tests/fixtures/payloads", host.id);
    for (const { name } of Deno.readDirSync(folder)) {
      const event = name.replace(/(-.*)?\.json$/, "");
      const ran = await box.run([TEZGAH, "hook", host.id, event], { input: Deno.readTextFileSync(join(folder, name)) });
      assert.match(ran.stdout + ran.stderr, /session_start|system\.transform/.test(event) ? /^{"context"/ : /^$/, name);
    }
    const status = await box.tezgah("status");
    assert.equal(status.code, 0, status.stdout);
  });

  Deno.test(`${host.id}: the installed bridge`, async (t) => {
    using box = await Sandbox.withRepository(undefined, { home: `it's "my" $HOME évi` });
    const setup = (flags, env?) => box.run([TEZGAH, "setup", ...flags.split(" "), "--hosts", host.id], { env });
    assert.match((await setup("--install")).stdout, /ok .*live: /);
    const installed = box.read(file);
    box.write("~/bridge.mjs", installed);
    box.write("~/host.mjs", `import * as bridge from "./bridge.mjs";\nconst command = "git push -f";\n${program}`);
    const outputs = async () => {
      const ran = await Promise.all(RUNTIMES.map((words) => box.run([...words, box.path("~/host.mjs")])));
      return new Set(ran.map(({ code, stdout, stderr }) => `${code} ${stdout.split(":")[0]}${stderr}`));
    };

    await t.step("refuses on each runtime, and lets its host exit", async () => {
      assert.deepEqual(await outputs(), new Set(["0 tezgah (force-push)"]));
    });

    await t.step("is out of an agent's reach", async () => {
      for (const command of ["rm", "echo >", "sed -i s/throw//"]) {
        assert.match((await box.tezgah("explain", `${command} ${file}`)).stdout, /switch off the hooks/, command);
      }
    });

    await t.step("is a MISS once it is edited or broken", async () => {
      for (const text of [`${installed}// mine\n`, installed.slice(0, 900)]) {
        box.write(file, text);
        assert.match((await setup("--report --live")).stdout, /MISS .*live: .*was edited/);
      }
    });

    await t.step("goes where the environment says", async () => {
      for (const [name, path] of Object.entries(moved)) {
        assert.match((await setup("--install", { [name]: box.path(`~/${name}`) })).stdout, /ok .*live: /);
        assert.equal(box.read(`~/${name}/${path}`), installed);
      }
    });

    await t.step("lets calls through when tezgah is gone", async () => {
      Deno.removeSync(box.path("~/.local/share/tezgah"), { recursive: true });
      assert.deepEqual(await outputs(), new Set(["0 "]));
    });
  });
}
