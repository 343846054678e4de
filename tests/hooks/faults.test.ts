import assert from "assert";
import { join } from "pathe";
import { ROOT } from "../../packaging/bundle.ts";
import { Agent } from "../support/agent.ts";
import { filesBelow, TEZGAH } from "../support/built.ts";
import { killAfter, PROJECT, Sandbox } from "../support/sandbox.ts";

const HOOK = [TEZGAH, "hook", "claude"];
const SUMMARY = "ok | 2 passed | 0 failed (3ms)";
const problemsIn = async (box) => (await box.json("status")).problems.join("\n");

for (
  const [input, problem] of [
    ["", /payload is empty/],
    ['{"hook_event_name":"PreToolUse","tool_input":{"command":"TOKEN=planted', /not complete JSON/],
    ['{"hook_event_name":"Novel"}', /"Novel" is not known/],
    ["[1]", /no "hook_event_name"/],
    ['{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":7}}', /no "command"/],
  ]
) {
  Deno.test(`the payload ${input || "(empty)"} lets the host go on, and status names it`, async () => {
    using box = new Sandbox();
    assert.deepEqual(await box.run(HOOK, { input }), { code: 0, stdout: "", stderr: "" });
    assert.match(await problemsIn(box), problem);
    assert.doesNotMatch(await problemsIn(box), /planted/);
  });
}

Deno.test("every recorded payload is answered without a fault or a refusal", async () => {
  using box = await Sandbox.withRepository();
  for (
    const file of filesBelow(join(ROOT, "tests/fixtures/payloads/claude")).filter((name) =>
      !name.includes("statusLine")
    )
  ) {
    const input = Deno.readTextFileSync(file).replaceAll("/home/user/project", box.project);
    const { code, stdout } = await box.run(HOOK, { input });
    assert.equal(code, 0);
    assert.doesNotMatch(stdout, /"permissionDecision"/, file);
  }
  assert.equal(await problemsIn(box), "");
});

for (
  const [name, spoil, problem] of [
    ["an unwritable cache", (box) => box.write("~/.cache", "a file"), /cache .* is not writable/],
    ["no git", (box) => box.env.PATH = `${box.root}/bin`, /git is not on the PATH/],
  ]
) {
  Deno.test(`with ${name} the gate still refuses, the turn ends, and status says why`, async () => {
    using box = await Sandbox.withRepository();
    spoil(box);
    const agent = new Agent(box);
    assert.match((await agent.send("SessionStart")).context, /check -- /);
    await agent.prompt();
    await agent.write("src/sum.js", "");
    assert.equal((await agent.reported("deno test", SUMMARY)).refusal, undefined);
    assert.equal((await agent.ask("Bash", { command: "git commit -n" })).cause, "skip-hooks");
    assert.equal((await agent.stop("Done.")).refusal, undefined);
    assert.match(await problemsIn(box), problem);
  });
}

Deno.test("proof works in a repository with no commit", async () => {
  using box = new Sandbox();
  for (const [name, text] of Object.entries(PROJECT)) box.write(name, text);
  await box.sh("git init -q");
  const agent = new Agent(box);
  await agent.prompt();
  await agent.write("src/more.js", "export {};\n");
  assert.equal((await agent.stop("Done.")).cause, "unproven");
  await agent.bash("deno test");
  assert.equal((await agent.stop("Done.")).cause, undefined);
  assert.match(await problemsIn(box), /^This repository has no commit yet[^\n]*$/);
});

Deno.test("a config that does not parse leaves the rules on and tells the user", async () => {
  using box = await Sandbox.withRepository();
  box.write("~/.config/tezgah/config.json", '{\n  "roots": [oops]\n}');
  const agent = new Agent(box);
  assert.match((await agent.send("SessionStart")).notice, /config\.json:2:13: invalid symbol/);
  assert.equal((await agent.ask("Bash", { command: "git commit -n" })).cause, "skip-hooks");
});

Deno.test("outside the roots nothing is said or refused", async () => {
  using box = await Sandbox.withRepository();
  const agent = new Agent(box);
  box.write("~/.config/tezgah/config.json", '\uFEFF// mine\r\n{ "roots": "~/work", }');
  assert.equal((await agent.ask("Bash", { command: "git commit -n" })).refusal, undefined);
  box.write("~/.config/tezgah/config.json", JSON.stringify({ roots: [box.root] }));
  assert.equal((await agent.ask("Bash", { command: "git commit -n" })).cause, "skip-hooks");
});

Deno.test("parallel hooks of one session lose no row and no receipt", async () => {
  using box = await Sandbox.withRepository();
  const agent = new Agent(box);
  const numbers = [...Array(12).keys()];
  await Promise.all(
    numbers.flatMap((n) => [agent.reported(`echo ${n}`, ""), agent.reported(`deno test --seed ${n}`, SUMMARY)]),
  );
  assert.deepEqual((await box.json("receipts", "--all")).map(({ result }) => result), numbers.map(() => "pass"));
  const rows = await box.json("log", "--all");
  assert.equal(new Set(rows.filter(({ type }) => type === "call").map(({ command }) => command)).size, 24);
  assert.equal(rows.filter(({ type }) => type === "receipt").length, 12);
});

Deno.test("hooks killed at any point leave state that the next call reads", async () => {
  using box = await Sandbox.withRepository();
  const agent = new Agent(box);
  const check = { tool_name: "Bash", tool_input: { command: "deno test" }, tool_use_id: "c" };
  const events = [["UserPromptSubmit", { prompt: "x" }], ["PreToolUse", check], ["PostToolUse", {
    ...check,
    tool_response: { stdout: SUMMARY },
  }], ["Stop", {
    last_assistant_message: "Done.",
  }]];
  for (let i = 0; i < 48; i++) {
    box.write(`src/f${i % 5}.js`, `export const n = ${i};\n`);
    const child = box.spawn(HOOK);
    await new Blob([agent.payload(...events[i % 4])]).stream().pipeTo(child.stdin);
    await killAfter(child, 20 + i * 2);
  }
  // A kill between two pages of one write tears a row.
  for (const file of filesBelow(box.path("~/.cache/tezgah")).filter((name) => /\.(jsonl|turn)$/.test(name))) {
    Deno.writeTextFileSync(file, '{"v":1,"at":1,"ty', { append: true });
  }
  await agent.prompt();
  await agent.write("src/sum.js", "export const sum = (a, b) => b + a;\n");
  assert.ok((await agent.stop("Done.")).refusal);
  await agent.bash("deno test");
  assert.match((await agent.stop("Done.")).notice, /passed: `deno test` \(2 passed\)$/);
  assert.equal(await problemsIn(box), "");
});

Deno.test("hooks write nothing into the project, keep their own files private, and store no secret", async () => {
  using box = await Sandbox.withRepository();
  const before = filesBelow(box.project);
  const agent = new Agent(box);
  await agent.prompt("my password is planted1");
  await agent.bash(
    "API_TOKEN=planted2 deno test -- --password planted3; echo planted4 >/dev/null".replace("planted4", "$HOME"),
  );
  await agent.reported("curl -H 'Authorization: Bearer planted5abc' https://me:planted6@example.com", "planted7");
  await agent.ask("Bash", { command: "GH_TOKEN=planted8 git commit -n" });
  await agent.stop("It works with token=planted9 now.");
  assert.deepEqual(filesBelow(box.project), before);
  assert.equal(await box.sh("find ~/.cache/tezgah -perm /077; grep -r planted ~/.cache/tezgah; true"), "");
});
