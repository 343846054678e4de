import "../../support/own-home.ts";
import assert from "assert";
import * as fc from "fast-check";
import { diffTrees } from "../../../src/evidence/tree/diff.ts";
import { storeOf } from "../../../src/evidence/tree/store.ts";
import { takeTree } from "../../../src/evidence/tree/take.ts";
import { findRepository } from "../../../src/platform/repository.ts";
import { filesBelow } from "../../support/built.ts";
import { Sandbox } from "../../support/sandbox.ts";

const FILES = { "a.js": "1\n", "src/b.js": "2\n", ".gitignore": "ignored/\n*.out\n" };
const SUBMODULE =
  `git init -q ../lib && echo 1 > ../lib/l.js && echo '*.gen' > ../lib/.gitignore && echo 1 > ../lib/k.gen &&
  git -C ../lib add -Af && git -C ../lib commit -qm l && git -c protocol.file.allow=always submodule add -q ../lib lib`;

const treeOf = (box, folder = ".") => takeTree(findRepository(box.path(folder)));

async function changedBy(box, command) {
  const before = await treeOf(box);
  await box.sh(command);
  const differences = await diffTrees(findRepository(box.project), [before], await treeOf(box));
  return differences.get(before).map(({ path }) => path);
}

for (
  const [name, setUp, change, expected] of [
    ["an edit of the same size in the same second", "true", "echo 3 > a.js", ["a.js"]],
    ["an edit that restores the file's time", "true", "cp -p a.js ../t; echo 3 > a.js; touch -r ../t a.js", ["a.js"]],
    ["a new file, a deletion and a mode", "true", "echo > c.js; rm a.js; chmod +x src/b.js", [
      "a.js",
      "c.js",
      "src/b.js",
    ]],
    ["a file that becomes a folder", "true", "rm a.js; mkdir a.js; echo > a.js/x", ["a.js", "a.js/x"]],
    ["a folder that becomes a symlink", "true", "mv src ../src; ln -s ../src src", ["src", "src/b.js"]],
    ["odd names", "true", "echo > $'-ü \\n*.js'", ["-ü \n*.js"]],
    ["a name that is not UTF-8", "echo 1 > $'caf\\xe9'", "echo 2 > $'caf\\xe9'", ["caf\uFFFD"]],
    [
      "nothing in a commit, a stash and back, or a touch",
      "echo 5 > a.js",
      "git stash -q; git stash pop -q; git commit -qam x; touch a.js",
      [],
    ],
    [
      "nothing in ignored files and .tezgah",
      "true",
      "mkdir ignored .tezgah; echo > ignored/x; echo > x.out; echo > .tezgah/y",
      [],
    ],
    [
      "nothing that info/exclude or the user's excludes hide",
      "echo p > .git/info/exclude; echo q > ../ex; git config core.excludesFile ../ex",
      "echo > p; echo > q",
      [],
    ],
    ["a tracked file that is also ignored", "echo 1 > t.out; git add -f t.out", "echo 2 > t.out", ["t.out"]],
    ["an ignored file once it is tracked", "echo 1 > t.out", "git add -f t.out", ["t.out"]],
    ["an untracked file leaving when it becomes ignored", "echo > n.tmp", "echo '*.tmp' >> .gitignore", [
      ".gitignore",
      "n.tmp",
    ]],
    ["a file that git was told to assume unchanged", "git update-index --assume-unchanged a.js", "echo 3 > a.js", [
      "a.js",
    ]],
    ["a change of line endings under autocrlf", "git config core.autocrlf true", "printf '1\\r\\n' > a.js", ["a.js"]],
    ["an edit and a new file in a submodule", SUBMODULE, "echo 2 > lib/l.js; echo > lib/n.js; echo > lib/n.gen", [
      "lib/l.js",
      "lib/n.js",
    ]],
    ["a tracked and ignored file in a submodule", SUBMODULE, "echo 2 > lib/k.gen", ["lib/k.gen"]],
    [
      "an edit in a nested repository with no commit",
      "git init -q n/m; echo 1 > n/m/x; git init -q n/m/o; echo 1 > n/m/o/y",
      "echo 2 > n/m/o/y",
      ["n/m/o/y"],
    ],
    ["nothing in another worktree that lies inside", "git worktree add -q w", "echo 2 > w/a.js", []],
    ["an edit while someone holds the index lock", "touch .git/index.lock", "echo 3 > a.js", ["a.js"]],
    ["a change to a secret file", "echo A=1 > .env", "echo A=2 > .env", [".env"]],
    ["a change to a file too large to read", "truncate -s 2G big", "sleep 0.02; truncate -s +1 big", ["big"]],
  ]
) {
  Deno.test(`the tree sees ${name}`, async () => {
    using box = await Sandbox.withRepository(FILES);
    await box.sh(setUp);
    assert.deepEqual(await changedBy(box, change), expected);
    assert.deepEqual(await changedBy(box, "true"), []);
  });
}

