import assert from "assert";
import { HOSTS } from "../../hosts/hosts.ts";
import { parseConfig } from "../../hosts/codex/config.ts";
import { parseJsonc } from "../../src/platform/jsonc.ts";
import { TEZGAH } from "../support/built.ts";
import { killAfter, Sandbox } from "../support/sandbox.ts";

const MINE = { type: "command", command: "~/bin/notify.sh" };

const LIVED_IN = {
  "~/.claude/settings.json": `\uFEFF{\r\n\t// mine\r\n\t"hooks": { "Stop": [{ "hooks": [${
    JSON.stringify(MINE)
  }] }] },\r\n\t"model": "opus"\r\n}`,
  "~/.claude/CLAUDE.md": "Be brief.",
  "~/.codex/hooks.json": JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: [MINE] }] } }, null, 4),
  "~/.codex/config.toml": '# mine\nmodel = "o4"\n\n[projects."/work/é"]\ntrust_level = "trusted"   # aligned\n',
  "~/.cursor/hooks.json": '{"version":1,"hooks":{"stop":[{"command":"./mine.sh"}]}}\n',
  "~/.config/opencode/opencode.jsonc": '{\n  /* theme */ "theme": "dark",\n}\n',
  "~/.config/opencode/plugins/mine.js": "export const Mine = async () => ({});\n",
  "~/.dsh/cordis.patch.yml": "# mine\r\n- insert:\r\n    - id: mine\r\n      name: my-plugin",
  "~/.omp/agent/config.yml": "theme: dark\n",
  "~/.gemini/settings.json": '{\n  "ui": { "theme": "Dracula" }, // mine\n  "hooks": {\n    "BeforeTool": []\n  }\n}\n',
  "~/.copilot/hooks/mine.json": '{ "version": 1, "hooks": {} }\n',
};

function livedIn() {
  const box = new Sandbox({ home: "zoë's home" });
  for (const [name, text] of Object.entries(LIVED_IN)) box.write(name, text, 0o644);
  return box;
}

const listing = (box) => box.sh(`cd; find . -printf '%p %y %m\\n' | sort; find . -type f -exec cksum {} + | sort`);
const writes = (box) =>
  box.sh(`find ~ ! -type d ! -path '*/lib/cache/*' ! -path '*/.cache/*' -printf '%p %T@\\n' | sort`);

Deno.test("all eight hosts are armed and live, a second run writes nothing, and uninstall restores each byte", async () => {
  using box = livedIn();
  const before = await listing(box);
  const { stdout } = await box.tezgah("setup", "--install");
  for (const { id } of HOSTS) assert.match(stdout, new RegExp(`ok +${id} +live`));
  assert.match(box.read("~/.codex/hooks.json"), /notify\.sh[^]*hook codex/);

  const installed = await writes(box);
  await box.tezgah("setup", "--refresh");
  assert.equal(await writes(box), installed);

  assert.equal((await box.tezgah("setup", "--uninstall", "--hosts", "gemini")).code, 0);
  assert.equal(box.read("~/.gemini/settings.json"), LIVED_IN["~/.gemini/settings.json"]);
  assert.match(box.read("~/.cursor/hooks.json"), /hook cursor/);
  assert.equal((await box.tezgah("setup", "--uninstall")).code, 0);
  assert.equal(await listing(box), before);
});

Deno.test("an installer that is killed leaves every config valid, and uninstall still restores it", async () => {
  using box = livedIn();
  await box.tezgah("setup", "--install", "--hosts", "cursor");
  // The install record changes just before the first config does, so each kill lands among the writes.
  for (const [round, id] of ["claude", "codex", "opencode", "dsh", "omp", "gemini", "copilot"].entries()) {
    const child = box.spawn([TEZGAH, "setup", "--install", "--hosts", id]);
    using watcher = Deno.watchFs(box.path("~/.config/tezgah"));
    await watcher[Symbol.asyncIterator]().next();
    await Promise.all([child.stdin.close(), killAfter(child, round * 5)]);
    for (const name of Object.keys(LIVED_IN)) {
      if (/\.jsonc?$/.test(name)) assert.ok(Object.keys(parseJsonc(box.read(name), name)).length > 0, name);
      if (name.endsWith(".toml")) assert.equal(parseConfig(box.read(name), name).model, "o4");
    }
    assert.match(box.read("~/.dsh/cordis.patch.yml"), /name: my-plugin/);
  }
  assert.equal((await box.tezgah("setup", "--uninstall")).code, 0);
  for (const [name, text] of Object.entries(LIVED_IN)) assert.equal(box.read(name), text, name);
});
