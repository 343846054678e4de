import { activityOf } from "../src/evidence/authorship.ts";
import { readMessage } from "../src/evidence/claims/read.ts";
import { record } from "../src/evidence/ledger.ts";
import { gatherScene, repositoriesOf } from "../src/evidence/stop/gather.ts";
import { objectionsTo } from "../src/evidence/stop/rule.ts";
import { refusalFor, summaryFor } from "../src/evidence/stop/wording.ts";
import { countRefusal, readTurn } from "../src/evidence/turn.ts";
import { isCheckRunning } from "../src/evidence/watch.ts";
import { messageOf, recordFault } from "../src/platform/faults.ts";
import type { Place } from "../src/platform/place.ts";
import { redact } from "../src/platform/redact.ts";
import type { Answer, Stop } from "./event.ts";

/** Some hosts would go on for ever. */
const MOST_REFUSALS = 2;

export async function stop(event: Stop, { folder, repository }: Place): Promise<Answer> {
  const turn = readTurn(event);
  const activity = activityOf(event, turn);
  const reading = readMessage(event.message);
  const mayHaveChanged = activity.spans.length > 0 || activity.named.size > 0;
  const repositories = mayHaveChanged || reading.claims.length > 0 ? repositoriesOf(activity, turn, repository) : [];
  let gathered;
  try {
    gathered = await Promise.all(repositories.map((each) => gatherScene(activity, turn, each)));
  } catch (error) {
    recordFault("checking the end of a turn", error);
    return { notice: `tezgah: this turn could not be checked: ${redact(messageOf(error))}` };
  }
  const scenes = gathered.map(({ scene }) => scene);
  const passedElsewhere = activity.rows.flatMap((row) =>
    row.type === "receipt" && !row.id && row.result === "pass" ? [row.kind] : []
  );
  const [objection] = objectionsTo({ reading, scenes, passedElsewhere });
  const refused = objection !== undefined && turn.refusals < MOST_REFUSALS;
  const claim = objection?.claim ?? reading.claims[0];
  // If the refusal cannot be counted this throws, and the turn ends.
  if (refused) countRefusal(event);
  record(event, ...gathered.flatMap(({ entry }) => entry ?? []), {
    type: "stop",
    claim: claim && redact(claim.text, 200),
    class: objection?.class,
    refused,
  });
  if (refused) return { refusal: refusalFor(objection, folder, isCheckRunning(event.session, turn.at)) };
  const reformatted = activity.rows.flatMap((row) => row.type === "reformatted" ? row.paths : []);
  return { notice: summaryFor(scenes, folder, { reformatted, objection }) };
}
