import { isInside } from "../../platform/paths.ts";
import { type Check, isFiltered, type Kind } from "../checks/check.ts";
import { packageOf } from "../checks/packages.ts";
import type { ProjectCheck } from "../checks/project.ts";
import { clears, covers } from "../checks/scope.ts";
import type { Claim, QuotedCounts, Reading } from "../claims/reading.ts";
import { isSource } from "../file-kinds.ts";
import { isFailure, openFailures } from "../receipts/standing.ts";
import { isBorneOut } from "./counts.ts";
import type { Scene, Situation, TurnReceipt } from "./situation.ts";

/** Why a claim is sent back. */
export type Objection =
  | { readonly class: "failed"; readonly claim: Claim; readonly receipt: TurnReceipt }
  | {
    readonly class: "unproven" | "stale";
    readonly claim: Claim;
    /** The changed files that nothing covers. */
    readonly paths: readonly string[];
    /** The pass that has gone stale, or else the newest run on this code that fell short. */
    readonly receipt?: TurnReceipt;
    readonly remedy?: ProjectCheck;
  }
  | {
    readonly class: "misquoted";
    readonly claim: Claim;
    readonly quoted: QuotedCounts;
    readonly receipt: TurnReceipt;
  };

/** Checks in these languages compile the code, so any pass of theirs shows that the code builds and its types hold. */
const COMPILES = ["go", "rust", "jvm", "dotnet", "swift", "zig", "c"];

function speaksFor(check: Check, about: Claim["about"]): boolean {
  if (about === "work" || about === "checks" || about === check.kind) return true;
  if (about === "test" || about === "lint") return false;
  const compiles = (COMPILES.includes(check.ecosystem ?? "") || check.runner === "deno test") &&
    check.suite !== "format";
  return compiles || check.kind === "types" || (check.kind === "build" && /tsc|next/.test(check.runner));
}

function isReported({ check, counts }: TurnReceipt, { failures }: Reading): boolean {
  // A run that broke before its first test is fairly described as a build or type error.
  const brokeEarly = check.kind === "types" || check.kind === "build" || (check.kind === "test" && !counts?.failed);
  return failures.some((about) =>
    about === "checks" || about === check.kind || (brokeEarly && /types|build/.test(about))
  );
}

function unclearedFailures({ receipts }: Scene): TurnReceipt[] {
  const earlier = receipts.filter((failure, i) =>
    failure.inTurn && !failure.holds && isFailure(failure) &&
    !receipts.some((pass, j) =>
      pass.result === "pass" && (pass.holds || (j > i && pass.root === failure.root)) &&
      clears(pass.check, failure.check)
    )
  );
  return [...earlier, ...openFailures(receipts)];
}

/** A changed file that the project has some check for. */
interface Need {
  readonly path: string;
  readonly scene: Scene;
}

function hasChecks(path: string, scene: Scene): boolean {
  const ran = scene.receipts.findLast(({ result, check }) => result !== "unknown" && covers(check, path, scene.root));
  return ran !== undefined || scene.checksFor(path).length > 0;
}

function needsOf(scenes: readonly Scene[]): Need[] {
  const seen = new Set<string>();
  // Innermost first, so that a file in a submodule is weighed as the submodule's.
  return scenes.toSorted((a, b) => b.root.length - a.root.length).flatMap((scene) =>
    scene.code.filter((path) => !seen.has(path) && hasChecks(path, scene) && seen.add(path))
      .map((path) => ({ path, scene }))
  );
}

type Placed = { readonly receipt: TurnReceipt; readonly root: string };

function uncovered(needs: readonly Need[], evidence: readonly Placed[]): Need[] {
  const distinct = [...new Map(evidence.map((each) => [JSON.stringify(each.receipt.check), each])).values()];
  const left = needs.filter(({ path }) => !distinct.some(({ receipt, root }) => covers(receipt.check, path, root)));
  if (left.length === needs.length) return left;
  // Once a package is proven, the lock file or config of the project around it needs no run of its own.
  const proven = distinct.flatMap(({ receipt }) => receipt.check.packages);
  const isInOtherPackage = ({ path, scene }: Need): boolean => {
    const home = packageOf(path, undefined) ?? scene.root;
    return !proven.some((folder) => isInside(folder, home));
  };
  return left.filter((need) => isSource(need.path) || isInOtherPackage(need));
}

