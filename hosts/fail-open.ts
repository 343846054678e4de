import { shellWord } from "../src/platform/self.ts";

/** A hook's command line that ends well even if tezgah is missing or crashes, for hosts that would refuse the call. */
export function failingOpen(executable: string, words: string, shell: "bash" | "powershell"): string {
  return shell === "bash"
    ? `${shellWord(executable)} hook ${words} || true`
    : `& '${executable.replaceAll("'", "''")}' hook ${words}; exit 0`;
}
