import { messageOf } from "../../src/platform/faults.ts";
import type { Heard } from "../../src/setup/host.ts";
import { type Payload, requiredText } from "../payload.ts";
import type { Context } from "./api.ts";

type Plugin = (context: Context) => Promise<Record<string, (input?: unknown, output?: unknown) => Promise<void>>>;

/** Calls a plugin's handler as opencode would, and gives what came of it. */
export async function playOpencode(module: Record<string, Plugin>, payload: Payload): Promise<Heard> {
  const heard: { refusal?: string; notice?: string } = {};
  const client: Context["client"] = {
    session: {
      get: () => Promise.resolve({}),
      prompt: ({ body }) => Promise.resolve(heard.refusal = body.parts[0]?.text),
    },
    tui: { showToast: ({ body }) => Promise.resolve(heard.notice = body.message) },
  };
  for (const plugin of Object.values(module)) {
    const handlers = await plugin({ client, directory: requiredText(payload, "folder") });
    await handlers[requiredText(payload, "event")]?.(payload.input, payload.output)
      .catch((error) => heard.refusal = messageOf(error));
    await handlers.dispose?.();
  }
  return heard;
}
