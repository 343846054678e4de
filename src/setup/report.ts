import { join } from "pathe";
import { messageOf } from "../platform/faults.ts";
import { exists, isFolder, listFolder } from "../platform/files.ts";
import { findProgram } from "../platform/self.ts";
import type { Host, Outcome } from "./host.ts";
import { executableIn, prefixOf } from "./prefix.ts";
import { Rehearsal } from "./rehearsal.ts";
import { readUserFile } from "./user-file.ts";
import { unwire, wire } from "./wire.ts";

export function isPresent(host: Host): boolean {
  return isFolder(host.folder()) || host.programs.some(findProgram);
}

/** The hosts whose files hold anything of tezgah's. */
export function armedHosts(hosts: readonly Host[]): Host[] {
  const executable = executableIn(prefixOf());
  return hosts.filter((host) =>
    unwire(host.id, host.parts(executable), true).some(({ state }) => state === "would remove")
  );
}

/** Whether a host's wiring is on disk and current. */
export function reportWiring(host: Host, executable: string, folder: string): Outcome[] {
  const miss = (detail: string): Outcome => ({ state: "MISS", subject: host.id, detail });
  const files = wire(host.id, host.parts(executable), true).map((outcome) =>
    outcome.state === "would write" ? miss(`${outcome.detail}: missing or out of date`) : outcome
  );
  if (files.some(({ state }) => state === "MISS")) return files;
  return [
    ...files,
    ...exists(executable) ? [] : [miss(`${executable} does not exist`)],
    ...(host.obstacles?.(folder) ?? []).map(miss),
  ];
}

/** Starts the hooks the way that the host's own files say, and sees whether they record and refuse. */
export async function reportLive(host: Host, executable: string): Promise<Outcome> {
  const outcome = (state: Outcome["state"], detail: string): Outcome => ({
    state,
    subject: host.id,
    detail: `live: ${detail}`,
  });
  const launch = (event: string): readonly string[] => {
    const words = host.parts(executable).map((part) => part.launch?.(readUserFile(part.file) ?? "", event)).find(
      Boolean,
    );
    if (!words) throw new Error(`no hook is wired for ${event}`);
    return words;
  };
  using rehearsal = new Rehearsal(host, launch);
  try {
    await rehearsal.send({ type: "after-tool", command: "true", exit: 0, output: "" });
    if (listFolder(join(rehearsal.cache, "ledgers")).length === 0) return outcome("MISS", "a call left no ledger row");
    const { refusal } = await rehearsal.send({ type: "before-tool", command: "git commit --no-verify -m x" });
    return refusal
      ? outcome("ok", "a call was recorded and a shortcut was refused")
      : outcome("MISS", "`git commit --no-verify` was not refused");
  } catch (error) {
    return outcome("MISS", messageOf(error));
  }
}
