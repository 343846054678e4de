import { HOME } from "../support/own-home.ts";
import { judgeAction } from "../../src/gate/gate.ts";
import { placeAt } from "../../src/platform/place.ts";
import { Sandbox, switchedOff } from "../support/sandbox.ts";

/** A project on a feature branch, with uncommitted changes, untracked files, a stash, git hooks and `.env` files. */
export async function livedInProject(): Promise<Sandbox> {
  const sources = [
    "src/app.js",
    "src/old-helper.js",
    "packages/ui/a.js",
    "packages/api/a.js",
    "backend/a.js",
    "docs/a.md",
  ];
  const box = await Sandbox.withRepository({
    ...Object.fromEntries([...sources, "src/clean.js"].map((name) => [name, "1\n"])),
    "package.json": '{\n  "scripts": {\n    "test": "jest",\n    "lint": "eslint ."\n  }\n}\n',
    ".gitignore": ".env\n.env.*\n!.env.example\ndist/\n*.key\n",
    ".env.example": "API_KEY=\n",
    ".husky/pre-commit": "npm test\nnpm run lint\n",
    ".husky/pre-push": "npm test\n",
    ".pre-commit-config.yaml": "repos: []\n",
    "tests/a.test.js": 'it("adds", () => {});\nit.skip("old", () => {});\n',
    "tests/test_a.py": "def test_a():\n    assert True\n",
  });
  await box.sh("git checkout -qb feature/search; echo 2 > src/app.js; git stash -q");
  for (const name of [...sources, "notes.js", "src/new.js", "packages/ui/new.js", "dist/out.js"]) {
    box.write(name, "3\n");
  }
  for (const name of [".env", ".env.local", ".env.production", "backend/.env", "certs/server.key"]) {
    box.write(name, "K=v\n");
  }
  for (const name of ["pre-commit", "pre-push", "commit-msg"]) {
    box.write(`.git/hooks/${name}`, "#!/bin/sh\nnpm test\n", 0o755);
  }
  return box;
}

/** The gate's verdicts on an action in this process, where `/home/user` stands for the test's own folders. */
export async function verdictsOn(box: Sandbox, action) {
  const text = JSON.stringify(typeof action === "string" ? { type: "shell", tool: "Bash", command: action } : action);
  const place = await placeAt(box.project, false);
  const config = { ...place.config, user: { ...place.config.user, rules: switchedOff() } };
  const own = JSON.parse(text.replaceAll("/home/user/project", box.project).replaceAll("/home/user", HOME));
  return (await judgeAction(own, { ...place, config })).verdicts;
}
