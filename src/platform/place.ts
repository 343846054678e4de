import { resolve } from "pathe";
import { type Config, loadConfig } from "./config.ts";
import { realPath } from "./paths.ts";
import { findRepository, type Repository } from "./repository.ts";

/** Where an agent or a person stands. */
export interface Place {
  /** Real and absolute. */
  readonly folder: string;
  readonly repository: Repository | undefined;
  readonly config: Config;
}

export async function placeAt(path: string, remember = true): Promise<Place> {
  const folder = realPath(resolve(path));
  const repository = findRepository(folder);
  return { folder, repository, config: await loadConfig(folder, repository, remember) };
}
