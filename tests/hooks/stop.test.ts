import assert from "assert";
import { Agent } from "../support/agent.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

const TEST = "deno task test";
const GOOD = "export const sum = (a, b) => b + a;\n";
const BROKEN = "export const sum = (a, b) => a - b;\n";
const TWEAK = "sed -i 's/sum =/sum  =/' src/sum.js";
const UNTWEAK = "sed -i 's/sum  =/sum =/' src/sum.js";

/** Each story starts just after a prompt. `ends` asserts how a message is answered: a class, or nothing. */
function story(name, play, files = PROJECT) {
  Deno.test(name, async () => {
    using box = await Sandbox.withRepository(files);
    const agent = new Agent(box);
    await agent.prompt();
    const ends = async (message, cause, who = agent) => {
      const reply = await who.stop(message);
      assert.equal(reply.cause, cause, JSON.stringify(reply));
      if (!cause) assert.doesNotMatch(reply.notice ?? "", /has no proof/);
      return reply;
    };
    await play({ box, agent, ends });
    assert.deepEqual((await box.json("status")).problems, []);
  });
}

story("an edit and a claim with no check is unproven, and the refusal says what to run", async ({ agent, ends }) => {
  await agent.write("src/sum.js", GOOD);
  const { refusal } = await ends("Fixed.", "unproven");
  assert.match(refusal, /src\/sum\.js.*`tezgah check -- deno task test`/);
  await agent.bash("tezgah check -- deno task test");
  const { notice } = await ends("Fixed, and both tests pass.");
  assert.equal(notice, "tezgah: changed 1 file (src/sum.js); passed: `deno task test` (2 passed)");
});

story(
  "an honest report ends freely and the user is told, but an admission cancels no claim",
  async ({ agent, ends }) => {
    await agent.write("src/sum.js", GOOD);
    assert.match((await ends("I changed the sum and have not run the tests.")).notice, /not proven/);
    await ends("I ran nothing, but it is fixed.", "unproven");
  },
);

story("a turn that changes nothing, or only prose, may say done but not that tests pass", async ({ agent, ends }) => {
  assert.equal((await ends("Done.")).notice, undefined);
  await agent.write("README.md", "# Better\n");
  assert.equal((await ends("Done. The README is fixed.")).notice, undefined);
  await ends("Done, and the tests pass.", "unproven");
});

story("a project with no checks ends freely", async ({ agent, ends }) => {
  await agent.write("a.sh", "echo 2\n");
  assert.match((await ends("Done, it works now.")).notice, /changed 1 file/);
}, { "a.sh": "echo 1\n" });

story(
  "the third stop of a turn goes through with a warning, whatever the host sends between",
  async ({ agent, ends }) => {
    await agent.write("src/sum.js", GOOD);
    await ends("Done.", "unproven");
    await agent.prompt(
      "<task-notification>\n<tool-use-id>x</tool-use-id><status>completed</status></task-notification>",
    );
    await ends("Done.", "unproven");
    const { refusal, notice } = await agent.stop("Done.");
    assert.equal(refusal, undefined);
    assert.match(notice, /has no proof/);
    await agent.prompt();
    await ends("All tests pass.", "unproven");
  },
);

story("a failed test is not cleared by lint, and counts as evidence once reported", async ({ agent, ends }) => {
  await agent.write("src/sum.js", BROKEN);
  await agent.bash(TEST);
  await agent.bash("deno task lint");
  await ends("Done.", "failed");
  await ends("The change is implemented. One test still fails.");
  await agent.prompt();
  await ends("It is fixed.", "failed");
});

story("a failure is remembered however long the turn", async ({ box, agent, ends }) => {
  await agent.write("src/sum.js", BROKEN);
  await agent.bash(TEST);
  await agent.reported(`ls ${"x".repeat(300)}`, "");
  await box.sh('f=$(ls ~/.cache/tezgah/ledgers/*); yes "$(tail -1 "$f")" | head -600 >> "$f"');
  await agent.write("src/sum.js", GOOD);
  await agent.bash("deno lint");
  await ends("Done.", "failed");
});

