import { join } from "pathe";
import type { Host } from "../host.ts";
import { installPinned } from "../pinned.ts";
import { chat } from "../wires/chat.ts";

const VERSION = "1.0.102";

export const copilot: Host = {
  id: "copilot",
  program: "copilot",
  wire: chat,
  async install() {
    // The main package only starts this one, with Node.
    const platform = `${Deno.build.os}-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;
    return join(await installPinned(`@github/copilot-${platform}`, VERSION), "copilot");
  },
  shell: (command) => ({ tool: "bash", input: { command, description: "Run" } }),
  launch: ({ url, prompt, resumes }) => ({
    args: ["--allow-all-tools", "--prompt", prompt, ...resumes ? ["--continue"] : []],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: "scripted",
      COPILOT_MODEL: "scripted",
    },
  }),
  notices: (stdout) => stdout.replaceAll(/\n +/g, " ").match(/(?<=^● )tezgah: .*/gm) ?? [],
};
