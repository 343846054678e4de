import assert from "assert";
import { Agent } from "../support/agent.ts";
import { filesBelow, TEZGAH } from "../support/built.ts";
import { Sandbox } from "../support/sandbox.ts";

const FILES = { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n", ".gitignore": "*.out\n" };
const PAUSE = "sleep 0.03";

function story(name, play) {
  Deno.test(name, async () => {
    using box = await Sandbox.withRepository(FILES);
    const agent = new Agent(box);
    const state = () => box.sh("find . -name .git -prune -o -printf '%p %y %m %l\\n' -type f -exec cat {} \\; | sort");
    const turn = async (act) => {
      await agent.prompt();
      await act();
      await agent.stop("Here is where things stand.");
    };
    await play({ box, agent, state, turn });
    assert.deepEqual((await box.json("status")).problems, []);
  });
}

story(
  "a turn is undone whole, survives git gc, and the rollback can be undone",
  async ({ box, agent, state, turn }) => {
    box.write(
      "../mess.sh",
      "mkdir -p new/deep; echo n > 'new/deep/ü n'; rm b.txt; chmod +x c.txt; ln -s a.txt link; printf '\\0\\1' > staged",
    );
    await box.sh("echo 'uncommitted' >> a.txt; echo s > staged; git add staged");
    const before = await state();
    await turn(async () => {
      await agent.write("a.txt", "agent\n");
      await agent.bash("sh ../mess.sh && git add -A && git commit -q --amend -m other");
    });
    await box.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
    const after = await state();
    assert.match((await box.tezgah("rollback")).stdout, /session \w+ +a\.txt, b\.txt, c\.txt, link and 2 more/);
    assert.match((await box.tezgah("rollback", "--turn", "--dry-run")).stdout, /^-agent\n\+a\n\+uncommitted$/m);
    assert.equal((await box.tezgah("rollback", "--turn")).code, 1);
    assert.equal(await state(), after);
    const { undo } = await box.json("rollback", "--turn", "--yes");
    assert.equal(await state(), before);
    assert.equal((await box.tezgah("rollback", undo, "--yes")).code, 0);
    assert.equal(await state(), after);
  },
);

story("a snapshot or a session is gone back to, an interrupted turn included", async ({ box, agent, turn }) => {
  await turn(() => agent.write("a.txt", "1\n"));
  await agent.prompt();
  await agent.bash("echo 2 > a.txt");
  await agent.prompt();
  await agent.write("a.txt", "3\n");
  const listed = await box.json("rollback");
  assert.equal(listed.length, 3);
  await box.tezgah("rollback", listed[1].id, "--yes");
  assert.equal(box.read("a.txt"), "1\n");
  await box.tezgah("rollback", "--session", agent.session.slice(0, 6), "--yes");
  assert.equal(box.read("a.txt"), "a\n");
});

story("only the session's own changes go, and the rest is listed", async ({ box, agent, turn }) => {
  await turn(async () => {
    await box.sh(`${PAUSE}; echo user >> a.txt; echo user >> b.txt; ${PAUSE}`);
    await agent.write("a.txt", "a\nuser\nagent\n");
    await new Agent(box).write("c.txt", "another\n");
    await agent.write("x.out", "ignored\n");
    await box.sh(`${PAUSE}; echo user > mine.txt`);
  });
  const { code, stdout } = await box.tezgah("rollback", "--turn", "--yes");
  assert.equal(code, 0);
  assert.match(stdout, /leave +x\.out: git ignores it[^]*leave +c\.txt: it was not this session's/);
  assert.equal(await box.sh("cat a.txt b.txt c.txt mine.txt"), "a\nuser\nb\nuser\nanother\nuser\n");
});

story("someone else's edit to the same file needs --force, whenever it was made", async ({ box, agent, turn }) => {
  await turn(async () => {
    for (const name of ["a.txt", "b.txt", "c.txt", "d.txt"]) await agent.write(name, "agent\n");
    await box.sh(`${PAUSE}; echo during >> a.txt`);
  });
  await box.sh("echo between >> b.txt");
  await turn(() => agent.write("b.txt", "agent\nbetween\nagain\n"));
  await box.sh("echo after >> c.txt");
  const { steps, left } = await box.json("rollback", "--session", agent.session, "--yes");
  assert.deepEqual([steps, left.map(({ path }) => path)], [[{ path: "d.txt", action: "delete" }], [
    "a.txt",
    "b.txt",
    "c.txt",
  ]]);
  assert.equal((await box.tezgah("rollback", "--session", agent.session, "--yes", "--force")).code, 0);
  assert.equal(await box.sh("git status --porcelain"), "");
});

story("a file with no copy is left, and said to be", async ({ box, agent, turn }) => {
  box.write("../gen.sh", "echo K=1 > .env");
  await turn(() => agent.bash("sh ../gen.sh"));
  const { code, stdout } = await box.tezgah("rollback", "--turn", "--yes", "--force");
  assert.deepEqual([code, box.read(".env")], [1, "K=1\n"]);
  assert.match(stdout, /\.env: secret and very large files have no copy/);
});

Deno.test({
  name: "on a terminal it asks, and only a yes goes ahead",
  ignore: Deno.build.os !== "linux",
  async fn() {
    using box = await Sandbox.withRepository(FILES);
    await new Agent(box).write("a.txt", "agent\n");
    for (const [input, expected] of [["n\n", "agent\n"], ["y\n", "a\n"]]) {
      const { stdout } = await box.run(["script", "-qec", `'${TEZGAH}' rollback --turn`, "/dev/null"], { input });
      assert.match(stdout, /Roll back 1 file\? \[y\/N\]/);
      assert.equal(box.read("a.txt"), expected);
    }
  },
});

story(
  "pruning drops the oldest snapshots and their content, and keeps the rest usable",
  async ({ box, agent, turn }) => {
    box.write(".env", "K=1");
    for (let i = 0; i < 4; i++) await turn(() => agent.bash("head -c 400000 /dev/urandom > a.txt"));
    await agent.prompt();
    const anHourAgo = new Date(Date.now() - 4_000_000);
    for (const file of filesBelow(box.path("~/.cache")).filter((name) => name.includes("/objects/"))) {
      Deno.utimeSync(
        file,
        anHourAgo,
        anHourAgo,
      );
    }
    box.configure({ snapshots: { megabytes: 1 } });
    const { snapshots, bytes } = await box.json("rollback", "--prune");
    assert.deepEqual([snapshots, bytes > 700_000], [3, true]);
    assert.equal((await box.json("rollback", "--turn", "--yes")).steps.length, 1);
    box.configure({ snapshots: { days: 1e-9 } });
    await box.tezgah("rollback", "--prune");
    assert.deepEqual(await box.json("rollback"), []);
  },
);