Deno.test("a tracked, ignored file is seen when it comes back", async () => {
  using box = await Sandbox.withRepository(FILES);
  await box.sh("echo 1 > t.out; git add -f t.out");
  assert.deepEqual(await changedBy(box, "rm t.out"), ["t.out"]);
  assert.deepEqual(await changedBy(box, "echo 2 > t.out"), ["t.out"]);
});

Deno.test("taking a tree runs none of the repository's programs and leaves its git folder as it was", async () => {
  using box = await Sandbox.withRepository(FILES);
  await box.sh(`echo '* filter=spy' > .gitattributes; echo 9 > a.js
    git config filter.spy.clean 'touch ../ran; cat'; git config core.fsmonitor 'touch ../ran'`);
  const stamps = () => filesBelow(box.path(".git")).map((file) => `${file} ${Deno.statSync(file).mtime.getTime()}`);
  const before = stamps();
  await treeOf(box);
  assert.deepEqual(stamps(), before);
  await box.sh("test ! -e ../ran");
});

Deno.test("secret and very large files are fingerprinted but not copied, and the store is private", async () => {
  using box = await Sandbox.withRepository(FILES);
  await box.sh("echo TOKEN=planted > .env; head -c 9000000 /dev/zero > large.bin");
  const tree = await treeOf(box);
  const store = storeOf(findRepository(box.project));
  const isCopied = async (path) =>
    (await box.run(["git", "--git-dir", store, "cat-file", "-p", `${tree}:${path}`])).code === 0;
  assert.deepEqual([await isCopied("a.js"), await isCopied(".env"), await isCopied("large.bin")], [true, false, false]);
  assert.equal(await box.sh(`find "${store}/.." -perm /077`), "");
});

Deno.test("a git error is an error, never the last tree", async () => {
  using box = await Sandbox.withRepository(FILES);
  await treeOf(box);
  await box.sh("echo 3 > a.js; echo garbage > .git/index");
  await assert.rejects(treeOf(box), /git ls-files failed/);
});

Deno.test("a large repository starts from the user's index and gets the id that hashing would give", async () => {
  const many = Object.fromEntries(
    Array.from({ length: 1200 }, (_, i) => [`pkg${i % 9}/some-longer-name-${i}.js`, `${i}\n`]),
  );
  using box = await Sandbox.withRepository({
    ...many,
    ".gitattributes": "*.txt text\n",
    "dos.txt": "a\r\n",
    ".env": "K=1\n",
  });
  await box.sh(`${SUBMODULE}; echo x > pkg0/some-longer-name-0.js; git add pkg0; rm pkg1/some-longer-name-1.js
    git update-index --assume-unchanged pkg2/some-longer-name-2.js; echo y > pkg2/some-longer-name-2.js
    cp -a . ../copy; rm -rf ../copy/.git ../copy/lib/.git; cd ../copy; git init -q; git add -f lib/k.gen`);
  const tree = await treeOf(box);
  assert.equal(tree, await treeOf(box, "../copy"));
  const store = storeOf(findRepository(box.project));
  const missing = () => box.sh(`git --git-dir "${store}" ls-tree -r -l ${tree} | grep BAD | cut -f2`);
  for (let tries = 0; tries < 100 && await missing() !== ".env\n"; tries++) await box.sh("sleep 0.1");
  assert.equal(await missing(), ".env\n");
});

Deno.test("the id depends on the content alone, not on the steps that led to it", async () => {
  const name = fc.constantFrom("a.js", "d", "d/e", "x.out", "d/y.out", "ignored/z");
  const step = fc.tuple(name, fc.nat(8), fc.nat(2)).map(([path, verb, text]) =>
    [
      `rm -rf ${path}`,
      `git add -f ${path}`,
      `git rm -rq --cached ${path}`,
      `echo '${["d", "*.out", ""][text]}' > .gitignore`,
      "git commit -qam x",
    ][verb] ?? `mkdir -p "$(dirname ${path})" && echo ${text} > ${path}`
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), async (steps) => {
    using box = await Sandbox.withRepository(FILES);
    for (const command of steps) {
      await box.run(["bash", "-c", command]);
      await treeOf(box);
    }
    const expected = await box.sh(`export GIT_INDEX_FILE=../index; cp .git/index ../old
      (GIT_INDEX_FILE=../old git ls-files -z -c -o --exclude-standard) | while IFS= read -r -d '' f; do
        if [ -f "$f" ]; then git update-index --add --replace -- "$f"; fi; done; git write-tree`);
    assert.equal(await treeOf(box), expected.trim());
  });
  await fc.assert(property, { seed: 7, numRuns: Number(Deno.env.get("TEZGAH_TEST_RUNS") ?? 12) });
});
