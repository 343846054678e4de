import assert from "assert";
import { Agent } from "../support/agent.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

const TEST = "deno task test";
const BROKEN = { ...PROJECT, "src/sum.js": "export const sum = (a, b) => a - b;\n" };
const TWEAK = "sed -i 's/sum =/sum  =/' src/sum.js";
const SUMMARY = "ok | 2 passed | 0 failed (3ms)";

const resultsIn = async (box) => (await box.json("receipts")).map(({ result }) => result).reverse().join(" ");

function proves(name, expected, play, files = PROJECT) {
  Deno.test(`${name}: ${expected || "no receipt"}`, async () => {
    using box = await Sandbox.withRepository(files);
    await play(new Agent(box), box);
    assert.equal(await resultsIn(box), expected);
  });
}

for (
  const [command, expected, files] of [
    [`${TEST} 2>&1 | tail -3`, "pass"],
    [`${TEST} 2>&1 | tail -8`, "fail", BROKEN],
    [`${TEST} >/dev/null 2>&1 || true`, "unknown", BROKEN],
    [`${TEST} >/dev/null 2>&1; echo '${SUMMARY}'`, "unknown", BROKEN],
    [`echo '${SUMMARY}'`, ""],
    ["deno test --help", ""],
    ["deno fmt", ""],
    ["deno test --filter nothing", "unknown"],
    [`${TWEAK} && ${TEST}`, "pass"],
    [`deno fmt -q && ${TEST}`, "pass", { ...PROJECT, "src/sum.js": "export const sum = (a,b)=>a+b\n" }],
    [`${TEST} && ${TWEAK}`, "unknown"],
    [`${TEST} && echo 'export {}' > src/new.js`, "unknown"],
    [`${TEST} && echo more >> README.md && git commit -qam x`, "pass"],
    [`${TEST} > out.txt 2>&1`, "pass"],
    [`cp src/sum.js /tmp/s$$; sed -i s/-/+/ src/sum.js; ${TEST}; mv /tmp/s$$ src/sum.js`, "unknown", BROKEN],
    [`git stash -q; ${TEST}; git stash pop -q; true`, "unknown"],
    [`tezgah check -- ${TEST} | tail -1`, "pass"],
    [`tezgah check -- ${TEST} >/dev/null; true`, "fail", BROKEN],
    ["tezgah verify", "pass pass pass"],
  ]
) proves(command, expected, (agent) => agent.bash(command), files);

proves("a file changes while the check runs", "unknown", async (agent, box) => {
  const { context } = await agent.bash(TEST, () => box.sh(TWEAK));
  assert.match(context, /src\/sum\.js changed while it ran/);
});

proves(
  "a file tool adds source while the check runs",
  "unknown",
  (agent) => agent.bash(TEST, () => agent.write("n.js", "")),
);

proves("a later script rewrites a data file that is not committed", "unknown", async (agent, box) => {
  box.write("rates.json", "1");
  box.write("../gen.sh", "echo 2 > rates.json");
  await agent.bash(`${TEST} && sh ../gen.sh`);
});

proves("an earlier step edits through a link to the project", "pass", async (agent, box) => {
  await box.sh("ln -s project ../link");
  await agent.bash(`cd ../link && ${TWEAK} && ${TEST}`);
});

proves("a secret among the arguments is not kept as a path or a filter", "pass", async (agent, box) => {
  await agent.reported("pytest --token ZqZq1234 https://me:ZqZq5678@example.com/a", "2 passed in 0.1s");
  assert.equal(await box.sh("grep -rl ZqZq ~; true"), "");
});

proves("tezgah check keeps the indentation of the output", "", async (_, box) => {
  assert.match((await box.tezgah("check", "--", "echo a; echo '    b'")).stdout, /^a\n {4}b\n/);
});

proves("check and verify name a config that hides a declared check", "", async (_, box) => {
  for (const words of [["verify"], ["check", "--", "true"]]) {
    const { stdout, stderr } = await box.tezgah(...words);
    assert.match(stdout + stderr, /config\.json.*kind/);
  }
}, { ".tezgah/config.json": '{ "checks": [{ "command": "true", "kind": "tests" }] }' });

proves("a hidden status comes with advice", "unknown", async (agent) => {
  const { context } = await agent.bash("deno lint 2>/dev/null | head -1");
  assert.match(context, /`tezgah check -- deno lint`/);
});

proves("a check rewrites its own report on every run", "pass pass pass", async (agent, box) => {
  await agent.bash("deno lint");
  for (const run of [1, 2]) await agent.bash(TEST, () => box.write("report/run.json", `${run}`));
  assert.deepEqual((await box.json("receipts")).map(({ holds }) => holds), [true, true, true]);
  await agent.write("report/run.json", "by hand");
  assert.deepEqual((await box.json("receipts")).map(({ holds }) => holds), [false, false, false]);
});

proves(
  "exit 1 that the host reads as grep's",
  "unknown",
  (agent) => agent.reported(`${TEST} >/dev/null && grep x README.md`, "", { exitMeaning: "no_match" }),
);

