import assert from "assert";
import { generatedPages } from "../packaging/docs.ts";

Deno.test("the generated pages are up to date; `deno task docs` writes them", () => {
  for (const { text, fresh } of generatedPages()) assert.equal(text, fresh);
});
