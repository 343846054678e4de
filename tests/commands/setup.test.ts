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
  using box = await Sandbox.withRepository({ ".claude/settings.json": '{ "disableAllHooks": true }' });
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
