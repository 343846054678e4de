import type { Run } from "./line.ts";
import { isListed, parseArguments } from "./options.ts";
import { printedBy } from "./printed.ts";
import { FILE_PROGRAMS } from "./programs/files.ts";
import { GIT_PROGRAMS } from "./programs/git.ts";
import { INTERPRETER_PROGRAMS } from "./programs/interpreters.ts";
import { TEXT_PROGRAMS } from "./programs/text.ts";
import { resolvePath } from "./state.ts";
import type { Effects, Touch } from "./touch.ts";

const PROGRAMS = [...GIT_PROGRAMS, ...TEXT_PROGRAMS, ...FILE_PROGRAMS, ...INTERPRETER_PROGRAMS];

const remembered = new WeakMap<Run, Effects>();

function ownEffects(run: Run): Effects {
  if (run.program === "") return { touches: [] };
  const name = run.program.replace(/(?<=^(python|pypy))[\d.]+$/, "");
  const program = PROGRAMS.find(({ names }) => names.includes(name) && isListed(names, name));
  return program?.effects(parseArguments(run.args, program), run) ?? { touches: [], opaque: true };
}

/** The paths that a run reads, writes and deletes, by its arguments and its redirects. They are absolute. */
export function effectsOf(run: Run): Effects {
  const known = remembered.get(run);
  if (known) return known;
  const { touches, opaque } = ownEffects(run);
  const place = (path?: string): string | undefined => path && resolvePath(run.folder, path);
  const named = touches.map((touch): Touch => (
    { ...touch, path: place(touch.path)!, from: place(touch.from), to: place(touch.to) }
  ));
  const redirected = run.redirects.map(({ mode, path }): Touch => {
    if (mode === "read") return { mode, path };
    const text = run.stdout.type === "file" && run.stdout.path === path ? printedBy(run) : undefined;
    return { mode: "write", path, append: mode === "append", text };
  });
  const effects = {
    touches: [...named, ...redirected].filter(({ path }) => !/^\/dev\/(null|std|tty|fd\/)/.test(path)),
    opaque,
  };
  remembered.set(run, effects);
  return effects;
}

/** Whether a run may change any file. */
export function mayWrite(run: Run): boolean {
  const { touches, opaque } = effectsOf(run);
  return opaque === true || touches.some(({ mode }) => mode !== "read");
}
