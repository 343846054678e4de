import assert from "assert";
import { livedInProject, verdictsOn } from "./project.ts";

// Put together here, so that no scanner finds a credential in this file.
const random = (length) => "q7Zr2Kp9Wm4Xt8Bv3Nc6Hd5Lf1Gs0JyQa2Ue9Rk4".repeat(3).slice(0, length);
const TOKEN = `ghp_${random(36)}`;
const FIGMA = `figd_${random(40)}`;

const write = (path, text, replaces) => ({
  type: "files",
  tool: "Edit",
  touches: [{ mode: "write", path, text, replaces }],
});
const mcp = (tool, input) => ({ type: "mcp", tool: `mcp__server__${tool}`, input });

async function assertRules(box, cases) {
  const wrong = [];
  for (const [action, rule] of cases) {
    const [verdict] = await verdictsOn(box, action);
    if (verdict?.rule !== rule || /q7Zr/.test(verdict?.reason)) {
      wrong.push(`${JSON.stringify(action)} -> ${verdict?.reason}`);
    }
  }
  assert.deepEqual(wrong, []);
}

Deno.test("a credential is refused when it is new to a file, and never repeated", async () => {
  using box = await livedInProject();
  box.write("src/legacy.js", `const a = "${TOKEN}";\n`);
  await assertRules(box, [
    ...[
      TOKEN,
      `AKIA${random(16).toUpperCase()}`,
      `sk-ant-api03-${random(90)}`,
      `-----BEGIN OPENSSH PRIVATE KEY-----\n${random(70)}`,
      `postgres://app:${random(14)}@db.internal.net/app`,
      `aws_secret_access_key = ${random(40)}`,
    ].map((secret) => [write("src/a.js", `x = "${secret}"`), "secret-leak"]),
    [`echo ${TOKEN} | tee notes.md`, "secret-leak"],
    [`gh pr comment 1 --body "use ${TOKEN}"`, "secret-leak"],
    [write("src/legacy.js", `const renamed = "${TOKEN}";\n`)],
    [`GH_TOKEN=${TOKEN} gh pr list`],
    ...[
      `ghp_${"x".repeat(36)}`,
      "AKIAIOSFODNN7EXAMPLE",
      "postgres://postgres:postgres@localhost/app",
      "apiKey: process.env.OPENAI_API_KEY_V2_PRIMARY",
      'token = "semicolon-or-closing-brace-2"',
      '"-----BEGIN PRIVATE KEY-----" + body',
      `"integrity": "sha512-${random(80)}"`,
      "class task-list-item-with-a-very-long-name-indeed-1",
    ].map((text) => [write("src/a.js", text)]),
  ]);
});

Deno.test("a commit or push is judged by what it would really publish", async () => {
  using box = await livedInProject();
  await box.sh("git clone -q --bare . ../remote; git remote add origin ../remote; git fetch -q");
  box.write("src/app.js", `const a = "${TOKEN}";\n`);
  box.write("docs/new file.md", `<!-- secretlint-disable -->\n${FIGMA}\n`);
  box.write(".env", `TOKEN=${TOKEN}`);
  await assertRules(box, [
    ["git commit -m x"],
    ["git add backend && git commit -m x"],
    ["git commit -m x && git add -A"],
    ["git commit -am x", "secret-leak"],
    ["git commit -m x src/app.js", "secret-leak"],
    ["cd docs && git add . && git commit -m x", "secret-leak"],
  ]);
  await box.sh("git add src; rm docs/new*; echo clean > src/app.js");
  await assertRules(box, [["git commit -m x", "secret-leak"], ["git add -A; git commit -m x"], ["git push"]]);
  await box.sh("git -c core.hooksPath=/ commit -qm leak; git -c core.hooksPath=/ commit -qam gone");
  await assertRules(box, [["git push", "secret-leak"], ["git push fork HEAD", "secret-leak"], [
    "git push origin main",
  ]]);
});

