import assert from "assert";
import { dirname } from "pathe";
import { listFolder, stat } from "../../src/platform/files.ts";
import { filesBelow } from "../support/built.ts";
import { Sandbox } from "../support/sandbox.ts";

const TREE = "~/.local/share/tezgah/1.0.0";
const NOTE = "(managed by tezgah-setup; do not edit)";
const BLOCK = `<!-- tezgah:start --> ${NOTE}\nThe contract.\n<!-- tezgah:end -->\n`;
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const run = (command) => ({ type: "command", command });
const mine = run("./notify.sh ~/src/tezgah");

/** Each file as the predecessors left it, and as it must be afterwards. */
function editedFiles(box) {
  const script = (name) => run(`python3 "${box.path(`~/.config/tezgah/bin/${name}`)}"`);
  const server = { command: "python3", args: [box.path(`${TREE}/bin/tezgah-mcp`)] };
  const servers = [json({ mcpServers: { tezgah: server, mine } }), json({ mcpServers: { mine } })];
  const bridge = box.path("~/.omp/agent/hooks/pre/tezgah-hook.ts");
  return {
    "~/.claude/settings.json": [
      json({
        hooks: { Stop: [{ hooks: [run("~/.claude/hooks/cbm-session-reminder"), mine] }] },
        statusLine: run('python3 "$HOME/.claude/statusline.py"'),
        enabledPlugins: { "tezgah@tezgah-local": true, "mine@shop": true },
        extraKnownMarketplaces: { "tezgah-local": {} },
      }),
      json({ hooks: { Stop: [{ hooks: [mine] }] }, enabledPlugins: { "mine@shop": true } }),
    ],
    "~/.claude/plugins/installed_plugins.json": [
      json({ version: 2, plugins: { "tezgah@tezgah-local": [] } }),
      json({ version: 2, plugins: {} }),
    ],
    "~/.claude/plugins/known_marketplaces.json": [json({ "tezgah-local": {}, shop: {} }), json({ shop: {} })],
    "~/.claude/CLAUDE.md": [`\uFEFFMine.\r\n${BLOCK}More.\r\n`, "\uFEFFMine.\r\nMore.\r\n"],
    "~/.codex/hooks.json": [
      json({
        hooks: {
          Stop: [{ hooks: [script("tezgah-codex-hook")] }, { hooks: [mine] }],
          SessionStart: [{ hooks: [run("sh ~/.codex/projects-harness/start.sh")] }],
        },
      }),
      json({ hooks: { Stop: [{ hooks: [mine] }] } }),
    ],
    "~/.codex/config.toml": [
      'model = "a"\n[mcp_servers.tezgah]\ncommand = "python3"\nargs = ["/t/bin/tezgah-mcp"]\n\n# Mine\n[tui]\nx = 1\n',
      'model = "a"\n# Mine\n[tui]\nx = 1\n',
    ],
    "~/.cursor/hooks.json": [
      `// Mine\n${json({ version: 1, hooks: { stop: [script("tezgah-cursor-hook")] } })}`,
      `// Mine\n${json({ version: 1 })}`,
    ],
    "~/.cursor/mcp.json": servers,
    "~/.cursor/cli-config.json": [json({ version: 1, statusLine: script("tezgah-statusline") }), json({ version: 1 })],
    "~/.config/opencode/opencode.json": [
      json({
        instructions: ["mine.md", box.path("~/.config/tezgah/opencode-skills.md")],
        permission: { skill: "deny", bash: "ask", external_directory: { [box.path(`${TREE}/skills/**`)]: "allow" } },
        mcp: { tezgah: { command: [server.command, ...server.args] } },
      }),
      json({ instructions: ["mine.md"], permission: { bash: "ask" } }),
    ],
    "~/.dsh/cordis.patch.yml": [`# Mine\n# tezgah:start ${NOTE}\n- id: tezgah-hooks\n# tezgah:end\n`, "# Mine\n[]\n"],
    "~/.omp/agent/mcp.json": servers,
    "~/.omp/agent/config.yml": [`extensions:\n  - ${bridge}\ntheme: a # mine\n`, "extensions: []\ntheme: a # mine\n"],
    "~/Projects/AGENTS.md": [
      "Mine.\n<!-- codex-projects-harness:start -->\nRead POLICY.md\n<!-- codex-projects-harness:end -->\n",
      "Mine.\n",
    ],
  };
}

