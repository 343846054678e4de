import { dirname } from "pathe";
import { homeFolder, isInside, realPath } from "../../platform/paths.ts";
import { isListed } from "../../shell/options.ts";
import { type Access, type Call, shown } from "../call.ts";
import type { Rule } from "../rule.ts";

const MAY_DISCARD =
  "reset checkout restore switch clean stash rm worktree checkout-index read-tree reflog gc prune update-ref submodule";
const SYSTEM =
  /^(\/(bin|boot|dev|etc|home|lib|lib64|opt|root|sbin|srv|usr(\/(bin|lib|local))?|var(\/lib)?|Users|System|Library|Applications)|[A-Za-z]:(\/(Users|Windows))?|\/mnt\/[a-z])\/?$/;
const IN_HOME = /^(Documents|Desktop|Downloads|Pictures|Projects|Library|\.ssh|\.gnupg|\.aws|\.config|\.local)$/i;
const GIT_STORE = /\/\.git(\/(objects(\/pack)?|refs(\/heads)?|HEAD|index|packed-refs|logs))?$/;
/** A last part that matches everything in its folder, or everything hidden. */
const EVERYTHING = /(\/(\*\*?|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?\?\*))+$/;

function isScratch(path: string, { repository }: Call): boolean {
  const isTemporary = /^\/(private\/)?(tmp|var\/(tmp|folders))\//.test(path) && !isInside(path, realPath(homeFolder()));
  return isTemporary && !(repository && isInside(path, repository.root));
}

/** What a deletion would take, if it is one of the things that no task needs gone. */
function lostTo(access: Access, call: Call): string | undefined {
  const { repository } = call;
  // `find` hands its command every file below, so no flag is needed.
  const isDeep = access.deep || access.run?.wrappers.some(({ program }) => isListed("find xargs", program));
  const path = access.path.replace(EVERYTHING, "") || "/";
  if (GIT_STORE.test(path) && !isScratch(path, call)) {
    const isOwn = !repository || !isInside(path, repository.root) || isInside(path, `${repository.root}/.git`);
    // The history of a clone inside the project is upstream's, and removing it is how code gets vendored.
    if (isOwn) return "the repository's history";
  }
  if (!isDeep || (access.to !== undefined && path !== access.path)) return undefined;
  const home = realPath(homeFolder());
  if (path === "/" || SYSTEM.test(path)) return "the system's files";
  if (isInside(home, path)) return "the home folder";
  if (dirname(path) === home && IN_HOME.test(path.slice(home.length + 1))) return "the user's own files";
  const roots = repository ? [repository.root, dirname(repository.commonFolder)] : [];
  const holdsRoot = roots.some((root) => isInside(root, path)) ||
    (!repository && path === call.folder && !isScratch(`${path}/`, call));
  return holdsRoot ? "the whole project" : undefined;
}

export const destroy: Rule = {
  id: "destroy",
  mode: "block",
  summary: "discarding uncommitted work, and deleting the project, its history or the home folder",
  briefed: true,
  async judge(call) {
    for (const access of call.accesses) {
      const lost = access.mode === "delete" && lostTo(access, call);
      if (lost) {
        return `Removing ${
          shown(access.named, call)
        } would destroy ${lost}. Delete only the paths that you mean, by name.`;
      }
    }
    if (!call.gits.some(({ name }) => isListed(MAY_DISCARD, name))) return undefined;
    return (await import("../discards.ts")).discardedBy(call);
  },
};
