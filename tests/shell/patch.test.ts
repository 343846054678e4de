import assert from "assert";
import { touchesOfPatch } from "../../src/shell/patch.ts";

const CASES: [string, string, object[]][] = [
  ["a new file", "*** Add File: a b\n+x\n+*** Delete File: c", [
    { mode: "write", path: "a b", text: "x\n*** Delete File: c\n" },
  ]],
  ["an indented deletion", "  *** Delete File: a", [{ mode: "delete", path: "a" }]],
  ["hunks", "*** Update File: a\n@@ f()\n k\n-x\n+y\n *** Delete File: c\n@@\n+z\n*** End of File", [
    { mode: "write", path: "a", replaces: "k\nx\n*** Delete File: c\n", text: "k\ny\n*** Delete File: c\n" },
    { mode: "write", path: "a", append: true, text: "z\n" },
  ]],
  ["a move", "*** Update File: a\n*** Move to: b\n@@\n-x\n+y", [
    { mode: "delete", path: "a", to: "b" },
    { mode: "write", path: "b", from: "a" },
    { mode: "write", path: "b", replaces: "x\n", text: "y\n" },
  ]],
];

for (const [name, body, touches] of CASES) {
  Deno.test(`a patch with ${name} is read, with either line ending`, () => {
    const patch = `*** Begin Patch\n${body}\n*** End Patch\n`;
    assert.deepEqual(touchesOfPatch(patch), touches);
    assert.deepEqual(touchesOfPatch(patch.replaceAll("\n", "\r\n")), touches);
  });
}
