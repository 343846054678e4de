import { pathToFileURL } from "node:url";
import { messageOf } from "../../src/platform/faults.ts";
import { payloadOf, readInputs } from "../input.ts";
import { playOmp } from "../omp/stand-in.ts";
import { bridgeFile as ompBridge } from "../omp/wiring.ts";
import { playOpencode } from "../opencode/stand-in.ts";
import { bridgeFile as opencodeBridge } from "../opencode/wiring.ts";

/**
 * `tezgah hook <host> --through-bridge`: loads the installed bridge as its host would, and plays one payload to it.
 * It takes no path, or it would be a way to run any code as tezgah.
 */
export async function rehearseBridge(host: string): Promise<number> {
  try {
    if (host !== "omp" && host !== "opencode") throw new Error(`${host} has no bridge`);
    const [file, play] = host === "omp" ? [ompBridge(), playOmp] : [opencodeBridge(), playOpencode];
    const [input] = [...readInputs(false)];
    console.log(JSON.stringify(await play(await import(pathToFileURL(file).href), payloadOf(input!))));
    return 0;
  } catch (error) {
    console.error(messageOf(error));
    return 1;
  }
}
