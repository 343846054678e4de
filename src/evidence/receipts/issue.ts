import { gitList } from "../../platform/git.ts";
import { someOf } from "../../platform/phrases.ts";
import type { Repository } from "../../platform/repository.ts";
import type { Line } from "../../shell/line.ts";
import { learnArtefacts, readArtefacts } from "../artefacts.ts";
import type { Finding } from "../checks/check.ts";
import type { Found } from "../checks/find.ts";
import { editsSince } from "../edits.ts";
import { isCode, isInOutputFolder, isSource } from "../file-kinds.ts";
import { hasCommitHook, recordReformats } from "../reformats.ts";
import { type Difference, diffTrees } from "../tree/diff.ts";
import { type Circumstances, meanwhile } from "./meanwhile.ts";
import { type Receipt, storeReceipts } from "./store.ts";

/** A line with checks in it, watched from start to end in one repository. */
export interface Watched {
  readonly repository: Repository;
  readonly line: Line;
  readonly found: readonly Found[];
  readonly startedAt: number;
  /** The trees at its two ends. Undefined where git failed. */
  readonly before?: string;
  readonly after?: string;
  readonly by: Receipt["by"];
}

/** A finding, and the run of the line that it is about. */
export interface Placed {
  readonly run: Found["run"];
  readonly finding: Finding;
}

export interface Issued {
  readonly receipts: readonly Receipt[];
  readonly reformatted: readonly string[];
}

async function circumstancesOf(watched: Watched, differences: readonly Difference[]): Promise<Circumstances> {
  const { repository } = watched;
  const known = differences.length > 0 ? readArtefacts(repository) : new Map<string, string>();
  const mayBeOutput = (path: string): boolean => !isSource(path) || isInOutputFolder(path);
  const doubtful = differences.some(({ path, before }) => before && isCode(path) && mayBeOutput(path));
  const untracked = new Set(
    doubtful ? await gitList(["ls-files", "-z", "-o", "--exclude-standard"], { folder: repository.root }) : [],
  );
  return {
    root: repository.root,
    differences,
    edited: new Set(differences.length > 0 ? editsSince(repository, watched.startedAt).map(({ path }) => path) : []),
    wasArtefact: ({ path, before }) => known.get(path) === before?.id,
    isUntracked: (path) => untracked.has(path),
    hasCommitHook: differences.length > 0 && hasCommitHook(repository),
  };
}

function unknown({ check, result, reason }: Finding, why: string): Finding {
  return { check, result: "unknown", reason: result === "unknown" ? reason : why };
}

/** Binds findings to the tree that they ran on and stores them. Where that tree is in doubt, so is the result. */
export async function issueReceipts(watched: Watched, findings: readonly Placed[]): Promise<Issued> {
  const { repository, line, found, before, after, by } = watched;
  const differences = before && after ? (await diffTrees(repository, [before], after)).get(before) : undefined;
  if (!differences) {
    const entries = findings.map(({ finding }) => ({
      ...unknown(finding, "git could not say which code it ran on"),
      by,
    }));
    return { receipts: storeReceipts(repository, entries), reformatted: [] };
  }
  const around = await circumstancesOf(watched, differences);
  const reformatted = new Set<Difference>();
  const artefacts = new Set<Difference>();
  const entries = findings.map(({ run, finding }) => {
    const changes = meanwhile(line, found, run, around);
    for (const difference of changes.artefacts) artefacts.add(difference);
    for (const difference of changes.reformatted) reformatted.add(difference);
    const doubt = changes.unexplained.length > 0
      ? `${someOf(changes.unexplained, 3)} changed while it ran`
      : changes.swapped && "the same line changed files before it and again after it";
    return { ...(doubt ? unknown(finding, doubt) : finding), tree: after, by };
  });
  learnArtefacts(repository, [...artefacts]);
  recordReformats(repository, [...reformatted]);
  return { receipts: storeReceipts(repository, entries), reformatted: [...reformatted].map(({ path }) => path) };
}
