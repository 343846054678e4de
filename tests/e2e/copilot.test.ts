import assert from "assert";
import { PROJECT } from "../support/sandbox.ts";
import { worksWithBrokenInstall } from "./support/broken-install.ts";
import { copilot } from "./support/hosts/copilot.ts";
import { testsOn } from "./support/session.ts";
import { BRIEFING, CHANGE, claim, MISTAKE, retract, say, use } from "./support/steps.ts";

const test = await testsOn(copilot);
const bash = (command: string, more = {}) => use("bash", { command, description: "Run", ...more });

/** It prints more than Copilot CLI passes on. */
const NOISY = {
  ...PROJECT,
  "sum.test.js": `for (let i = 0; i < 4000; i++) console.log("noise, line", i);\n${PROJECT["sum.test.js"]}`,
};

test("Copilot CLI goes on when tezgah is missing or crashes", worksWithBrokenInstall);

test("Copilot CLI's shell keeps no folder, and its background checks count, read or not", async (session) => {
  const [where, waiting] = [bash("pwd", { shellId: "a" }), say("The tests are running.")];
  const turn = await session.turn([
    bash("cd src", { shellId: "a" }),
    where,
    use("edit", { path: session.box.path("src/sum.js"), old_str: "a + b", new_str: "b + a" }),
    bash("deno task test", { mode: "async", shellId: "b" }),
    { ...use("read_bash", { shellId: "b", delay: 5 }), until: "completed with exit code" },
    bash(MISTAKE),
    bash("sleep 2 && deno task test", { mode: "async" }),
    waiting,
    claim(),
    retract(),
  ]);
  assert.equal(turn.after(where).split("\n")[0], session.box.project);
  assert.deepEqual(turn.refusals(), ["failed"]);
  assert.deepEqual(await session.results(), ["pass", "fail"]);
  assert.equal((await session.box.json("receipts"))[1].counts.passed, 2);
}, { files: NOISY });

test("Copilot CLI's subagent is briefed and held to the rule, and its proof serves the main agent", async (session) => {
  const prompt = "Change the sum.";
  const first = bash(CHANGE);
  const task = use("task", { prompt, name: "help", description: "Help", agent_type: "general-purpose" });
  const turn = await session.turn([task, claim()], {
    [prompt]: [first, say("Done."), bash("deno task test"), claim()],
  });
  assert.match(turn.before(first), BRIEFING);
  assert.deepEqual([turn.refusals(prompt), turn.refusals()], [["unproven"], []]);
  assert.match(turn.notices.at(-1)!, /src\/sum\.js/);
});
