import { cancel, confirm, intro, isCancel, multiselect, note, text } from "@clack/prompts";
import type { Host } from "./host.ts";

/** What the wizard asks. The flags given with it are its starting values. */
export interface Choices {
  readonly hosts: readonly Host[];
  readonly roots?: string;
  readonly adopt: boolean;
  readonly trust: boolean;
}

class Cancelled extends Error {}

async function answer<T>(prompt: Promise<T | symbol>): Promise<T> {
  const value = await prompt;
  if (isCancel(value)) throw new Cancelled();
  return value as T;
}

export interface Wizard {
  readonly known: readonly Host[];
  readonly given: Choices;
  /** Whether the hosts still hold wiring of tezgah's predecessors. */
  hasPredecessors(hosts: readonly Host[]): boolean;
  /** What an install with these choices would do. It must change nothing. */
  preview(choices: Choices): Promise<string>;
}

async function ask({ known, given, hasPredecessors, preview }: Wizard): Promise<Choices> {
  const ids = await answer<string[]>(multiselect({
    message: "Which hosts should tezgah guard?",
    options: known.map(({ id, title }) => ({ value: id, label: title })),
    initialValues: given.hosts.map(({ id }) => id),
    required: false,
  }));
  const hosts = ids.map((id) => given.hosts.find((host) => host.id === id) ?? known.find((host) => host.id === id)!);
  const roots = given.roots ??
    await answer<string>(text({ message: "Only below these folders? Leave it empty to keep things as they are." }));
  const adopt = given.adopt ||
    (hasPredecessors(known) &&
      await answer<boolean>(confirm({ message: "An earlier tezgah is still wired. Move its wiring aside?" })));
  const choices = { hosts, roots: roots?.trim() || undefined, adopt, trust: true };
  note(await preview(choices), "The plan");
  if (!await answer<boolean>(confirm({ message: "Go ahead?", initialValue: false }))) throw new Cancelled();
  return choices;
}

/** Asks on the terminal and shows the plan. Gives the choices after the final yes, and otherwise nothing. */
export async function runWizard(wizard: Wizard): Promise<Choices | undefined> {
  intro("tezgah setup");
  try {
    return await ask(wizard);
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    cancel("Stopped.");
    return undefined;
  }
}
