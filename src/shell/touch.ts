/** One thing done to one path, by a program on a command line or by a host's file tool. */
export interface Touch {
  /** `read` means that the content gets out. `alter` changes a file's mode, owner or times, or makes a folder. */
  readonly mode: "read" | "write" | "delete" | "alter";
  /** Absolute where it can be known. It may hold globs and `UNKNOWN`. */
  readonly path: string;
  /** It reaches everything below a folder. */
  readonly deep?: boolean;
  /** A write that keeps what was there. */
  readonly append?: boolean;
  /** The text written, as far as the call shows it. */
  readonly text?: string;
  /** The text that `text` takes the place of, when the write edits part of a file. */
  readonly replaces?: string;
  readonly everywhere?: boolean;
  /** For a copy or a move: the path at the other end. */
  readonly from?: string;
  readonly to?: string;
}

/** What a program does to files. Paths are as they were typed. */
export interface Effects {
  readonly touches: readonly Touch[];
  /** It may also change files that it does not name. */
  readonly opaque?: boolean;
}

export function touching(mode: Touch["mode"], paths: readonly string[], more: Partial<Touch> = {}): Touch[] {
  return paths.filter((path) => path !== "" && path !== "-").map((path) => ({ ...more, mode, path }));
}

export function isGlob(path: string): boolean {
  return /[*?[]/.test(path);
}
