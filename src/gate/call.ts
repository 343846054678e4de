import { basename, dirname, join } from "pathe";
import { expandHome } from "../platform/config.ts";
import { realPath } from "../platform/paths.ts";
import type { Place } from "../platform/place.ts";
import { effectsOf } from "../shell/effects.ts";
import { asGit, type GitCommand } from "../shell/git.ts";
import { Globber } from "../shell/glob.ts";
import type { Line, Run } from "../shell/line.ts";
import { resolvePath } from "../shell/state.ts";
import { isGlob, type Touch } from "../shell/touch.ts";
import type { Action } from "./action.ts";

/** A touch with its symlinks followed. A glob stands once as itself and once for each path that it matches. */
export interface Access extends Touch {
  /** The path before its last symlink was followed. */
  readonly named: string;
  /** The glob that matched it. */
  readonly pattern?: string;
  readonly run?: Run;
}

/** What an action really runs and touches. Rules see this, never the words of a command. */
export interface Call extends Place {
  readonly action: Action;
  readonly line?: Line;
  readonly runs: readonly Run[];
  readonly gits: readonly GitCommand[];
  readonly accesses: readonly Access[];
  /** It may change files that `accesses` does not list. */
  readonly opaque: boolean;
}

function accessesOf(touches: readonly (Touch & { readonly run?: Run })[]): Access[] {
  const globber = new Globber();
  const folders = new Map<string, string>();
  const follow = (touch: Touch, path: string, pattern?: string): Access => {
    const folder = dirname(path);
    if (!folders.has(folder)) folders.set(folder, realPath(folder));
    const named = join(folders.get(folder)!, basename(path));
    // Deleting a symlink leaves its target alone.
    return { ...touch, named, path: touch.mode === "delete" ? named : realPath(named), pattern };
  };
  return touches.flatMap((touch) => [
    follow(touch, touch.path),
    ...(touch.run && isGlob(touch.path) ? globber.expand(touch.path) : []).map((path) =>
      follow(touch, path, touch.path)
    ),
  ]);
}

/** Throws `ShellLimitError` for a command line past the reader's limits. */
export async function readCall(action: Action, place: Place): Promise<Call> {
  if (action.type === "shell") {
    const line = (await import("../shell/read.ts")).readLine(action.command, place.folder);
    const { runs } = line;
    return {
      ...place,
      action,
      line,
      runs,
      gits: runs.flatMap((run) => asGit(run) ?? []),
      accesses: accessesOf(runs.flatMap((run) => effectsOf(run).touches.map((touch) => ({ ...touch, run })))),
      opaque: runs.some((run) => effectsOf(run).opaque),
    };
  }
  const touches = action.type === "files" ? action.touches : [];
  const placed = touches.map((touch) => ({ ...touch, path: resolvePath(place.folder, expandHome(touch.path)) }));
  return { ...place, action, runs: [], gits: [], accesses: accessesOf(placed), opaque: action.type === "mcp" };
}