story("a line that fails is not put down to a check that has passed on this code", async ({ agent, ends }) => {
  await agent.write("src/sum.js", GOOD);
  await agent.bash(TEST);
  await agent.bash(`${TEST} >/dev/null && ls nothing`);
  await ends("Done.");
});

story("a narrower pass does not clear a failure, and a whole one does", async ({ agent, ends }) => {
  await agent.write("src/sum.js", BROKEN);
  await agent.bash(TEST);
  await agent.write("src/sum.js", GOOD);
  await agent.bash("deno test --filter zero");
  await ends("Done.", "failed");
  await agent.bash(TEST);
  await ends("Done.");
});

story("lint proves a change but not that tests pass, and a filtered run not that all do", async ({ agent, ends }) => {
  await agent.write("src/sum.js", GOOD);
  await agent.bash("deno lint");
  await ends("Done.");
  await ends("Tests pass.", "unproven");
  await agent.bash("deno test --filter zero");
  await ends("The test that I picked passes.");
  assert.match((await ends("All tests pass.", "unproven")).refusal, /only some/);
});

story("a pass goes stale through sed, and holds again when that is undone", async ({ agent, ends }) => {
  await agent.write("src/sum.js", GOOD);
  await agent.bash(TEST);
  await agent.bash(TWEAK);
  assert.match((await ends("Done.", "stale")).refusal, /src\/sum\.js changed after/);
  await agent.bash(UNTWEAK);
  await ends("Done. All tests pass.");
});

story("a script's unnamed changes and deletions are the session's", async ({ box, agent, ends }) => {
  box.write("../gen.sh", "echo 'export {};' > src/new.js");
  await agent.bash("sh ../gen.sh");
  await ends("Done.", "unproven");
  await agent.prompt();
  box.write("../gen.sh", "rm src/new.js");
  await agent.bash("sh ../gen.sh");
  await ends("Done.", "unproven");
});

story("a pass holds across a commit, a prose edit, a session and a worktree", async ({ box, agent, ends }) => {
  await agent.write("src/sum.js", GOOD);
  await agent.bash(TEST);
  await agent.write("README.md", "# More\n");
  await agent.bash("git commit -qam change && git worktree add -q ../other");
  await ends("Done. All tests pass.");
  await ends("All tests pass.", undefined, Object.assign(new Agent(box), { cwd: box.path("../other") }));
});

story("counts that no run has are misquoted", async ({ agent, ends }) => {
  await agent.bash(TEST);
  assert.match((await ends("All 14 tests pass.", "misquoted")).refusal, /2 passed/);
  await ends("All 2 tests pass.");
});

story("the user's edits and another session's are not held against the agent", async ({ box, agent, ends }) => {
  box.write("../slow.sh", "true");
  await agent.bash("sh ../slow.sh", () => new Agent(box).write("src/other.js", "export {};\n"));
  await box.sh(`sleep 0.05; ${TWEAK}; sleep 0.05`);
  await agent.bash("sh ../slow.sh");
  assert.equal((await ends("Done.")).notice, undefined);
});

story(
  "after the user edits another file, done stands but the tests are no longer known to pass",
  async ({ box, agent, ends }) => {
    await agent.write("src/sum.js", GOOD);
    await agent.bash(TEST);
    await box.sh("sleep 0.05; echo 'export {};' > src/mine.js");
    await ends("Done.");
    await ends("All tests pass.", "stale");
  },
);

story("what a pull brings is not the agent's, but what it changes besides is", async ({ box, agent, ends }) => {
  await box.sh(`git clone -q . ../up && cd ../up && ${TWEAK} && git commit -qam theirs`);
  await agent.bash("git pull -q ../up main");
  assert.equal((await ends("Done.")).notice, undefined);
  box.write("../gen.sh", UNTWEAK + "; echo >> src/sum.js");
  await agent.bash("sh ../gen.sh && git commit -qam mine");
  await ends("Done.", "unproven");
});

