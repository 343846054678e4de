import type { Facts, Run } from "./line.ts";

/** Marks an ending that cannot happen, such as `true` failing. */
export const NEVER = Symbol("never");
export type Path = Facts | typeof NEVER;

/** What is known after a piece of shell ends with status 0, and with any other. */
export interface Flow {
  readonly zero: Path;
  readonly nonZero: Path;
  /** The part of `nonZero` that `set -e` lets go on, as when the left side of `&&` fails. */
  readonly tolerated: Path;
}

export const ENDED: Flow = { zero: NEVER, nonZero: NEVER, tolerated: NEVER };

/** Keeps `join` constant in time. Facts past it are not recorded, which can only make a result unknown. */
const MOST_FACTS = 128;

export function succeeds(facts: Path): Flow {
  return { zero: facts, nonZero: NEVER, tolerated: NEVER };
}

export function fails(facts: Path): Flow {
  return { zero: NEVER, nonZero: facts, tolerated: NEVER };
}

export function eitherWay(facts: Path): Flow {
  return { zero: facts, nonZero: facts, tolerated: NEVER };
}

export function withFact(earlier: Path, run: Run, passed: boolean): Path {
  if (earlier === NEVER) return NEVER;
  const count = (earlier?.count ?? 0) + 1;
  return count > MOST_FACTS ? earlier : { run, passed, earlier, count };
}

export function decidedBy(run: Run, facts: Path): Flow {
  return { zero: withFact(facts, run, true), nonZero: withFact(facts, run, false), tolerated: NEVER };
}

/** What is known whichever of two paths was taken. */
export function join(a: Path, b: Path): Path {
  if (a === NEVER) return b;
  if (b === NEVER) return a;
  while (a && b && a !== b) {
    if (a.count >= b.count) a = a.earlier;
    else b = b.earlier;
  }
  return a && b;
}

export function joinFlows(a: Flow, b: Flow): Flow {
  return {
    zero: join(a.zero, b.zero),
    nonZero: join(a.nonZero, b.nonZero),
    tolerated: join(a.tolerated, b.tolerated),
  };
}

/** What is known whatever the status was. */
export function regardless(flow: Flow): Path {
  return join(flow.zero, flow.nonZero);
}

export function factsOf(path: Path): Facts {
  return path === NEVER ? undefined : path;
}
