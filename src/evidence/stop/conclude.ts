import { redact } from "../../platform/redact.ts";
import type { Repository } from "../../platform/repository.ts";
import type { Activity } from "../authorship.ts";
import type { Reading } from "../claims/reading.ts";
import { record } from "../ledger.ts";
import { countRefusal, type Turn } from "../turn.ts";
import { isCheckRunning } from "../watch.ts";
import { gatherScene } from "./gather.ts";
import { objectionsTo } from "./rule.ts";
import { refusalFor, summaryFor } from "./wording.ts";

/** Some hosts would go on for ever. */
const MOST_REFUSALS = 2;

export interface Ending {
  readonly activity: Activity;
  readonly turn: Turn;
  readonly reading: Reading;
  /** The working trees that the turn reached, as they are now. */
  readonly trees: readonly { readonly repository: Repository; readonly tree: string }[];
  readonly folder: string;
}

/** Applies the Stop rule and records its verdict. Gives the refusal for the agent, or else the line for the user. */
export async function concludeTurn(
  { activity, turn, reading, trees, folder }: Ending,
): Promise<{ refusal?: string; notice?: string }> {
  const { actor, rows } = activity;
  const gathered = await Promise.all(
    trees.map(({ repository, tree }) => gatherScene(activity, turn, repository, tree)),
  );
  const scenes = gathered.map(({ scene }) => scene);
  const passedElsewhere = rows.flatMap((row) =>
    row.type === "receipt" && !row.id && row.result === "pass" ? [row.kind] : []
  );
  const [objection] = objectionsTo({ reading, scenes, passedElsewhere });
  const refused = objection !== undefined && turn.refusals < MOST_REFUSALS;
  const claim = objection?.claim ?? reading.claims[0];
  // If the refusal cannot be counted this throws, and the turn ends.
  if (refused) countRefusal(actor);
  record(actor, ...gathered.flatMap(({ entry }) => entry ?? []), {
    type: "stop",
    claim: claim && redact(claim.text, 200),
    class: objection?.class,
    refused,
  });
  if (refused) return { refusal: refusalFor(objection, folder, isCheckRunning(actor.session, turn.at)) };
  const reformatted = rows.flatMap((row) => row.type === "reformatted" ? row.paths : []);
  return { notice: summaryFor(scenes, folder, { reformatted, objection }) };
}
