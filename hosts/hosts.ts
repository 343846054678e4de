import type { Host } from "../src/setup/host.ts";
import { claude } from "./claude/wiring.ts";

export const HOSTS: readonly Host[] = [
  claude,
  // codex
  // cursor
  // opencode
  // dsh
  // omp
  // gemini
  // copilot
];
