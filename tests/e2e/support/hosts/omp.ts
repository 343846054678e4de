import { join } from "pathe";
import type { Host } from "../host.ts";
import { installPinned } from "../pinned.ts";
import { chat } from "../wires/chat.ts";

const VERSION = "18.2.3";
const BUN_VERSION = "1.5.0";

export async function installBun(): Promise<string> {
  const platform = `${Deno.build.os}-${Deno.build.arch === "aarch64" ? "aarch64" : "x64"}`;
  return join(await installPinned(`@oven/bun-${platform}`, BUN_VERSION), "bin/bun");
}

export const omp: Host = {
  id: "omp",
  program: "omp",
  wire: chat,
  companions: async () => ({ bun: await installBun() }),
  async install() {
    // Deno wants the optional packages of every platform to exist, and Bun only those of this one.
    const installer = [await installBun(), "install", "--ignore-scripts", "--cache-dir", ".bun-cache"];
    return join(await installPinned("@oh-my-pi/pi-coding-agent", VERSION, installer), "dist/cli.js");
  },
  prepare(box) {
    const settings = {
      startup: { checkUpdate: false },
      marketplace: { autoUpdate: "off" },
      disabledProviders: ["ollama", "llama.cpp", "lm-studio"],
    };
    box.write("~/.omp/agent/config.yml", JSON.stringify(settings));
  },
  shell: (command) => ({ tool: "bash", input: { command } }),
  launch({ url, prompt, resumes, home }) {
    const models = [{ id: "scripted", contextWindow: 200_000, maxTokens: 8000 }];
    const provider = { baseUrl: `${url}/v1`, apiKey: "scripted", api: "openai-completions", models };
    Deno.writeTextFileSync(join(home, ".omp/agent/models.yml"), JSON.stringify({ providers: { chat: provider } }));
    return { args: ["--model", "chat/scripted", "--no-lsp", ...resumes ? ["--continue"] : [], "-p", prompt], env: {} };
  },
};
