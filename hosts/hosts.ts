import type { Host } from "../src/setup/host.ts";
import { claude } from "./claude/plugin.ts";
import { codex } from "./codex/wiring.ts";
import { cursor } from "./cursor/wiring.ts";
import { dsh } from "./dsh/wiring.ts";
import { gemini } from "./gemini/wiring.ts";
import { copilot } from "./copilot/wiring.ts";
import { omp } from "./omp/wiring.ts";
import { opencode } from "./opencode/wiring.ts";

export const HOSTS: readonly Host[] = [
  claude,
  codex,
  cursor,
  opencode,
  dsh,
  omp,
  gemini,
  copilot,
];
