import type { Wire } from "./wire.ts";

export interface Launch {
  /** Where the scripted model listens. */
  readonly url: string;
  readonly prompt: string;
  /** It goes on with the last session of this home and project. */
  readonly resumes: boolean;
}

/** A real coding-agent host, and how to run one turn of it without a terminal. */
export interface Host {
  /** As `tezgah setup --hosts` names it. */
  readonly id: string;
  /** Its name on the PATH. */
  readonly program: string;
  readonly wire: Wire;
  /** Installs the pinned version, and gives the path of its executable. */
  install(): Promise<string>;
  /** The environment must switch off everything that would reach the network, since not every machine can. */
  launch(launch: Launch): { readonly args: readonly string[]; readonly env: Readonly<Record<string, string>> };
  /** What the host showed the user on behalf of hooks. */
  notices(stdout: string): string[];
}
