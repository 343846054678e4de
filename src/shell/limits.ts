export const DEEPEST_NESTING = 64;

/** A command line that is too deep or too large to read. */
export class ShellLimitError extends Error {}

export function tooDeep(): ShellLimitError {
  return new ShellLimitError(`the command nests more than ${DEEPEST_NESTING} levels deep`);
}

/** Loops, functions and variables can make a short line expand without end. This keeps the work linear. */
export class Budget {
  #left: number;

  constructor(sourceLength: number) {
    this.#left = 2_000_000 + 64 * sourceLength;
  }

  /** While this holds, a loop is read once for each value instead of once with an unknown one. */
  get isAmple(): boolean {
    return this.#left > 1_500_000;
  }

  spend(amount: number): void {
    this.#left -= amount;
    if (this.#left < 0) throw new ShellLimitError("the command expands to far more than its own length");
  }
}
