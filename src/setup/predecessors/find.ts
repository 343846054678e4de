// What the Python original wired, and the two harnesses before it: projects-harness and the cbm-* hooks.
import { dirname, join } from "pathe";
import { isSeq, parseDocument } from "yaml";
import { expandHome, userConfigFile } from "../../platform/config.ts";
import { exists } from "../../platform/files.ts";
import { ParseFailure, parseJsonc } from "../../platform/jsonc.ts";
import { configFolder, homeFolder } from "../../platform/paths.ts";
import type { Host } from "../host.ts";
import { copiesList, isOldLink, isOwnFile, oldLinksIn, pathsIn, textAt } from "./files.ts";
import {
  blockEntries,
  type Entries,
  hookEntries,
  inYamlList,
  jsonEntries,
  jsonRows,
  OWN_MARKETPLACE,
  tomlTable,
} from "./traces.ts";

/** Either a whole file, folder or link, or entries in a file of the user's. */
export type Trace = string | Entries;

const OLD_HOOK = new RegExp(
  String.raw`tezgah-(codex|cursor)-hook|tezgah\S{0,100}/hosts/\w+/hook\.py|hooks/cbm-|Code discovery: prefer|` +
    String.raw`hooks/projects-(auto-init|pretooluse|posttooluse|stop)\.py|codex[^/\s]{0,40}/projects-harness\b`,
);
/** This tezgah's blocks have the same markers, without the note. */
const OLD_BLOCK = /tezgah:start.{0,10}\(managed by tezgah-setup/;
const OLD_MARKETPLACE = "tezgah-local";

const isOldPlugin = (key: string): boolean => key.startsWith("tezgah@") && key !== `tezgah@${OWN_MARKETPLACE}`;
const isOldServer = (text: string): boolean => /\bpy(thon[\d.]*)?\b/.test(text) && /bin[\\/]+tezgah-mcp/.test(text);
const oldBlock = (file: string): Entries => blockEntries(file, OLD_BLOCK, "tezgah:end");

function oldHooks(file: string): Entries {
  return hookEntries(
    file,
    (command) => OLD_HOOK.test(command) || command.includes(`${dirname(file)}/projects-harness`),
  );
}

function oldServer(file: string, table = "mcpServers"): Entries {
  return jsonEntries(file, "MCP server", [table], (key, json) => key === "tezgah" && isOldServer(json));
}

function claude(folder: string): Trace[] {
  const [settings, plugins] = [join(folder, "settings.json"), join(folder, "plugins")];
  const script = join(folder, "statusline.py");
  const isOldLine = (key: string, json: string): boolean =>
    key === "statusLine" && json.includes(".claude/statusline.py") && isOldLink(script);
  const markets = pathsIn(join(plugins, "cache")).filter((path) => !path.endsWith(`/${OWN_MARKETPLACE}`));
  return [
    oldHooks(settings),
    jsonEntries(settings, "status line", [], isOldLine),
    jsonEntries(settings, "plugin", ["enabledPlugins"], isOldPlugin),
    jsonEntries(settings, "plugin", ["extraKnownMarketplaces"], (key) => key === OLD_MARKETPLACE),
    jsonRows(join(plugins, "installed_plugins.json"), "plugin", ["plugins"], isOldPlugin),
    jsonRows(join(plugins, "known_marketplaces.json"), "marketplace", [], (key) => key === OLD_MARKETPLACE),
    oldBlock(join(folder, "CLAUDE.md")),
    ...markets.map((market) => join(market, "tezgah")).filter(exists),
    ...[script].filter(isOldLink),
    ...oldLinksIn(join(folder, "bin"), join(folder, "workflows")),
    ...pathsIn(join(folder, "hooks"), /^cbm-/),
  ];
}

function codex(folder: string): Trace[] {
  return [
    oldHooks(join(folder, "hooks.json")),
    tomlTable(join(folder, "config.toml"), "MCP server", "mcp_servers.tezgah", isOldServer),
    oldBlock(join(folder, "AGENTS.md")),
    oldBlock(join(folder, "AGENTS.override.md")),
    ...pathsIn(join(folder, "bin"), /^(consult|codex-harness-status)$/)
      .filter((path) => isOldLink(path) || textAt(path).includes("projects-harness")),
    ...pathsIn(folder, /^projects-harness$/),
  ];
}

function cursor(folder: string): Trace[] {
  const isOldLine = (key: string, json: string): boolean =>
    key === "statusLine" && json.includes("tezgah/bin/tezgah-statusline");
  return [
    oldHooks(join(folder, "hooks.json")),
    oldServer(join(folder, "mcp.json")),
    jsonEntries(join(folder, "cli-config.json"), "status line", [], isOldLine),
  ];
}

function opencode(folder: string): Trace[] {
  const file = join(folder, "opencode.json");
  const generated = /tezgah\/opencode-(contract|skills)[\w.]*\.md/;
  // The original switched skills off in favour of its own list of them, which goes now.
  const hasRouter = textAt(file).includes("tezgah/opencode-skills.md");
  const isOldGrant = (key: string): boolean => /tezgah.{0,100}\/(skills|bin)\/\*\*$/.test(key);
  return [
    jsonEntries(file, "instructions", ["instructions"], (_, json) => generated.test(json)),
    jsonEntries(file, "permissions", ["permission"], (key, json) => hasRouter && key + json === 'skill"deny"'),
    jsonEntries(file, "permissions", ["permission", "external_directory"], (key) => hasRouter && isOldGrant(key)),
    oldServer(file, "mcp"),
    jsonEntries(join(folder, "tui.json"), "status line", ["plugin"], (_, json) => json.includes("tezgah-tui.tsx")),
    ...oldLinksIn(...["plugins", "plugin", "tui-plugins"].map((name) => join(folder, name))),
    ...pathsIn(configFolder()).filter((path) => generated.test(path)),
  ];
}

function dsh(folder: string): Trace[] {
  return [
    ...[folder, join(folder, "profiles/web")].map((each) => inYamlList(oldBlock(join(each, "cordis.patch.yml")))),
    ...pathsIn(join(homeFolder(), ".local/bin"), /^dsh(\.cmd)?$/).filter(isOldLink),
  ];
}

/** One item of `extensions` in omp's settings. The rest of the file keeps its text. */
function oldExtension(file: string): Entries {
  const remove = (text: string): string => {
    if (!text.includes("hooks/pre/tezgah-hook.ts")) return text;
    const document = parseDocument(text);
    if (document.errors[0]) throw new ParseFailure(`${file}: ${document.errors[0].message.split("\n")[0]}`);
    const list = document.get("extensions");
    if (!isSeq(list) || !list.range) return text;
    const [from, to] = list.range;
    const kept = (list.toJSON() as unknown[]).filter((item) => !String(item).endsWith("hooks/pre/tezgah-hook.ts"));
    if (kept.length === list.items.length) return text;
    if (list.flow || kept.length === 0) {
      return text.slice(0, from).replace(/:\s+$/, ": ") + JSON.stringify(kept) +
        text.slice(from + text.slice(from, to).trimEnd().length);
    }
    return text.replace(/^ *- .*hooks\/pre\/tezgah-hook\.ts.*\r?\n?/gm, "");
  };
  return { file, label: "extension", remove };
}

function omp(root: string): Trace[] {
  const folder = exists(join(root, "agent")) ? join(root, "agent") : root;
  const bridge = join(folder, "hooks/pre/tezgah-hook.ts");
  const hasBridge = textAt(bridge).includes("hook.py");
  return [
    oldBlock(join(folder, "RULES.md")),
    oldServer(join(folder, "mcp.json")),
    oldExtension(join(folder, "config.yml")),
    ...hasBridge ? [bridge, ...pathsIn(join(folder, "agents"), /^tezgah-.*\.md$/).filter((p) => !isOwnFile(p))] : [],
    ...oldLinksIn(join(folder, "skills")),
  ];
}

const BY_HOST: Readonly<Record<string, (folder: string) => Trace[]>> = { claude, codex, cursor, opencode, dsh, omp };

export function tracesIn(host: Host): Trace[] {
  const own = BY_HOST[host.id]?.(host.folder());
  return own ? [...new Set([...own, ...oldLinksIn(join(host.folder(), "skills"))])] : [];
}

/** The original armed ~/Projects unless it was told otherwise. */
function roots(): string[] {
  const listed = Deno.env.get("TEZGAH_ROOTS")?.split(Deno.build.os === "windows" ? ";" : ":") ?? [];
  const config = parseJsonc(textAt(userConfigFile()), userConfigFile()) as { roots?: unknown } | undefined;
  const all = [...listed, config?.roots, "~/Projects"].flat();
  return [...new Set(all.flatMap((root) => typeof root === "string" && root ? expandHome(root) : []))];
}

/** What belongs to no one host. */
export function sharedTraces(): Trace[] {
  const pointers = roots().map((root) =>
    blockEntries(join(root, "AGENTS.md"), /<!-- codex-projects-harness:start/, "codex-projects-harness:end")
  );
  return [...pointers, ...oldLinksIn(join(configFolder(), "bin")), ...[copiesList()].filter(exists)];
}
