import { deadlineSignal } from "./deadline.ts";
import { isFolder } from "./files.ts";

export class GitError extends Error {}

/** Git was stopped at the deadline. */
export class GitTimeout extends GitError {}

export interface GitCall {
  readonly folder: string;
  readonly env?: Record<string, string>;
  readonly input?: string;
  /** Exit codes besides 0 that are an answer and not an error. */
  readonly accept?: readonly number[];
}

/** A repository's config can name programs for git to start. No call of ours may run one, or fetch, or lock. */
const SAFE_OPTIONS = ["--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never"];

let inherited: Record<string, string> | undefined;

/** Inside a git hook, variables such as GIT_INDEX_FILE would point our calls at the wrong files. */
function environment(): Record<string, string> {
  return inherited ??= {
    ...Object.fromEntries(
      Object.entries(Deno.env.toObject()).filter(([name]) => !/^GIT_(?!CONFIG_(?!PARAM)|EXEC_PATH)/.test(name)),
    ),
    LC_ALL: "C",
    GIT_NO_LAZY_FETCH: "1",
  };
}

function start(args: readonly string[], call: GitCall, options: Deno.CommandOptions): Deno.ChildProcess {
  try {
    return new Deno.Command("git", {
      args: [...SAFE_OPTIONS, ...args],
      cwd: call.folder,
      clearEnv: true,
      env: { ...environment(), ...call.env },
      stdin: call.input === undefined ? "null" : "piped",
      ...options,
    }).spawn();
  } catch (cause) {
    if (!(cause instanceof Deno.errors.NotFound)) throw new GitError(`git could not be started: ${cause}`, { cause });
    throw new GitError(isFolder(call.folder) ? "git is not on the PATH" : `"${call.folder}" is gone`, { cause });
  }
}

async function feed(child: Deno.ChildProcess, input: string | undefined): Promise<void> {
  if (input === undefined) return;
  const writer = child.stdin.getWriter();
  try {
    await writer.write(new TextEncoder().encode(input));
    await writer.close();
  } catch (error) {
    // Git stopped reading, and its exit status says why.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export async function gitBytes(args: readonly string[], call: GitCall): Promise<Uint8Array> {
  const signal = deadlineSignal();
  const child = start(args, call, { stdout: "piped", stderr: "piped", signal });
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), feed(child, call.input)]);
  if (code === 0 || call.accept?.includes(code)) return stdout;
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  if (signal?.aborted) throw new GitTimeout(`git ${command} took too long`);
  const complaint = new TextDecoder().decode(stderr).trim().split("\n")[0] || `exit code ${code}`;
  throw new GitError(`git ${command} failed in "${call.folder}": ${complaint}`);
}

export async function git(args: readonly string[], call: GitCall): Promise<string> {
  return new TextDecoder().decode(await gitBytes(args, call));
}

/** The output of a command that was given `-z`. */
export async function gitList(args: readonly string[], call: GitCall): Promise<string[]> {
  return (await git(args, call)).split("\0").slice(0, -1);
}

/** Starts a command that may outlive this process. */
export async function gitInBackground(args: readonly string[], call: GitCall): Promise<void> {
  const child = start(args, call, { stdout: "null", stderr: "null", detached: true });
  await feed(child, call.input);
  child.unref();
}
