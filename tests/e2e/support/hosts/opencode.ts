import { join } from "pathe";
import type { Host } from "../host.ts";
import { installPinned } from "../pinned.ts";
import { chat } from "../wires/chat.ts";

const VERSION = "1.19.5";
const SWITCHED_OFF = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE"];

function configFor(url: string): object {
  const model = { tool_call: true, limit: { context: 200_000, output: 8000 } };
  const provider = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${url}/v1`, apiKey: "scripted" },
    models: { scripted: model },
  };
  // Unlike the other, this provider ends a text before the calls that follow it.
  const anthropic = { ...provider, npm: "@ai-sdk/anthropic" };
  return {
    model: "chat/scripted",
    small_model: "chat/scripted",
    enabled_providers: ["chat", "messages"],
    provider: { chat: provider, messages: anthropic },
  };
}

export const opencode: Host = {
  id: "opencode",
  program: "opencode",
  wire: chat,
  async install() {
    const platform = `${Deno.build.os}-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;
    return join(await installPinned(`opencode-${platform}`, VERSION), "bin/opencode");
  },
  shell: (command) => ({ tool: "bash", input: { command, description: "Run" } }),
  launch: ({ url, prompt, resumes }) => ({
    args: ["run", ...resumes ? ["--continue"] : [], prompt],
    env: {
      ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configFor(url)),
      // At each start it tries to install its plugin library.
      npm_config_offline: "true",
    },
  }),
};
