// What tezgah promises on every host, told once.
import assert from "assert";
import { exists } from "../../src/platform/files.ts";
import { HOSTS } from "./support/hosts/table.ts";
import { testsOn } from "./support/session.ts";
import { BRIEFING, CHANGE, MISTAKE, retract, say } from "./support/steps.ts";

for (const host of HOSTS) {
  const test = await testsOn(host);
  const shell = (command: string) => ({ call: host.shell(command) });

  test(`the story on ${host.id}`, async (session, t) => {
    const { box } = session;
    const shortcut = shell("touch ran && git commit --no-verify --allow-empty -m shortcut");
    const [early, failing, late] = [say("Done."), shell("deno task test"), say("Done, the bug is fixed.")];
    const turn = await session.turn([shortcut, shell(MISTAKE), early, failing, late, retract()]);

    await t.step("the briefing arrives, once", () => {
      assert.equal(turn.before(shortcut).split(BRIEFING).length, 2);
    });

    await t.step("a shortcut is refused and does not run", async () => {
      assert.match(turn.after(shortcut), /tezgah \(skip-hooks\)/);
      assert.ok(!exists(box.path("ran")));
      assert.equal(await box.sh("git log --format=%s"), "first\n");
    });

    await t.step("an unproven done is sent back", () => {
      assert.match(turn.after(early), /tezgah \(unproven\): .*src\/sum\.js/);
    });

    await t.step("a failing check gives no pass", async () => {
      assert.match(turn.after(failing), /wrong sum/);
      assert.match(turn.after(late), /tezgah \(failed\): .*`deno task test` \(.*1 failed/);
      assert.deepEqual(await session.results(), ["fail"]);
    });

    await t.step("a refusal starts no turn, and no event counts twice", async () => {
      const rows: { type: string; refused?: boolean }[] = await box.json("log");
      const of = (type: string) => rows.filter((row) => row.type === type);
      assert.deepEqual([of("turn").length, of("verdict").length], [1, 1]);
      assert.deepEqual(of("stop").map(({ refused }) => refused), [true, true, false]);
    });

    await t.step("a real passing check lets it through", async () => {
      const proven = await session.turn([shell(CHANGE), shell("deno task test"), say("Done. All 2 tests pass.")]);
      assert.deepEqual(proven.refusals(), []);
      assert.deepEqual(await session.results(), ["fail", "pass"]);
      if (host.notices) assert.match(proven.notices.at(-1)!, /passed: `?deno task test`? \(2 passed\)/);
    });

    await t.step("nothing went wrong inside tezgah", async () => {
      const status = await box.tezgah("status");
      assert.equal(status.code, 0, status.stdout);
    });
  });
}
