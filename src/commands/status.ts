import { relative } from "pathe";
import { z } from "zod";
import { projectChecks } from "../evidence/checks/project.ts";
import { describeCounts } from "../evidence/receipts/describe.ts";
import { openFailures, type Standing, standingOf } from "../evidence/receipts/standing.ts";
import { stateOf } from "../evidence/state.ts";
import { takeTree } from "../evidence/tree/take.ts";
import { problemsAt } from "../insight/problems.ts";
import { messageOf } from "../platform/faults.ts";
import { oneLine, someOf } from "../platform/phrases.ts";
import { placeAt } from "../platform/place.ts";
import { VERSION } from "../platform/self.ts";
import { isMarked, isSwitchSet, MARKS, SWITCHES } from "../platform/switches.ts";
import { armedHosts } from "../setup/report.ts";
import { defineCommand } from "./command.ts";
import { ago, columns, paint, paragraphs, shortPath } from "./layout.ts";

function proofOf({ receipts }: Standing): "failing" | "proven" | "stale" | "unproven" {
  if (openFailures(receipts).length > 0) return "failing";
  const passes = receipts.filter(({ result }) => result === "pass");
  return passes.some(({ holds }) => holds) ? "proven" : passes.length > 0 ? "stale" : "unproven";
}

export const status = defineCommand({
  name: "status",
  summary: "Show whether this code is proven, which hosts are armed, and anything that is wrong",
  example: "tezgah status",
  input: z.object({}),
  async run(_, around) {
    const place = await placeAt(around.folder);
    const { repository, config } = place;
    const [problems, [weighed]] = await Promise.all([
      problemsAt(place),
      Promise.allSettled([repository && takeTree(repository).then((tree) => standingOf(repository, tree))]),
    ]);
    if (weighed.status === "rejected" && problems.length === 0) {
      problems.push(`No claim is checked, because ${messageOf(weighed.reason)}.`);
    }
    const standing = weighed.status === "fulfilled" ? weighed.value : undefined;
    const checks = (standing ? projectChecks(standing.repository.root, config.checks) : []).map((wanted) => {
      const { command, kind, folder, state, receipts } = stateOf(wanted, standing!, config.checks);
      const { at, counts, changed } = receipts.find(({ holds }) => !holds) ?? receipts.at(-1) ?? {};
      return { command, kind, folder: relative(repository!.root, folder) || ".", state, at, counts, changed };
    });
    return {
      version: VERSION,
      hosts: armedHosts(around.hosts).map(({ id }) => id),
      armed: config.armed,
      switches: [
        ...SWITCHES.filter(isSwitchSet),
        ...MARKS.filter((mark) => isMarked(mark, place.folder, repository?.root)),
      ],
      repository: repository?.root,
      tree: standing?.tree,
      proof: standing ? proofOf(standing) : "unknown" as const,
      checks,
      problems,
    };
  },
  print({ version, hosts, armed, switches, repository, proof, checks, problems }) {
    const needsRun = checks.some(({ state }) => state !== "passed");
    const next = hosts.length === 0 ? "tezgah setup --install" : needsRun && "tezgah verify";
    return paragraphs(
      columns([
        ["tezgah", version],
        ["hosts", (hosts.join(", ") || "none armed") + (armed ? "" : "; this folder is outside the configured roots")],
        [
          "repository",
          repository ? oneLine(shortPath(repository)) : "none: this is not a git repository, so only the gate works",
        ],
        ...repository ? [["code", proof]] : [],
        ...switches.length > 0 ? [["switches", switches.join(", ")]] : [],
      ]),
      proof !== "unknown" && (columns(checks.map(({ state, kind, command, folder, at, counts, changed }) => [
        state,
        kind,
        oneLine(command, 60) + (folder === "." ? "" : ` (in ${oneLine(folder)})`),
        [at && ago(at), counts && describeCounts(counts), changed?.length && `changed since: ${someOf(changed, 3)}`]
          .filter(Boolean).join("; "),
      ])) || `No checks were found. Declare them under "checks" in .tezgah/config.json.`),
      problems.map((problem) => `${paint("problem", "bad")}  ${oneLine(problem, 400)}`).join("\n"),
      next && `Next: ${next}`,
    );
  },
});
