import type { Sandbox } from "../../support/sandbox.ts";
import type { Reply, Wire } from "./wire.ts";

export interface Launch {
  /** Where the scripted model listens. */
  readonly url: string;
  readonly prompt: string;
  /** The throwaway home, for a host that takes the model's address only from a file. */
  readonly home: string;
  /** It goes on with the last session of this home and project. The shared story also passes with a new one. */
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
  /** Other programs that it needs on the PATH, such as its runtime: installs them, and gives each one's path by name. */
  companions?(): Promise<Readonly<Record<string, string>>>;
  /** What a user would have done in the home before installing tezgah, such as choosing how to sign in. */
  prepare?(box: Sandbox): void | Promise<void>;
  /** More flags for `tezgah setup --install`. */
  readonly setupFlags?: readonly string[];
  /** How its model calls the shell tool. */
  shell(command: string): NonNullable<Reply["call"]>;
  /** The environment must switch off everything that would reach the network, since not every machine can. */
  launch(launch: Launch): { readonly args: readonly string[]; readonly env: Readonly<Record<string, string>> };
  /** What the host showed the user on behalf of hooks. Absent where it shows nothing without a terminal. */
  notices?(stdout: string, stderr: string): string[];
}
