import type { Host } from "../host.ts";
import { claude } from "./claude.ts";

export const HOSTS: readonly Host[] = [claude];
