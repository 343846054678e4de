import { join } from "pathe";
import { findProgram } from "../../../../src/platform/self.ts";
import type { Host } from "../host.ts";
import { installPinned } from "../pinned.ts";
import { generateContent } from "../wires/gemini.ts";

const VERSION = "0.72.0";

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

export const gemini: Host = {
  id: "gemini",
  program: "gemini",
  wire: generateContent,
  install: async () => join(await installPinned("@google/gemini-cli", VERSION), "bundle/gemini.js"),
  companions() {
    const node = findProgram("node");
    return node ? Promise.resolve({ node }) : Promise.reject(new Error("Gemini CLI needs Node 20 or later"));
  },
  prepare: (box) => box.write("~/.gemini/settings.json", JSON.stringify(SETTINGS, null, 2)),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  launch: ({ url, prompt, resumes }) => ({
    args: ["--model", "gemini-2.5-pro", "--yolo", "--prompt", prompt, ...resumes ? ["--resume", "latest"] : []],
    env: {
      GEMINI_API_KEY: "scripted",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      // It would start a second time, only to have more memory.
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
  }),
  notices: (stdout, stderr) => `${stdout}\n${stderr}`.match(/tezgah: .*/g) ?? [],
};
