import { join } from "pathe";
import { codex as wiring } from "../../../../hosts/codex/wiring.ts";
import { listFolder } from "../../../../src/platform/files.ts";
import type { Host } from "../host.ts";
import { installPinned } from "../pinned.ts";
import { responses } from "../wires/responses.ts";

/** The settings that tests change are in the file, so that one row serves them all. */
export function configOf({ model = "gpt-5.5", sandbox = "danger-full-access" } = {}): string {
  return `# Scripted.
model = "${model}"
sandbox_mode = "${sandbox}"
check_for_update_on_startup = false
allow_login_shell = false

[analytics]
enabled = false

[features]
apps = false
plugins = false

# The throwaway home is in the temporary folder, which the sandbox would otherwise leave open.
[sandbox_workspace_write]
exclude_slash_tmp = true
exclude_tmpdir_env_var = true
`;
}

export const codex: Host = {
  id: "codex",
  program: "codex",
  wire: responses,
  async install() {
    // The main package only has a Node script that starts the executable in this one.
    const platform = `${Deno.build.os}-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;
    const vendor = join(await installPinned("@openai/codex", `${wiring.testedWith}-${platform}`), "vendor");
    return join(vendor, listFolder(vendor)[0]!.name, "bin/codex");
  },
  prepare: (box) => box.write("~/.codex/config.toml", configOf()),
  setupFlags: ["--trust"],
  shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
  launch: ({ url, prompt, resumes }) => ({
    args: [
      ...["-c", 'model_provider="scripted"'],
      ...["-c", `model_providers.scripted={name="scripted",base_url="${url}/v1",wire_api="responses"}`],
      ...["exec", ...resumes ? ["resume", "--last"] : [], prompt],
    ],
    env: {},
  }),
};
