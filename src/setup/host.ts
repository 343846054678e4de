import type { Part } from "./parts/part.ts";

/** One moment of a staged session, for `demo` and `setup --report --live`. */
export type Step =
  | { readonly type: "prompt" }
  | { readonly type: "before-tool"; readonly command: string }
  | { readonly type: "after-tool"; readonly command: string; readonly exit: number; readonly output: string }
  | { readonly type: "stop"; readonly message: string };

export interface Stage {
  readonly session: string;
  readonly call: string;
  readonly folder: string;
}

/** A hook's output, as the host would take it. */
export interface Heard {
  readonly refusal?: string;
  readonly notice?: string;
}

/** All that setup knows about a host. Installing, reporting and uninstalling derive from it. */
export interface Host {
  readonly id: string;
  readonly title: string;
  /** The host counts as present when one of these is on the PATH, or its folder exists. */
  readonly programs: readonly string[];
  folder(): string;
  /** What arms it, given the path of tezgah's executable. */
  parts(executable: string): readonly Part[];
  /** Reasons why wiring that is in place will not fire in this folder. */
  obstacles?(folder: string): readonly string[];
  /** The payload that the host would send for a step, and the name of the event that it is wired under. */
  sample(step: Step, stage: Stage): { readonly event: string; readonly payload: object };
  hear(output: unknown): Heard;
}
