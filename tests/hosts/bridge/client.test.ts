import assert from "assert";
import { Client } from "../../../hosts/bridge/client.ts";
import { Sandbox } from "../../support/sandbox.ts";

/** It answers each line with its own process id, unless the line tells it to misbehave. */
const CHILD = `#!/bin/sh
while read -r line; do
  case $line in
    *silent*) exec sleep 30 ;;
    *crash*) exit 2 ;;
    *babble*) echo "not JSON" ;;
    *) echo "{\\"notice\\":\\"$$\\",\\"asked\\":$line}" ;;
  esac
done
`;

function test(name, body) {
  // The child is killed without being waited for, as it must be inside a host.
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    using box = new Sandbox();
    box.write("child", CHILD, 0o755);
    const client = new Client(box.path("child"), "omp", 1000);
    await body(client, async () => Number((await client.ask({})).notice), box);
    await client.rest();
  });
}

test("one child answers every question, each with its own answer", async (client) => {
  const questions = Array.from({ length: 50 }, (_, n) => ({ n, text: "ü".repeat(n * 20) }));
  const answers = await Promise.all(questions.map((each) => client.ask(each)));
  assert.deepEqual(answers.map(({ asked }) => asked), questions);
  assert.equal(new Set(answers.map(({ notice }) => notice)).size, 1);
});

test("a child that was just killed costs no answer", async (_, pid) => {
  const first = await pid();
  Deno.kill(first, "SIGKILL");
  assert.notEqual(await pid(), first);
});

for (const fault of ["silent", "crash", "babble"]) {
  test(`a child's fault lets the call through, and the next has a new child: ${fault}`, async (client, pid) => {
    const first = await pid();
    assert.equal(await client.ask({ fault }), undefined);
    assert.notEqual(await pid(), first);
    // The old one is gone as soon as the system has reaped it.
    await assert.rejects(async () => {
      for (let tries = 0; tries < 100; tries++) {
        Deno.kill(first, "SIGCONT");
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }, Deno.errors.NotFound);
  });
}

test(
  "an executable that is missing or cannot run lets the call through, until it is back",
  async (client, pid, box) => {
    Deno.removeSync(box.path("child"));
    assert.equal(await client.ask({}), undefined);
    box.write("child", CHILD, 0o644);
    assert.equal(await client.ask({}), undefined);
    Deno.chmodSync(box.path("child"), 0o755);
    assert.ok(await pid() > 0);
  },
);

test("an update gets a new child", async (_, pid, box) => {
  const first = await pid();
  box.write("next", CHILD, 0o755);
  Deno.renameSync(box.path("next"), box.path("child"));
  assert.notEqual(await pid(), first);
});

test("a payload that is not JSON lets the call through", async (client, pid) => {
  const first = await pid();
  assert.equal(await client.ask({ size: 1n }), undefined);
  assert.equal(await pid(), first);
});