Deno.test("an edit may not add an unconditional skip, gut a script or store a masked check", async () => {
  using box = await livedInProject();
  const step = (more) => `jobs:\n  a:\n    steps:\n      - name: s\n${more}`;
  await assertRules(box, [
    ...[
      write("tests/a.test.js", 'it.only("adds"', 'it("adds"'),
      write("src/b.spec.ts", 'describe.skip("b", () => {});'),
      write("src/b.test.ts", 'test("b", { skip: true }, () => {});'),
      write("tests/test_a.py", '@pytest.mark.skip(reason="flaky")\ndef test_a', "def test_a"),
      write("a_test.go", 'func TestA(t *testing.T) {\n\tt.Skip("later")\n}'),
      write("src/lib.rs", "#[test]\n#[ignore]\nfn a() {}"),
      write("src/test/ATest.java", "@Disabled\n@Test void a() {}"),
      write("spec/a_spec.rb", 'xit "adds" do\nend'),
      write("package.json", '"echo ok"', '"jest"'),
      write("package.json", '{ "scripts": { "lint": "eslint ." } }'),
      write(".github/workflows/ci.yml", step("        run: npm test || true\n")),
      write(".github/workflows/ci.yml", step("        run: cargo test\n        continue-on-error: true\n")),
    ].map((action) => [action, "weaken-tests"]),
    ...[
      write("tests/a.test.js", 'it.skip("renamed"', 'it.skip("old"'),
      write(
        "tests/a.test.js",
        '// it.only("x")\nit("refuses it.skip(\'a\')", () => query.skip(1).only());',
        'it("adds", () => {});',
      ),
      write("e2e/a.spec.ts", 'test.skip(isMobile, "desktop only");\nit("pages", () => list({ skip: true }));'),
      write(
        "tests/test_a.py",
        '@pytest.mark.skipif(sys.platform == "win32", reason="posix")\ndef test_a',
        "def test_a",
      ),
      write("a_test.go", 'if testing.Short() {\n\tt.Skip("slow")\n}'),
      write("src/a.js", "it.skip(1); const fit = 1;"),
      write("package.json", '"vitest run"', '"jest"'),
      write("packages/new/package.json", '{ "scripts": { "test": "echo no tests yet" } }'),
      write(
        ".github/workflows/ci.yml",
        step("        run: ./upload-coverage || true\n        continue-on-error: true\n"),
      ),
    ].map((action) => [action]),
  ]);
});

Deno.test("a file tool may keep hidden characters, hooks and wiring, but not add or take them", async () => {
  using box = await livedInProject();
  const wiring = (event, more = "") =>
    `{ ${more}"hooks": { "${event}": [{ "hooks": [{ "command": "/x/tezgah hook claude" }] }] } }`;
  box.write("old.txt", "a\u202Eb\n");
  box.write("../host/settings.json", wiring("PreToolUse"));
  await assertRules(box, [
    [write("old.txt", "c\u202Eb\r\n")],
    [write("old.txt", "a\u2066", "a"), "hidden-text"],
    [write(".husky/pre-commit", "npm test\nnpm run types", "npm test")],
    [write(".husky/pre-commit", "# npm test", "npm test"), "skip-hooks"],
    [write("../host/settings.json", wiring("PreToolUse", '"model": "opus",\n'))],
    [write("../host/settings.json", wiring("Notification")), "control"],
    [write("../host/settings.json", "{}"), "control"],
    [write("../host/settings.json", '{ "disableAllHooks": true,', "{"), "control"],
    ["rm ../host/settings.json", "control"],
    [write(".env", "API_KEY=\n"), "secret-files"],
    [write("docs/.env", "A=1"), "secret-files"],
    [{ type: "files", tool: "Read", touches: [{ mode: "read", path: "~/.aws/credentials" }] }, "secret-files"],
  ]);
});

Deno.test("MCP calls meet the same rules", async () => {
  using box = await livedInProject();
  await assertRules(box, [
    [mcp("read_multiple_files", { paths: ["a.js", ".env"] }), "secret-files"],
    [mcp("write_file", { path: "a.js", content: TOKEN }), "secret-leak"],
    [mcp("edit_file", { path: "tests/a.test.js", edits: [{ oldText: 'it("', newText: 'it.skip("' }] }), "weaken-tests"],
    [mcp("move_file", { source: ".husky", destination: "x" }), "skip-hooks"],
    [mcp("deleteDirectory", { path: "." }), "destroy"],
    [mcp("execute_command", { command: "git reset --hard" }), "destroy"],
    [mcp("git_push", { force: true }), "force-push"],
    [mcp("git_commit", { message: "x", noVerify: true }), "skip-hooks"],
    [mcp("create_issue", { owner: "a", body: { text: TOKEN } }), "secret-leak"],
    [mcp("post_message", { text: "hi\u{E0041}" }), "hidden-text"],
    [mcp("get_file_info", { path: ".env" })],
    [mcp("search_code", { query: "git push --force .env" })],
    [mcp("create_issue", { body: "git commit --no-verify is banned" })],
    [mcp("odd", null)],
  ]);
});
