import { basename, dirname, join } from "pathe";
import type { Actor } from "../evidence/ledger.ts";
import { expandHome } from "../platform/config.ts";
import { stat } from "../platform/files.ts";
import { homeFolder, isInside, realPath } from "../platform/paths.ts";
import { oneLine } from "../platform/phrases.ts";
import type { Place } from "../platform/place.ts";
import { effectsOf } from "../shell/effects.ts";
import { asGit, type GitCommand } from "../shell/git.ts";
import { Globber } from "../shell/glob.ts";
import { type Line, type Run, UNKNOWN } from "../shell/line.ts";
import { resolvePath } from "../shell/state.ts";
import { isGlob, type Touch } from "../shell/touch.ts";
import { type Action, asBash } from "./action.ts";
import type { McpReading } from "./mcp.ts";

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
  /** Who makes it. Absent for `explain`. */
  readonly actor?: Actor;
  readonly mcp?: McpReading;
  /** Whether the user's allow-list exempts a path from the rule that is being asked. */
  isExempt?(path: string): boolean;
}

function accessesOf(touches: readonly (Touch & { readonly run?: Run })[]): Access[] {
  const globber = new Globber();
  const folders = new Map<string, string>();
  const targets = new Map<string, string>();
  const follow = (touch: Touch, path: string, pattern?: string): Access => {
    const folder = dirname(path);
    if (!folders.has(folder)) folders.set(folder, realPath(folder));
    const named = join(folders.get(folder)!, basename(path));
    if (!targets.has(named)) targets.set(named, stat(named, "keep")?.isSymlink ? realPath(named) : named);
    // Deleting a symlink leaves its target alone.
    return { ...touch, named, path: touch.mode === "delete" ? named : targets.get(named)!, pattern };
  };
  return touches.flatMap((touch) => [
    follow(touch, touch.path),
    ...((touch.run || touch.mode === "read") && isGlob(touch.path) ? globber.expand(touch.path) : []).map((path) =>
      follow(touch, path, touch.path)
    ),
  ]);
}

/** Throws `ShellLimitError` for a command line past the reader's limits. */
export async function readCall(action: Action, place: Place, actor?: Actor): Promise<Call> {
  const mcp = action.type === "mcp" ? (await import("./mcp.ts")).readMcp(action.tool, action.input) : undefined;
  const command = action.type === "shell" ? await asBash(action) : mcp?.command;
  const line = command === undefined ? undefined : (await import("../shell/read.ts")).readLine(command, place.folder);
  const runs = line?.runs ?? [];
  const absolute = (path?: string): string | undefined => path && resolvePath(place.folder, expandHome(path));
  const given = (action.type === "files" ? action.touches : mcp?.touches ?? []).map((touch) => (
    { ...touch, path: absolute(touch.path) ?? "", from: absolute(touch.from), to: absolute(touch.to) }
  ));
  return {
    ...place,
    action,
    actor,
    mcp,
    line,
    runs,
    gits: runs.flatMap((run) => asGit(run) ?? []),
    accesses: accessesOf([
      ...given,
      ...runs.flatMap((run) => effectsOf(run).touches.map((touch) => ({ ...touch, run }))),
    ]),
    opaque: mcp?.onlyReads === false || runs.some((run) => effectsOf(run).opaque),
  };
}

/** A path as an agent would recognise it in a message. */
export function shown(path: string, { folder }: Place): string {
  const short = isInside(path, folder) && path !== folder
    ? path.slice(folder.length + 1)
    : path.replace(`${homeFolder()}/`, "~/");
  return oneLine(short.replaceAll(UNKNOWN, "…"));
}
