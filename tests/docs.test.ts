import assert from "assert";
import { generatedPages } from "../packaging/docs.ts";

Deno.test("the generated pages are up to date; `deno task docs` writes them", () => {
  const unpadded = (text) => text.replace(/([ -])\1+/g, "$1");
  for (const { text, fresh } of generatedPages()) assert.equal(unpadded(text), unpadded(fresh));
});
