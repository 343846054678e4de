import { runProgram } from "../platform/process.ts";
import { findProgram, shellWord } from "../platform/self.ts";
import { homeFolder } from "../platform/paths.ts";
import type { Host, Outcome } from "./host.ts";

const TIMEOUT = 600_000;

/** For each host whose program is missing: installs it if `allowed`, and otherwise gives the command that would. */
export async function provideHosts(hosts: readonly Host[], allowed: boolean, dryRun: boolean): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { id: subject, programs, installWith } of hosts.filter((host) => !host.programs.some(findProgram))) {
    if (!installWith) continue;
    const command = installWith.map(shellWord).join(" ");
    if (!allowed || dryRun) {
      const detail = allowed
        ? `would run: ${command}`
        : `${programs[0]} is not on the PATH. --host-deps would run: ${command}`;
      outcomes.push({ state: "note", subject, detail });
      continue;
    }
    const signal = AbortSignal.timeout(TIMEOUT);
    const { exit } = await runProgram(installWith, { folder: homeFolder(), input: "", signal });
    const failure = signal.aborted
      ? "did not end in ten minutes"
      : exit !== 0
      ? `failed with exit status ${exit}`
      : !programs.some(findProgram) && `ended well, but ${programs[0]} is not on the PATH`;
    outcomes.push(
      failure
        ? { state: "MISS", subject, detail: `${command} ${failure}` }
        : { state: "wrote", subject, detail: command },
    );
  }
  return outcomes;
}