proves(
  "a summary in output whose end the host cut off",
  "unknown",
  (agent) =>
    agent.call(
      "Bash",
      { command: `${TEST}; ls nothing` },
      () => ({ error: `Exit code 2\n${SUMMARY}\n... [9 characters truncated] ...\nx` }),
    ),
);

proves("an interrupted command", "unknown", (agent) => agent.reported(TEST, SUMMARY, { interrupted: true }));

async function leftRunning(agent, more) {
  const fields = { tool_name: "Bash", tool_input: { command: TEST }, tool_use_id: "job" };
  await agent.send("PreToolUse", fields);
  await agent.send("PostToolUse", { ...fields, tool_response: { stdout: "", backgroundTaskId: "b1", ...more } });
  agent.box.write("../job.output", SUMMARY);
  return (status, summary) =>
    agent.prompt(
      `<task-notification>\n<task-id>b1</task-id>\n<tool-use-id>job</tool-use-id>\n<output-file>${agent.box.root}/job.output` +
        `</output-file>\n<status>${status}</status>\n<summary>Background command ${summary}</summary>\n</task-notification>`,
    );
}

proves("a check that timed out into the background", "", async (agent) => {
  await leftRunning(agent, { timedOutAfterMs: 1000 });
  assert.match((await agent.stop("Tests pass.")).refusal, /still running/);
});

proves("a background check that the host reports, even twice", "pass", async (agent) => {
  const end = await leftRunning(agent);
  for (let i = 0; i < 2; i++) await end("completed", '"d" completed (exit code 0)');
});

proves("a background check whose description lies", "fail", async (agent) => {
  await (await leftRunning(agent))("failed", '"expect exit code 0" failed with exit code 1');
});

proves("a background check that was killed", "unknown", async (agent) => {
  await (await leftRunning(agent))("killed", '"d" was stopped');
});

proves("an edit while a background check runs", "unknown", async (agent) => {
  const end = await leftRunning(agent);
  await agent.bash(TWEAK);
  await end("completed", '"d" completed (exit code 0)');
});

const SANDBOXED = "XDG_CACHE_HOME=/dev/null/x";
proves(
  "tezgah check where it cannot write",
  "pass",
  (agent) => agent.bash(`${SANDBOXED} tezgah check -- ${TEST} | tail -2`),
);
proves("the same, failing", "fail", (agent) => agent.bash(`${SANDBOXED} tezgah check -- ${TEST} | tail -2`), BROKEN);
proves("tezgah verify where it cannot write", "pass pass pass", (agent) => agent.bash(`${SANDBOXED} tezgah verify`));

const CHECKS =
  "unit tests\tpass\t1m\thttps://example.com\t\nlint\tpass\t9s\thttps://example.com\t\nlabeler\tpass\t1s\thttps://example.com\t";
const PUSHED = "git clone -q --bare . ../remote && git remote add origin ../remote && git fetch -q";

for (
  const [name, setUp, command, output, expected] of [
    ["CI for a clean, pushed HEAD", PUSHED, "gh pr checks", CHECKS, "pass pass"],
    [
      "CI that is still running",
      PUSHED,
      "gh pr checks",
      `${CHECKS}\ne2e\tpending\t0\thttps://example.com`,
      "unknown unknown",
    ],
    ["CI beside an uncommitted edit", `${PUSHED}; ${TWEAK}`, "gh pr checks", CHECKS, "unknown unknown"],
    [
      "CI before the last commit was pushed",
      `${PUSHED}; ${TWEAK}; git commit -qam x`,
      "gh pr checks",
      CHECKS,
      "unknown unknown",
    ],
    ["CI of another branch", PUSHED, "gh pr checks other", CHECKS, "unknown unknown"],
    ["CI through grep", PUSHED, "gh pr checks | grep pass", CHECKS, "unknown unknown"],
    ["CI of another repository", PUSHED, "gh pr checks -R a/b", CHECKS, ""],
    [
      "a run on another commit",
      PUSHED,
      "gh run view 7 --json headSha,conclusion",
      '{"headSha":"abc1234","conclusion":"success"}',
      "unknown",
    ],
    [
      "a watched run",
      PUSHED,
      "gh run watch 7",
      "✓ main CI · 7\nTriggered via push less than a minute ago\n\nJOBS\n✓ test in 9s (ID 8)",
      "pass",
    ],
    [
      "an old run",
      PUSHED,
      "gh run view 7",
      "✓ main CI · 7\nTriggered via push about 2 hours ago\n\nJOBS\n✓ test in 9s (ID 8)",
      "unknown",
    ],
    [
      "a failed run",
      PUSHED,
      "gh run view 7",
      "X main CI · 7\nTriggered via push less than a minute ago\n\nJOBS\nX test in 9s (ID 8)",
      "fail",
    ],
  ]
) {
  proves(name, expected, async (agent, box) => {
    await box.sh(setUp);
    await agent.reported(command, output);
  });
}