const OLD_FILES = {
  "~/.claude/plugins/cache/tezgah-local/tezgah/1.0.0/hooks/hooks.json": "{}",
  "~/.claude/hooks/cbm-session-reminder": "echo",
  "~/.codex/projects-harness/POLICY.md": "Policy",
  "~/.codex/bin/codex-harness-status": "exec ~/.codex/projects-harness/status",
  "~/.config/tezgah/opencode-skills.md": "Skills",
  "~/.omp/agent/hooks/pre/tezgah-hook.ts": 'const HOOK = "/t/hosts/omp/hook.py";',
  "~/.omp/agent/agents/tezgah-reviewer.md": "Review",
};
const OLD_LINKS = {
  "~/.config/tezgah/bin/tezgah-cursor-hook": `${TREE}/hosts/cursor/hook.py`,
  "~/.claude/statusline.py": `${TREE}/statusline.py`,
  "~/.cursor/skills/ponytail": `${TREE}/skills/ponytail`,
  "~/.dsh/skills/research": "~/.local/share/tezgah/0.9.0/skills/research",
  "~/.config/opencode/plugin/tezgah.js": `${TREE}/hosts/opencode/plugins/tezgah.js`,
};
const USERS_OWN = ["~/.cursor/skills/research/SKILL.md", "~/.config/tezgah/bin/consult", "~/.codex/bin/consult"];

function link(box, name, target) {
  Deno.mkdirSync(dirname(box.path(name)), { recursive: true });
  Deno.symlinkSync(box.path(target), box.path(name));
}

function livedIn() {
  const box = new Sandbox({ home: "my hôme" });
  for (const [name, [text]] of Object.entries(editedFiles(box))) box.write(name, text);
  for (const [name, text] of Object.entries(OLD_FILES)) box.write(name, text);
  for (const name of [...USERS_OWN, `${TREE}/hooks/tezgah_paths.py`]) box.write(name, "mine");
  for (const [name, target] of Object.entries(OLD_LINKS)) {
    if (target.startsWith(TREE)) box.write(target, "old");
    link(box, name, target);
  }
  link(box, "~/.codex/skills/research", "~/.cursor/skills/research");
  return box;
}

const everything = (box) =>
  filesBelow(box.home).filter((file) => !file.includes("/.cache/")).map((file) => [file, stat(file)?.size]);
const changes = async (box, ...flags) =>
  (await box.json("setup", "--adopt", ...flags)).outcomes.filter(({ state }) => state !== "note" && state !== "ok");

Deno.test("adopt moves the predecessors aside, keeps all of it, and then finds nothing", async () => {
  using box = livedIn();
  const before = everything(box);
  const planned = await changes(box, "--dry-run");
  assert.deepEqual(everything(box), before);
  assert.deepEqual(await changes(box), planned.map((outcome) => ({ ...outcome, state: "removed" })));

  const [{ name: stamp }] = listFolder(box.path("~/.config/tezgah/adopted"));
  const kept = (name) => name.replace("~", `~/.config/tezgah/adopted/${stamp}`);
  for (const [name, texts] of Object.entries(editedFiles(box))) {
    assert.deepEqual([box.read(kept(name)), box.read(name)], texts);
  }
  for (const name of Object.keys({ ...OLD_FILES, ...OLD_LINKS })) {
    assert.ok(!stat(box.path(name), "keep") && stat(box.path(kept(name)), "keep"), name);
  }
  for (const name of [...USERS_OWN, "~/.codex/skills/research/SKILL.md"]) assert.equal(box.read(name), "mine");
  assert.deepEqual(await changes(box), []);
});

Deno.test("this tezgah's wiring and the user's status line are no predecessors", async () => {
  using box = new Sandbox();
  box.write("~/.claude/statusline.py", "print('mine')");
  box.write("~/.claude/settings.json", json({ statusLine: run("python3 ~/.claude/statusline.py") }));
  const { code, stdout } = await box.tezgah(
    "setup",
    "--install",
    "--plugin",
    "--hosts",
    "claude,cursor,dsh,opencode,omp",
  );
  assert.equal(code, 0, stdout);
  assert.deepEqual(await changes(box), []);
});

Deno.test("a file that does not parse is named, and the scripts that it calls stay", async () => {
  using box = livedIn();
  const broken = box.read("~/.cursor/hooks.json").slice(0, -3);
  box.write("~/.cursor/hooks.json", broken);
  const { code, stdout } = await box.tezgah("setup", "--adopt");
  assert.equal(code, 1);
  assert.match(stdout, /MISS +cursor +~\/\.cursor\/hooks\.json:\d+/);
  assert.equal(box.read("~/.cursor/hooks.json"), broken);
  assert.equal(box.read("~/.config/tezgah/bin/tezgah-cursor-hook"), "old");
});
