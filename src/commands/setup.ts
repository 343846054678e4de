import { z } from "zod";
import { homeFolder } from "../platform/paths.ts";
import type { Host, Outcome } from "../setup/host.ts";
import { install, type Plan } from "../setup/install.ts";
import { executableIn, prefixOf } from "../setup/prefix.ts";
import { armedHosts, isPresent, reportLive, reportWiring } from "../setup/report.ts";
import { uninstall } from "../setup/uninstall.ts";
import { defineCommand, Misuse } from "./command.ts";
import { demo } from "./demo.ts";
import { columns, paragraphs } from "./layout.ts";

const flag = (help: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(help);

function hostsNamed(list: string, known: readonly Host[]): Host[] {
  return [...new Set(list.toLowerCase().split(",").map((name) => name.trim()).filter(Boolean))].map((name) => {
    const host = known.find(({ id }) => id === name);
    if (!host) throw new Misuse(`"${name}" is not a host. Use any of: ${known.map(({ id }) => id).join(", ")}`);
    return host;
  });
}

function lookedFor(hosts: readonly Host[]): Outcome[] {
  return hosts.map((host) => ({
    state: "note",
    subject: host.id,
    detail: `not found: looked for ${host.programs.join(" or ")} on the PATH, and for ${host.folder()}`,
  }));
}

async function report({ hosts, prefix, folder }: Plan, live: boolean): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const host of hosts) {
    outcomes.push(...reportWiring(host, executableIn(prefix), folder));
    if (live) outcomes.push(await reportLive(host, executableIn(prefix)));
  }
  return outcomes;
}

export const setup = defineCommand({
  name: "setup",
  summary: "Install tezgah and arm your agent hosts, report on them, or remove it all",
  example: "tezgah setup --install",
  input: z.object({
    install: flag("install under the prefix, arm the hosts and prove that their hooks run"),
    report: flag("show how each host is wired (the default)"),
    live: flag("with --report: also start each hook through the host's own wiring"),
    uninstall: flag("take tezgah out of the hosts; with none left armed, remove tezgah too"),
    hosts: z.string().optional().describe("only these hosts, separated by commas (default: those found)"),
    prefix: z.string().min(1).optional().describe("where versions are installed (default: ~/.local/share/tezgah)"),
    dryRun: flag("say what would change, and change nothing"),
  }),
  async run(input, around) {
    const chosen = (["install", "uninstall", "report"] as const).filter((name) => input[name]);
    if (input.uninstall && chosen.length > 1) {
      throw new Misuse(`--uninstall cannot go with --${chosen.find((name) => name !== "uninstall")}`);
    }
    const action = chosen[0] ?? "report";
    const known = around.hosts;
    const armed = armedHosts(known);
    const found = action === "uninstall" ? known : known.filter((host) => isPresent(host) || armed.includes(host));
    const hosts = input.hosts === undefined ? found : hostsNamed(input.hosts, known);
    const plan = { hosts, prefix: prefixOf(input.prefix), dryRun: input.dryRun ?? false, folder: around.folder };
    const outcomes = action === "install"
      ? await install(plan)
      : action === "uninstall"
      ? uninstall(plan, known)
      : await report(plan, input.live ?? false);
    if (hosts.length === 0) outcomes.push(...lookedFor(known));
    // With nothing to arm, the demo is the proof that this install works.
    if (hosts.length === 0 && action === "install" && !plan.dryRun) {
      const failed = demo.exitCode!(await demo.run({}, around));
      around.say("\n");
      outcomes.push({
        state: failed ? "MISS" : "ok",
        subject: "tezgah",
        detail: "the demo above, since no host was found",
      });
    }
    return { action, dryRun: plan.dryRun, hosts: hosts.map(({ id }) => id), outcomes };
  },
  print({ action, dryRun, hosts, outcomes }) {
    const home = `${homeFolder()}/`;
    const table = columns(
      outcomes.map(({ state, subject, detail }) => [state, subject, detail.replaceAll(home, "~/")]),
    );
    if (dryRun) return paragraphs(table, "Nothing was changed.");
    if (outcomes.some(({ state }) => state === "MISS")) {
      return paragraphs(
        table,
        `Put right what is marked MISS, then run: tezgah setup --${action === "uninstall" ? action : "install"}`,
      );
    }
    if (action === "uninstall") return paragraphs(table, "Restart any host that is running.");
    if (hosts.length === 0) return paragraphs(table, "Once you have a host, run: tezgah setup --install");
    return paragraphs(
      table,
      action === "install" && "Restart any host that is running. Then, in a project: tezgah status",
    );
  },
  exitCode: ({ outcomes }) => outcomes.some(({ state }) => state === "MISS") ? 1 : 0,
});
