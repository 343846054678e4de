import assert from "assert";
import type { Session } from "./session.ts";
import { BRIEFING, claim } from "./steps.ts";

/** The host must go on working while tezgah's executable is gone, and while it crashes. */
export async function worksWithBrokenInstall(session: Session): Promise<void> {
  const { box, host } = session;
  const executable = box.path("~/.local/share/tezgah/current/tezgah");
  Deno.removeSync(executable);
  const shell = (command: string) => ({ call: host.shell(command) });
  const crash = `printf '#!/bin/sh\\necho crashed >&2\\nexit 2\\n' > '${executable}' && chmod +x '${executable}'`;
  const first = shell(`touch missing && ${crash}`);
  const turn = await session.turn([first, shell("touch crashing"), claim()]);
  assert.doesNotMatch(turn.before(first), BRIEFING);
  assert.equal(await box.sh("git status --porcelain"), "?? crashing\n?? missing\n");
  assert.match(box.read(executable), /crashed/);
}
