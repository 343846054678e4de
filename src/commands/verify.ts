import { z } from "zod";
import type { Finding } from "../evidence/checks/check.ts";
import { type ProjectCheck, projectChecks } from "../evidence/checks/project.ts";
import { formatTrailer } from "../evidence/checks/trailer.ts";
import { describeCommand } from "../evidence/receipts/describe.ts";
import { type Standing, standingOf } from "../evidence/receipts/standing.ts";
import { runCheck } from "../evidence/run-check.ts";
import { stateOf } from "../evidence/state.ts";
import { takeTree } from "../evidence/tree/take.ts";
import { placeAt } from "../platform/place.ts";
import type { Repository } from "../platform/repository.ts";
import { sayProblems, unrecordedNote, viewOf } from "./check.ts";
import { defineCommand } from "./command.ts";

export interface Verified extends ProjectCheck {
  /** It had already passed on this tree, and was not run again. */
  readonly skipped: boolean;
  readonly passed: boolean;
  readonly findings: readonly Finding[];
  readonly unrecorded?: string;
}

/** Undefined in a sandbox that hides the cache. Every check is then run, and says why it left no receipt. */
async function standingIfKnown(repository: Repository): Promise<Standing | undefined> {
  const [tree] = await Promise.allSettled([takeTree(repository)]);
  return tree.status === "fulfilled" ? standingOf(repository, tree.value) : undefined;
}

export const verify = defineCommand({
  name: "verify",
  summary: "Run the project's checks, skipping those that already passed on this code",
  example: "tezgah verify",
  input: z.object({ force: z.boolean().optional().describe("run even the checks that already passed") }),
  async run({ force }, around) {
    const { folder, repository, config } = await placeAt(around.folder);
    const root = repository?.root ?? folder;
    sayProblems(config, around.say);
    const results: Verified[] = [];
    for (const wanted of projectChecks(root, config.checks)) {
      const standing = repository && !force ? await standingIfKnown(repository) : undefined;
      const known = standing && stateOf(wanted, standing, config.checks);
      const name = describeCommand(wanted, root);
      if (known?.state === "passed") {
        around.say(`Skipped ${name}: it already passed on this code.\n`);
        const findings = known.receipts.map(({ check, result, counts }) => ({ check, result, counts }));
        results.push({ ...wanted, skipped: true, passed: true, findings });
        continue;
      }
      around.say(`Running ${name}\n`);
      const run = await runCheck(
        [wanted.command],
        wanted.folder,
        config.checks,
        around.isLive ? around.say : undefined,
      );
      const { findings, unrecorded } = run;
      const passed = run.exit === 0 && findings.length > 0 && findings.every(({ result }) => result === "pass");
      if (!passed && !around.isLive && run.output !== "") around.say(`${viewOf(run)}\n`);
      results.push({ ...wanted, skipped: false, passed, findings, unrecorded });
    }
    return results;
  },
  print(results) {
    if (results.length === 0) {
      return `No checks were found in this project. Declare them under "checks" in .tezgah/config.json.`;
    }
    const unrecorded = results.find((result) => result.unrecorded)?.unrecorded;
    const trailers = results.flatMap(({ findings }) => findings.map(formatTrailer));
    return [...unrecorded ? [unrecordedNote(unrecorded)] : [], ...trailers].join("\n");
  },
  exitCode: (results) => results.length > 0 && results.every(({ passed }) => passed) ? 0 : 1,
});
