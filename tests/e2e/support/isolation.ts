import { runProgram } from "../../../src/platform/process.ts";

const NETWORK = ["--map-root-user", "--net"];
/** Whatever a host leaves running then ends with it. */
const PROCESSES = ["--pid", "--fork", "--kill-child", "--mount-proc"];
const RAISE_LOOPBACK = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];

async function strictestAllowed(): Promise<readonly string[]> {
  for (const flags of [[...NETWORK, ...PROCESSES], NETWORK]) {
    const words = ["unshare", ...flags, ...RAISE_LOOPBACK];
    if ((await runProgram([...words, "true"], { folder: "/", input: "" })).exit === 0) return words;
  }
  return [];
}

/** Put before a command, these words leave it no network but loopback. Empty where the system does not allow that. */
export const ISOLATED: readonly string[] = await strictestAllowed();
