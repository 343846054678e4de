import type { Heard } from "../../src/setup/host.ts";
import { objectOf, type Payload, requiredText, textOf } from "../payload.ts";
import type { Api, Context, Handler } from "./api.ts";

/** Calls an extension's handler as omp would, and gives what came of it. */
export async function playOmp(module: { default(omp: Api): void }, payload: Payload): Promise<Heard> {
  const handlers = new Map<string, Handler>();
  module.default({ on: (event, handler) => handlers.set(event, handler) });
  const { session: _session, folder: _folder, ...event } = payload;
  const type = requiredText(payload, "type");
  let notice: string | undefined;
  const context: Context = {
    cwd: requiredText(payload, "folder"),
    hasUI: false,
    sessionManager: { getSessionId: () => requiredText(payload, "session"), getSessionFile: () => undefined },
    ui: { notify: (text) => notice = text, setStatus() {} },
  };
  const { block, decision, reason } = objectOf(await handlers.get(type)?.({ ...event, type }, context));
  await handlers.get("session_shutdown")?.({ type: "session_shutdown" }, context);
  return { refusal: block === true || decision === "block" ? textOf(reason) : undefined, notice };
}
