import { realPath } from "../platform/paths.ts";
import { oneLine } from "../platform/phrases.ts";
import { placeAt } from "../platform/place.ts";
import { redact } from "../platform/redact.ts";
import { findRepository, findRoot, type Repository } from "../platform/repository.ts";
import { shellWord } from "../platform/self.ts";
import type { Line } from "../shell/line.ts";
import { readLine } from "../shell/read.ts";
import type { Check, DeclaredCheck, Finding, Outcome } from "./checks/check.ts";
import { findChecks, type Found } from "./checks/find.ts";
import { judge } from "./checks/judge.ts";
import { isCode } from "./file-kinds.ts";
import { type Actor, type Entry, record } from "./ledger.ts";
import { describeCommand, howToRun } from "./receipts/describe.ts";
import { issueReceipts, type Placed } from "./receipts/issue.ts";
import { isVerify, readsCi } from "./receipts/planned.ts";
import { readReceipts, type Receipt } from "./receipts/store.ts";
import { recordReformats } from "./reformats.ts";
import { diffTrees } from "./tree/diff.ts";
import { currentTree } from "./turn.ts";
import type { Watch } from "./watch.ts";

/** A watched line that has ended. */
interface Ended {
  readonly watch: Watch;
  readonly line: Line;
  readonly found: readonly Found[];
  readonly outcome: Outcome;
  readonly declared: readonly DeclaredCheck[];
}

async function noteCommitHook(actor: Actor, repository: Repository, before: string): Promise<void> {
  const after = await currentTree(repository);
  if (!after) return;
  const differences = (await diffTrees(repository, [before], after)).get(before)?.filter(({ path }) => isCode(path));
  if (!differences?.length) return;
  recordReformats(repository, differences);
  record(actor, { type: "reformatted", paths: differences.map(({ path }) => path) });
}

/** The findings of commands that report on checks instead of being one. */
async function reported({ line, outcome, declared }: Ended, root: string, own: readonly Receipt[]): Promise<Placed[]> {
  const placed: Placed[] = [];
  const reporters = line.runs.filter((run) => readsCi(run) || (isVerify(run) && own.length === 0));
  for (const run of reporters.filter(({ folder }) => findRoot(folder) === root)) {
    const findings = readsCi(run)
      ? await (await import("./receipts/ci.ts")).ciFindings(line, run, outcome, root)
      : (await import("./receipts/recover.ts")).recoverVerify(line, run, outcome, root, declared);
    placed.push(...findings.map((finding) => ({ run, finding })));
  }
  return placed;
}

/** Writes the receipts of one repository, and takes over those that `tezgah check` wrote itself. */
async function settle(
  ended: Ended,
  repository: Repository,
  findings: readonly Placed[],
  tree: Promise<string | undefined>,
): Promise<{ receipts: Receipt[]; reformatted: readonly string[] }> {
  const { watch, line, found } = ended;
  const isWrapped = ({ run }: Pick<Placed, "run">): boolean => run.wrappers.some(({ program }) => program === "tezgah");
  const verifies = line.runs.some(isVerify);
  const isSame = ({ check }: Finding, other: Finding): boolean =>
    check.kind === other.check.kind && check.folder === realPath(other.check.folder) &&
    (check.command === redact(other.check.command) || /[*?[\uFFFC]/.test(other.check.command));
  const wrapped = findings.filter(isWrapped);
  const own = (verifies || wrapped.length > 0 ? readReceipts(repository, 32_768) : []).filter((receipt) =>
    receipt.by === "tezgah" && receipt.at >= watch.at && receipt.root === repository.root &&
    (verifies || wrapped.some(({ finding }) => isSame(receipt, finding)))
  );
  const rest = findings.filter((each) => !isWrapped(each) || !own.some((receipt) => isSame(receipt, each.finding)));
  rest.push(...await reported(ended, repository.root, own));
  const after = await tree;
  if (rest.length === 0) return { receipts: own, reformatted: [] };
  const before = watch.trees[repository.root] ?? undefined;
  const issued = await issueReceipts({ repository, line, found, startedAt: watch.at, before, after, by: "hook" }, rest);
  return { ...issued, receipts: [...own, ...issued.receipts] };
}

function adviceOn(receipts: readonly Receipt[], folder: string): string | undefined {
  const unknown = receipts.find(({ result, by, suspect }) => result === "unknown" && by === "hook" && !suspect);
  if (!unknown) return undefined;
  const isHidden = unknown.check.runner !== "ci" && / hid|status|cut off|background/.test(unknown.reason ?? "");
  return `tezgah: ${describeCommand(unknown.check, folder)} does not count as proof: ${unknown.reason}.` +
    (isHidden ? ` For a result that counts, run ${howToRun(unknown.check, folder)}.` : "");
}

/** Some hosts tell where a command ran only afterwards, when the tree at its start can no longer be taken. */
function adviceOnStray({ command, folder }: Check): string {
  return `tezgah: \`${
    oneLine(redact(command))
  }\` does not count as proof, since nothing said beforehand that it would ` +
    `run in another repository. For a result that counts, start the command with \`cd ${shellWord(folder)} &&\`.`;
}

/** Records what a watched call proved. Gives advice for the agent when a result is unknown. */
export async function endWatch(
  actor: Actor,
  watch: Watch,
  command: string,
  outcome: Outcome,
): Promise<string | undefined> {
  const repositories = Object.keys(watch.trees).flatMap((root) => findRepository(root) ?? []);
  if (watch.onlyCommits) {
    for (const each of repositories) {
      if (watch.trees[each.root]) await noteCommitHook(actor, each, watch.trees[each.root]!);
    }
    return undefined;
  }
  const trees = new Map(repositories.map((each) => [each.root, currentTree(each)]));
  const declared = (await placeAt(watch.folder)).config.checks;
  const line = readLine(command, watch.folder);
  const found = findChecks(line, declared);
  const placed = judge(line, found, outcome).map((finding, i) => ({ run: found[i]!.run, finding }))
    .filter((_, i) => !found[i]!.rewrites);
  const rootOf = ({ finding }: Placed): string | undefined => findRoot(finding.check.folder);

  const entries: Entry[] = [];
  const unwatched = placed.filter((each) => !trees.has(rootOf(each) ?? ""));
  for (const { finding: { check, result } } of unwatched) {
    entries.push({ type: "receipt", command: redact(check.command), kind: check.kind, result });
  }
  const receipts: Receipt[] = [];
  for (const repository of repositories) {
    const findings = placed.filter((each) => rootOf(each) === repository.root);
    const ended = { watch, line, found, outcome, declared };
    const settled = await settle(ended, repository, findings, trees.get(repository.root)!);
    receipts.push(...settled.receipts);
    if (settled.reformatted.length > 0) entries.push({ type: "reformatted", paths: settled.reformatted });
  }
  for (const { id, check, result } of receipts) {
    entries.push({ type: "receipt", id, command: check.command, kind: check.kind, result });
  }
  record(actor, ...entries);
  const stray = unwatched.find(rootOf)?.finding.check;
  return adviceOn(receipts, watch.folder) ?? (stray && adviceOnStray(stray));
}
