import { dirname, isAbsolute, join, normalize } from "pathe";
import { stat } from "./files.ts";

export function homeFolder(): string {
  const home = Deno.env.get("HOME") || Deno.env.get("USERPROFILE");
  if (!home) throw new Error("Cannot find the home folder: HOME is not set");
  return normalize(home);
}

function ownFolder(variable: string, fallback: string): string {
  const base = Deno.env.get(variable);
  return join(base && isAbsolute(base) ? base : join(homeFolder(), fallback), "tezgah");
}

export function configFolder(): string {
  return ownFolder("XDG_CONFIG_HOME", ".config");
}

export function cacheFolder(): string {
  return ownFolder("XDG_CACHE_HOME", ".cache");
}

export function defaultPrefix(): string {
  return Deno.env.get("TEZGAH_PREFIX") || ownFolder("XDG_DATA_HOME", ".local/share");
}

/** True when `path` is `folder` or lies below it. Both must be normalised. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The folder itself and each one above it. */
export function* ancestors(folder: string): Generator<string> {
  for (let last = ""; folder !== last; last = folder, folder = dirname(folder)) yield folder;
}

const LONGEST_PATH = 4096;

/** Resolves symlinks in as much of the path as exists. */
export function realPath(path: string): string {
  if (path.length > LONGEST_PATH || !isAbsolute(path)) return path;
  for (const folder of ancestors(path)) {
    if (stat(folder)) return join(Deno.realPathSync(folder), path.slice(folder.length));
  }
  return path;
}

/** A short id for any text. Not cryptographic: `crypto.subtle` is asynchronous and slow to start. */
export function hashOf(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul((high << 5 | high >>> 27) ^ low, 0x85ebca6b);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** A file name for any text, readable at the start and unique by its hash. */
export function fileNameFor(text: string): string {
  return `${text.slice(-40).replace(/[^A-Za-z0-9]+/g, "-").replace(/^-/, "")}-${hashOf(text)}`;
}
