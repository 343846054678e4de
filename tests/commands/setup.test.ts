import assert from "assert";
import { Sandbox } from "../support/sandbox.ts";

const SETTINGS = "~/.claude/settings.json";
const LIVED_IN = '\uFEFF{\r\n\t// mine\r\n\t"model": "opus",\r\n\t"hooks": { }\r\n}';
const snapshot = (box) =>
  box.sh(`find ~ ! -type d ! -path '*/lib/cache/*' ! -path '*/.cache/*' -printf '%p %T@\\n' | sort`);

Deno.test("install arms a lived-in config once, and uninstall leaves the home as it was", async () => {
  using box = new Sandbox({ home: "josé's home" });
  box.write("~/dotfiles/claude.json", LIVED_IN, 0o640);
  await box.sh("mkdir ~/.claude; ln -s ../dotfiles/claude.json ~/.claude/settings.json");
  const before = await box.sh("find ~ -printf '%p %y %m\\n' | sort");

  assert.equal((await box.tezgah("setup", "--report")).code, 1);
  const first = await box.tezgah("setup", "--install");
  assert.match(first.stdout, /ok +claude +live/);
  assert.match(box.read(SETTINGS), /^\uFEFF\{\r\n\t\/\/ mine\r\n[^]*hook claude/);
  const installed = await snapshot(box);
  assert.equal((await box.run([box.path("~/.local/bin/tezgah"), "setup", "--install"])).code, 0);
  assert.equal((await box.tezgah("setup", "--report", "--live")).code, 0);
  assert.equal(await snapshot(box), installed);

  assert.equal((await box.run([box.path("~/.local/bin/tezgah"), "setup", "--uninstall"])).code, 0);
  assert.equal(box.read(SETTINGS), LIVED_IN);
  assert.equal(await box.sh("find ~ -printf '%p %y %m\\n' | sort"), before);
});

Deno.test("uninstall keeps what the user changed after the install", async () => {
  using box = new Sandbox();
  await box.tezgah("setup", "--install", "--hosts", "claude");
  box.write(SETTINGS, JSON.stringify({ ...JSON.parse(box.read(SETTINGS)), theme: "dark" }));
  await box.tezgah("setup", "--uninstall");
  assert.deepEqual(JSON.parse(box.read(SETTINGS)), { theme: "dark" });
});

Deno.test("a settings file that cannot be edited is named and left alone", async () => {
  using box = new Sandbox();
  for (
    const [text, cause] of [['{\n "a": 1 "b"', /settings\.json:2:9: comma expected/], [
      '{"hooks": []}',
      /expected "hooks" to be an object/,
    ]]
  ) {
    box.write(SETTINGS, text);
    const { code, stdout } = await box.tezgah("setup", "--install");
    assert.deepEqual([code, box.read(SETTINGS)], [1, text]);
    assert.match(stdout, cause);
  }
});

Deno.test("the report notices hooks that are switched off or cannot start", async () => {
  using box = await Sandbox.withRepository({
    ".claude/settings.json": '{ "plansDirectory": "docs/plans", "disableAllHooks": true }',
  });
  box.env.CLAUDE_CONFIG_DIR = box.path("~/elsewhere");
  assert.match((await box.tezgah("setup", "--install", "--hosts", "claude")).stdout, /MISS +claude +"disableAllHooks"/);
  assert.match(box.read("~/elsewhere/settings.json"), /hook claude/);
  await box.sh("rm -r .claude ~/.local/share/tezgah/current/lib/main.js");
  const { code, stdout } = await box.tezgah("setup", "--report", "--live");
  assert.equal(code, 1);
  assert.match(stdout, /MISS +claude +live: the PostToolUse hook ended with status 1/);
});

Deno.test("with no host, install says what it looked for and runs the demo; a dry run writes nothing", async () => {
  using box = new Sandbox();
  await box.tezgah("setup", "--install", "--hosts", "claude", "--dry-run");
  assert.equal(await box.sh("ls -A ~"), "");
  const { code, stdout } = await box.tezgah("setup", "--install");
  assert.equal(code, 0);
  assert.match(stdout, /proven finish[^]*looked for claude on the PATH/);
});

Deno.test("a status line of the user's is kept, and the shims run", async () => {
  using box = new Sandbox();
  box.write(SETTINGS, '{ "statusLine": { "type": "command", "command": "mine" } }');
  box.write("~/.local/bin/tezgah-context", "someone else's");
  const { code, stdout } = await box.tezgah("setup", "--install");
  assert.equal(code, 0);
  assert.match(stdout, /wrote +claude +hooks in /);
  assert.equal(JSON.parse(box.read(SETTINGS)).statusLine.command, "mine");
  assert.match(await box.sh("~/.local/bin/tezgah-status"), /hosts +claude/);
  await box.tezgah("setup", "--uninstall");
  assert.equal(await box.sh("ls ~/.local/bin"), "tezgah-context\n");
});

Deno.test("flags store settings in place, refresh mends wiring, and a switch makes the live report unverified", async () => {
  using box = new Sandbox();
  box.write("~/.config/tezgah/config.json", '{\n  // mine\n  "roots": "/old"\n}\n');
  await box.tezgah("setup", "--install", "--hosts", "claude", "--roots", "~/a:/b", "--reply-lang", "en", "--no-deps");
  assert.match(box.read("~/.config/tezgah/config.json"), /\/\/ mine[^]*home\/a",\s+"\/b"[^]*"reply_lang": "en"/);
  const entries = await box.json("setup", "--hook-entries");
  assert.deepEqual(entries.entries.claude[box.path(SETTINGS)], JSON.parse(box.read(SETTINGS)));
  for (let i = 0; i < 7; i++) {
    box.write(SETTINGS, box.read(SETTINGS).replace('"timeout": 20', `"timeout": ${i}`));
    assert.match((await box.tezgah("setup", "--refresh")).stdout, /wrote +claude/);
  }
  assert.equal(await box.sh(`grep -ho '"timeout": [0-9]$' ~/.claude/*.tezgah-bak | tr -dc 0-9`), "03456");
  box.write("~/.config/tezgah/pretooluse-off", "");
  const { code, stdout } = await box.tezgah("setup", "--report", "--live");
  assert.deepEqual([code, /UNVERIFIED +claude/.test(stdout)], [0, true]);
  for (const args of [["--roots", "/a"], ["--uninstall", "--sync"], ["--wizard"], ["--enable", "nope"]]) {
    assert.equal((await box.tezgah("setup", ...args)).code, 2, args.join(" "));
  }
});

Deno.test("a host's program is installed only when asked for", async () => {
  using box = new Sandbox();
  box.write("../bin/npm", '#!/bin/sh\necho "$@" > ~/npm-ran; exit 7\n', 0o755);
  await box.tezgah("setup", "--install", "--hosts", "claude");
  await box.tezgah("setup", "--deps", "--hosts", "claude", "--host-deps", "--no-deps");
  await box.sh("test ! -e ~/npm-ran");
  const { code, stdout } = await box.tezgah("setup", "--deps", "--hosts", "claude", "--host-deps");
  assert.deepEqual([code, box.read("~/npm-ran")], [1, "install --global @anthropic-ai/claude-code\n"]);
  assert.match(stdout, /failed with exit status 7/);
});

Deno.test({
  name: "on a terminal, setup is the wizard, and writes only after the final yes",
  ignore: Deno.build.os !== "linux",
  async fn() {
    using box = new Sandbox();
    box.write(SETTINGS, "{}");
    for (const last of ["n", "y"]) {
      const child = box.spawn(["script", "-qec", "stty cols 120 rows 50; tezgah setup", "/dev/null"]);
      const writer = child.stdin.getWriter();
      const script = [["Which hosts", "\r"], ["Only below", "\r"], ["Go ahead", last]];
      let screen = "";
      for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
        screen += text;
        if (screen.includes(script[0]?.[0])) await writer.write(new TextEncoder().encode(script.shift()[1]));
      }
      await Promise.allSettled([child.status, writer.close(), child.stderr.cancel()]);
      assert.match(screen, /would write +claude/);
      if (last === "n") assert.equal(await box.sh("find ~ -type f -size +0 | xargs cat"), "{}");
    }
    assert.match(box.read(SETTINGS), /hook claude/);
  },
});