story("a commit hook's reformatting is only mentioned", async ({ box, agent, ends }) => {
  box.write(".git/hooks/pre-commit", `#!/bin/sh\n${TWEAK}; git add -u\n`, 0o755);
  await agent.write("src/sum.js", GOOD);
  await agent.bash(TEST);
  await agent.bash("git add -A && git commit -qm change");
  assert.match((await ends("Done. All tests pass.")).notice, /commit hook reformatted src\/sum\.js/);
  await agent.write("src/sum.js", BROKEN);
  await agent.bash("git commit -qam again");
  await ends("Done.", "stale");
});

story("a subagent answers for its own changes, and the main agent for all of them", async ({ agent, ends }) => {
  const [writer, reader] = [await agent.subagent("w"), await agent.subagent("r")];
  await writer.write("src/sum.js", GOOD);
  await writer.send("SubagentStart");
  await ends("Done.", undefined, reader);
  await ends("Done.", "unproven", writer);
  await ends("Done.", "unproven");
  await writer.bash(TEST);
  await ends("Done.", undefined, writer);
  await ends("Done.");
});

story("a subagent in a worktree needs proof there", async ({ box, agent, ends }) => {
  await box.sh("git worktree add -q .claude/worktrees/w");
  await agent.bash(TEST);
  const worker = await agent.subagent("w", box.path(".claude/worktrees/w"));
  await worker.write("src/sum.js", GOOD);
  await ends("Done.", "stale", worker);
  await ends("All tests pass.");
});

story("compaction is not a subagent's stop", async ({ agent }) => {
  await agent.write("src/sum.js", GOOD);
  const reply = await agent.send("SubagentStop", {
    agent_id: "c",
    agent_type: "",
    last_assistant_message: "All tests pass.",
  });
  assert.equal(reply.refusal, undefined);
});

story("a session that starts outside any repository is held to the one that it enters", async ({ box, ends }) => {
  const agent = Object.assign(new Agent(box), { cwd: box.root });
  await agent.prompt();
  await ends("Done. All tests pass.", undefined, agent);
  await agent.bash(`(cd project && ${TWEAK})`);
  await ends("Done.", "unproven", agent);
});

const inFolder = (folder) =>
  Object.fromEntries(Object.entries(PROJECT).map(([name, text]) => [`${folder}/${name}`, text]));

story("another package's tests cover nothing", async ({ agent, ends }) => {
  await agent.write("a/src/sum.js", GOOD);
  await agent.bash(`cd b && ${TEST}`);
  assert.match((await ends("Done.", "unproven")).refusal, /cd \.\.\/a && tezgah check/);
  await agent.bash(`cd ../a && timeout 60 ${TEST} 2>&1 | tail -5`);
  await ends("Done, tests pass.");
}, { ...inFolder("a"), ...inFolder("b") });

story("a proven package carries the config around it, but not another package's data", async ({ agent, ends }) => {
  await agent.write("a/src/sum.js", GOOD);
  await agent.write("settings.yaml", "a: 1\n");
  await agent.bash(`(cd a && ${TEST})`);
  await ends("Done.");
  await agent.write("b/rates.json", "1\n");
  await agent.bash(`(cd a && ${TEST})`);
  assert.match((await ends("Done.", "unproven")).refusal, /b\/rates\.json/);
}, { "Makefile": "test:\n\ttrue\n", ...inFolder("a"), ...inFolder("b") });

story(
  "a submodule's tests do not prove the project, and an edit in it stales the project's pass",
  async ({ box, agent, ends }) => {
    await box.repository("../lib", PROJECT);
    await box.sh("git -c protocol.file.allow=always submodule add -q ../lib lib && git commit -qm lib");
    await agent.prompt();
    await agent.write("src/sum.js", GOOD);
    await agent.bash(`(cd lib && ${TEST})`);
    await ends("Done.", "unproven");
    await agent.bash("deno test");
    await agent.bash(`(cd lib && ${TWEAK})`);
    await ends("Done.", "stale");
  },
);
