import type { Host, Outcome } from "./host.ts";
import { updateInstalled } from "./installed.ts";
import { executableIn, installBuild, linkOnPath } from "./prefix.ts";
import { reportLive, reportWiring } from "./report.ts";
import { wire } from "./wire.ts";

export interface Plan {
  readonly hosts: readonly Host[];
  readonly prefix: string;
  readonly dryRun: boolean;
  /** Where the user stands. */
  readonly folder: string;
}

/** Installs this build, arms the hosts and proves that their hooks run. */
export async function install({ hosts, prefix, dryRun, folder }: Plan): Promise<Outcome[]> {
  const outcomes = [installBuild(prefix, dryRun), ...linkOnPath(prefix, dryRun)];
  if (!dryRun) updateInstalled((installed) => installed.prefix = prefix);
  const executable = executableIn(prefix);
  for (const host of hosts) {
    const wired = wire(host.id, host.parts(executable), dryRun);
    outcomes.push(...wired);
    if (dryRun || wired.some(({ state }) => state === "MISS")) continue;
    updateInstalled((installed) => installed.hosts = [...new Set([...installed.hosts, host.id])]);
    outcomes.push(...reportWiring(host, executable, folder).filter(({ state }) => state !== "ok"));
    outcomes.push(await reportLive(host, executable));
  }
  return outcomes;
}
