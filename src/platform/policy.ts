import { join } from "pathe";
import type { ConfigFile } from "./config-schema.ts";
import type { Config } from "./config.ts";
import { configFolder } from "./paths.ts";
import { readState, writeState } from "./stored.ts";

/** From loosest to strictest. */
const MODES = ["off", "warn", "ask", "block"] as const;
export const PATH_CLASSES = ["auto", "gated", "kernel"] as const;

export type Mode = typeof MODES[number];
export type PathClass = typeof PATH_CLASSES[number];
export type Allowance = NonNullable<ConfigFile["allow"]>[number];

// A repository's config is someone else's text. What it tightens applies at once. What it loosens is put as a
// sentence, and applies once the user has accepted that sentence.

interface Accepted {
  readonly projects: Readonly<Record<string, readonly string[]>>;
}

function acceptedFile(): string {
  return join(configFolder(), "accepted.json");
}

function isAccepted({ projectFolder = "" }: Config, loosening: string | undefined): boolean {
  return !loosening || (readState<Accepted>(acceptedFile())?.projects[projectFolder]?.includes(loosening) ?? false);
}

function modeLoosening({ user, project }: Config, id: string, standard: Mode): string | undefined {
  const [own, wanted] = [user.rules?.[id] ?? standard, project.rules?.[id]];
  return wanted && MODES.indexOf(wanted) < MODES.indexOf(own) ? `set the rule ${id} to ${wanted}` : undefined;
}

function allowanceLoosening({ rule, command, path }: Allowance): string {
  return `exempt the ${command ? "command" : "path"} ${JSON.stringify(command ?? path)} from the rule ${rule}`;
}

function autonomyLoosening({ user, project }: Config): string | undefined {
  return user.autonomy && project.autonomy && project.autonomy > user.autonomy
    ? `raise autonomy to ${project.autonomy}`
    : undefined;
}

/** A more specific glob wins, so any class below the user's strictest could open one of their paths. */
function classLoosening({ user }: Config, [glob, name]: [string, PathClass]): string | undefined {
  const isLooser = Object.values(user.paths ?? {}).some((own) =>
    PATH_CLASSES.indexOf(name) < PATH_CLASSES.indexOf(own)
  );
  return isLooser ? `let the class ${name} of ${JSON.stringify(glob)} outrank your own path classes` : undefined;
}

export function modeOf(config: Config, id: string, standard: Mode): Mode {
  const wanted = config.project.rules?.[id];
  return wanted && isAccepted(config, modeLoosening(config, id, standard))
    ? wanted
    : config.user.rules?.[id] ?? standard;
}

export function allowancesFor(config: Config, id: string): Allowance[] {
  const isFor = ({ rule }: Allowance): boolean => rule === id;
  const accepted = config.project.allow?.filter((each) => isFor(each) && isAccepted(config, allowanceLoosening(each)));
  return [...config.user.allow?.filter(isFor) ?? [], ...accepted ?? []];
}

export function autonomyOf(config: Config): ConfigFile["autonomy"] {
  return (isAccepted(config, autonomyLoosening(config)) ? config.project.autonomy : undefined) ?? config.user.autonomy;
}

/** Lists of globs and their classes. In each the longest match counts, and of those the strictest. */
export function pathClassesOf(config: Config): [string, PathClass][][] {
  const [own, wanted] = [Object.entries(config.user.paths ?? {}), Object.entries(config.project.paths ?? {})];
  const accepted = wanted.filter((entry) => isAccepted(config, classLoosening(config, entry)));
  return [[...own.filter(([glob]) => !accepted.some(([other]) => other === glob)), ...accepted], wanted];
}

/** All that the project's config would loosen. `standards` has each rule's default mode. */
export function looseningsOf(
  config: Config,
  standards: ReadonlyMap<string, Mode>,
): { text: string; accepted: boolean }[] {
  const { allow = [], paths = {} } = config.project;
  return [
    ...[...standards].map(([id, standard]) => modeLoosening(config, id, standard)),
    ...allow.map(allowanceLoosening),
    autonomyLoosening(config),
    ...Object.entries(paths).map((entry) => classLoosening(config, entry)),
  ].filter((text) => text !== undefined).map((text) => ({ text, accepted: isAccepted(config, text) }));
}

export function acceptLoosenings({ projectFolder = "" }: Config, texts: readonly string[]): void {
  const projects = { ...readState<Accepted>(acceptedFile())?.projects, [projectFolder]: texts };
  writeState(acceptedFile(), { projects } satisfies Accepted);
}
