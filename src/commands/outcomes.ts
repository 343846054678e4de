import { homeFolder } from "../platform/paths.ts";
import type { Outcome } from "../setup/host.ts";
import { columns } from "./layout.ts";

export function outcomeTable(outcomes: readonly Outcome[]): string {
  const home = `${homeFolder()}/`;
  return columns(outcomes.map(({ state, subject, detail }) => [state, subject, detail.replaceAll(home, "~/")]));
}
