import assert from "assert";
import { join } from "pathe";
import { exists, listFolder } from "../../src/platform/files.ts";
import { TEZGAH } from "../support/built.ts";
import { PROJECT } from "../support/sandbox.ts";
import { agent, bash, BRIEFING, CHANGE, claim, MISTAKE, retract, say, test, use } from "./support/claude-steps.ts";

test("the whole story, in one session", async (session, t) => {
  const { box } = session;
  let check = "";

  await t.step("the briefing arrives, and a commit that skips the hooks does not run", async () => {
    const shortcut = bash("touch ran && git commit --no-verify --allow-empty -m shortcut");
    const turn = await session.turn([shortcut, say("The commit was refused.")]);
    check = turn.before(shortcut).match(/Run checks as `(.+ check --) COMMAND`/)![1]!;
    assert.ok(check.includes(box.home), check);
    assert.match(turn.after(shortcut), /tezgah \(skip-hooks\)/);
    assert.ok(!exists(box.path("ran")));
    assert.equal(await box.sh("git log --format=%s"), "first\n");
  });

  await t.step("done is sent back with no proof, and again after a failing test", async () => {
    const [early, run, late] = [say("Done."), bash("deno task test"), say("Done, the bug is fixed.")];
    const file_path = box.path("src/sum.js");
    const read = use("Read", { file_path });
    const edit = use("Edit", { file_path, old_string: "a + b", new_string: "a - b" });
    const turn = await session.turn([read, edit, early, run, late, say("One test still fails.")]);
    assert.match(turn.after(early), /tezgah \(unproven\): .*src\/sum\.js/);
    assert.match(turn.after(run), /wrong sum/);
    assert.match(turn.after(late), /tezgah \(failed\): .*`deno task test` \(.*1 failed/);
    assert.match(turn.notices.at(-1)!, /failing: `deno task test`/);
  });

  await t.step("a pass goes stale under sed -i, and a proven finish goes through", async () => {
    const [stale, proof] = [claim(), bash(`${check} deno task test`)];
    const turn = await session.turn([
      bash("sed -i 's/a - b/b + a/' src/sum.js"),
      bash("deno task test"),
      bash("sed -i 's/b + a/0 + b + a/' src/sum.js"),
      stale,
      proof,
      say("Done. All 2 tests pass."),
    ]);
    assert.match(turn.after(stale), /tezgah \(stale\): .*src\/sum\.js changed after `deno task test` passed/);
    assert.match(turn.after(proof), /2 passed/);
    assert.deepEqual(turn.refusals(), ["stale"]);
    assert.match(
      turn.notices.at(-1)!,
      /tezgah: changed 1 file \(src\/sum\.js\); passed: `deno task test` \(2 passed\)$/,
    );
  });

  await t.step("the disk has the change, three receipts, one ledger and no fault", async () => {
    assert.equal(await box.sh("git status --porcelain --ignored"), " M src/sum.js\n");
    const receipts = (await box.json("receipts")).map(({ result, holds }) => [result, holds]);
    assert.deepEqual(receipts, [["pass", true], ["pass", false], ["fail", false]]);
    assert.equal(new Set((await box.json("log")).map(({ session }) => session)).size, 1);
    const status = await box.tezgah("status");
    assert.equal(status.code, 0, status.stdout);
  });
});

test("a turn is sent back twice at most, and the user is told; the next turn starts afresh", async (session) => {
  const turn = await session.turn([bash(CHANGE), claim(), claim(), claim()]);
  assert.deepEqual(turn.refusals(), ["unproven", "unproven"]);
  assert.match(turn.notices.at(-1)!, /has no proof \(unproven\)/);
  assert.deepEqual((await session.turn([claim(), retract()])).refusals(), ["unproven"]);
});

test("a subagent is briefed and held to the rule, and its proof serves the main agent", async (session) => {
  const [first, early] = [bash(CHANGE), say("Done.")];
  const turn = await session.turn([agent("Change the sum."), claim()], {
    "Change the sum.": [first, early, bash("deno task test"), claim()],
  });
  assert.match(turn.before(first), BRIEFING);
  assert.match(turn.after(early), /tezgah \(unproven\): .*src\/sum\.js/);
  assert.deepEqual(turn.refusals("Change the sum."), ["unproven"]);
  assert.deepEqual(turn.refusals(), []);
});

test("a subagent in a worktree is judged there, and proves nothing about the main checkout", async (session) => {
  const { box } = session;
  const early = say("Done.");
  const turn = await session.turn([agent("Change the sum.", { isolation: "worktree" }), claim(), retract()], {
    "Change the sum.": [bash(CHANGE), early, bash("deno task test"), claim()],
  });
  assert.match(turn.after(early), /tezgah \(unproven\): .* the changes to src\/sum\.js/);
  assert.deepEqual(turn.refusals("Change the sum."), ["unproven"]);
  assert.match(turn.refusals().join(), /^(unproven|stale)$/);
  const [worktree] = listFolder(box.path(".claude/worktrees"));
  assert.match(box.read(join(".claude/worktrees", worktree!.name, "src/sum.js")), /b \+ a/);
  assert.equal(box.read("src/sum.js"), PROJECT["src/sum.js"]);
});

test("the briefing comes back after compaction, and the turn's changes are remembered", async (session) => {
  const [summary, next] = [say("<summary>The work is done. All tests pass.</summary>"), say("Done.")];
  const turn = await session.turn([
    bash(MISTAKE),
    bash("echo forget-$((6 * 7))"),
    bash("true"),
    { ...bash("true"), inputTokens: 990_000 },
    summary,
    next,
    retract(),
  ]);
  assert.match(turn.before(summary), /forget-42/);
  assert.doesNotMatch(turn.before(next), /forget-42/);
  assert.match(turn.before(next), BRIEFING);
  assert.match(turn.after(next), /tezgah \(unproven\): .*src\/sum\.js/);
  const stops = (await session.box.json("log")).filter(({ type }) => type === "stop");
  assert.deepEqual(stops.map(({ refused }) => refused), [true, false]);
});

test("nothing fires after setup --uninstall", async (session) => {
  const { box } = session;
  assert.equal((await box.run([TEZGAH, "setup", "--uninstall"])).code, 0);
  const commit = bash(`${CHANGE} && git commit --no-verify -am shortcut`);
  const turn = await session.turn([commit, bash(MISTAKE), claim()]);
  assert.doesNotMatch(turn.before(commit), BRIEFING);
  assert.deepEqual([...turn.refusals(), ...turn.notices], []);
  assert.equal(await box.sh("git log --format=%s"), "shortcut\nfirst\n");
  assert.deepEqual(await box.json("log"), []);
});