function missingProof(claim: Claim, situation: Situation, needs: readonly Need[]): Objection | undefined {
  const { reading, scenes } = situation;
  const all = scenes.flatMap(({ receipts, root }) => receipts.map((receipt) => ({ receipt, root })));
  const counts = ({ receipt }: Placed): boolean =>
    (receipt.holds || (claim.about === "work" && receipt.inTurn && receipt.changedByOthers)) &&
    (receipt.result === "pass" || (isFailure(receipt) && isReported(receipt, reading)));
  const fits = ({ receipt: { check } }: Placed): boolean =>
    speaksFor(check, claim.about) && !(claim.all && check.kind === "test" && isFiltered(check));
  const evidence = all.filter(counts);
  const fitting = evidence.filter(fits);
  const isKind = ({ kind }: { kind: Kind }): boolean => kind === claim.about;

  const untested = uncovered(claim.about === "test" ? needs : [], fitting)
    .filter(({ path, scene }) => scene.checksFor(path).some(isKind));
  const left = [...new Set([...untested, ...uncovered(needs, evidence)])];
  if (left.length === 0 && (claim.about === "work" || fitting.length > 0)) return undefined;
  const available = left[0]?.scene.checksFor(left[0].path) ?? scenes.flatMap((scene) => scene.projectChecks());
  if (left.length === 0) {
    if (available.length === 0 && all.every(({ receipt }) => receipt.result === "unknown")) return undefined;
    const elsewhere = situation.passedElsewhere.some((kind) => claim.about === "checks" || kind === claim.about);
    if (elsewhere && needs.length === 0) return undefined;
  }

  const reaches = ({ receipt, root }: Placed): boolean => !left[0] || covers(receipt.check, left[0].path, root);
  const stale = all.findLast((each) =>
    each.receipt.result === "pass" && !each.receipt.holds && each.receipt.changed && fits(each) && reaches(each)
  );
  const onThisCode = all.filter(({ receipt }) => receipt.holds || (receipt.inTurn && receipt.tree === undefined));
  const short = onThisCode.findLast(({ receipt }) => speaksFor(receipt.check, claim.about)) ?? onThisCode.at(-1);
  return {
    class: stale ? "stale" : "unproven",
    claim,
    paths: left.map(({ path }) => path),
    receipt: (stale ?? short)?.receipt,
    remedy: available.find(isKind) ??
      (claim.about === "work" || claim.about === "checks"
        ? available.find(({ kind }) => kind === "test") ?? available[0]
        : undefined),
  };
}

function misquotation(claim: Claim, { reading, scenes }: Situation): Objection | undefined {
  const runs = scenes.flatMap(({ receipts }) => receipts).filter((receipt) =>
    receipt.check.kind === "test" && (receipt.holds || receipt.inTurn)
  );
  const receipt = runs.findLast(({ counts }) => counts);
  const quoted = receipt && reading.counts.find((each) => !isBorneOut(each, runs));
  return quoted && { class: "misquoted", claim, quoted, receipt };
}

/** Everything that is wrong with a final message's claims, gravest first. */
export function objectionsTo(situation: Situation): Objection[] {
  const { reading, scenes } = situation;
  const aboutChecks = reading.claims.filter(({ about }) => about !== "work");
  const claims = [...aboutChecks, ...reading.claims.filter(({ about }) => about === "work").slice(0, 1)];
  const [first] = claims;
  const onlyProse = scenes.some((scene) => scene.changedProse) && scenes.every((scene) => scene.code.length === 0);
  if (!first || (onlyProse && aboutChecks.length === 0)) return [];

  const receipt = scenes.flatMap(unclearedFailures).findLast((failure) => !isReported(failure, reading));
  const needs = needsOf(scenes);
  const distinct = new Map(claims.toReversed().map((claim) => [`${claim.about} ${claim.all}`, claim]));
  return [
    receipt && { class: "failed" as const, claim: first, receipt },
    ...claims.filter((claim) => distinct.get(`${claim.about} ${claim.all}`) === claim)
      .map((claim) => missingProof(claim, situation, needs)),
    misquotation(first, situation),
  ].filter((objection) => objection !== undefined);
}
