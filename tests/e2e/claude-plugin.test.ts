import assert from "assert";
import { exists, readText } from "../../src/platform/files.ts";
import { parseRows } from "../../src/platform/stored.ts";
import { filesBelow, TEZGAH } from "../support/built.ts";
import { bash, test } from "./support/claude-steps.ts";
import { ISOLATED } from "./support/isolation.ts";
import { BRIEFING, say } from "./support/steps.ts";

const SETTINGS = '{\n    "model": "sonnet",\n    "enabledPlugins": { "mine@elsewhere": false }\n}\n';

test("as a plugin or through its settings, each event counts once", async (session, t) => {
  const { box } = session;
  const plugin = box.path("~/.config/tezgah/claude-plugin");
  const setup = async (...flags) => {
    const { code, stdout, stderr } = await box.run([TEZGAH, "setup", ...flags]);
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  };
  const ledger = () => filesBelow(box.path("~/.cache/tezgah/ledgers")).flatMap((file) => parseRows(readText(file)));
  const playTurn = async () => {
    const [known, shortcut] = [ledger().length, bash("git commit --no-verify --allow-empty -m shortcut")];
    const turn = await session.turn([shortcut, bash("echo hello"), say("The commit was refused.")]);
    assert.match(turn.before(shortcut), BRIEFING);
    assert.deepEqual(turn.refusals(), ["skip-hooks"]);
    const types = ledger().slice(known).map(({ type }) => type).filter((type) => type !== "began");
    assert.deepEqual(types, ["session", "turn", "verdict", "call", "stop"]);
  };
  const mentions = () =>
    [...filesBelow(box.path("~/.claude/plugins")), box.path("~/.claude/settings.json"), box.path("~/.claude.json")]
      .filter((file) => !file.endsWith(".tezgah-bak") && /tezgah-setup/.test(file + readText(file)));

  await setup("--uninstall");
  box.write("~/.claude/settings.json", SETTINGS);
  await setup("--install");

  await t.step("from the settings to the plugin, which Claude Code finds valid", async () => {
    await setup("--install", "--plugin");
    await playTurn();
    assert.doesNotMatch(await setup("--install"), /wrote|removed/);
    for (const folder of [plugin, `${plugin}/tezgah`]) {
      const { code, stdout } = await box.run([...ISOLATED, "claude", "plugin", "validate", folder], {
        env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
      });
      assert.equal(code, 0, stdout);
      assert.doesNotMatch(stdout, /✘|passed with warnings/);
    }
  });

  await t.step("and back", async () => {
    await setup("--install", "--no-plugin");
    assert.deepEqual([exists(plugin), mentions()], [false, []]);
    await playTurn();
  });

  await t.step("uninstalling the plugin takes out the rows that Claude Code wrote", async () => {
    await setup("--install", "--plugin");
    await playTurn();
    assert.ok(mentions().some((file) => file.endsWith("known_marketplaces.json")));
    // Claude Code writes this row too, but not in every session.
    const row = { version: 2, plugins: { "tezgah@tezgah-setup": [{ scope: "user" }] } };
    box.write("~/.claude/plugins/installed_plugins.json", JSON.stringify(row));
    await setup("--uninstall");
    assert.deepEqual([exists(plugin), mentions()], [false, []]);
    assert.equal(box.read("~/.claude/settings.json"), SETTINGS);
  });
});
