import type { Host } from "../host.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { copilot } from "./copilot.ts";
import { omp } from "./omp.ts";
import { opencode } from "./opencode.ts";

export const HOSTS: readonly Host[] = [claude, codex, gemini, copilot, opencode, omp];
