import assert from "assert";
import { dirname, join, relative, resolve } from "pathe";
import { ROOT } from "../packaging/bundle.ts";
import { filesBelow } from "./support/built.ts";

/** A file may import from its own layer and from those after it. */
const LAYERS = [
  "hosts",
  "hooks",
  "src/(cli|mcp|studio)",
  "src/commands",
  "src/insight",
  "src/setup",
  "src/features",
  "src/(briefing|gate)",
  "src/contracts",
  "src/(lessons|models)",
  "src/work",
  "src/evidence",
  "src/shell",
  "src/platform",
];

const layerOf = (path) => LAYERS.findIndex((layer) => new RegExp(`^${layer}/`).test(path));

function importsOf(file, pattern = /(?:from |import\()"([^"]+)"/g) {
  const names = [...Deno.readTextFileSync(join(ROOT, file)).matchAll(pattern)].map(([, name]) => name);
  return names.map((name) => name.startsWith(".") ? relative(ROOT, resolve(ROOT, dirname(file), name)) : name);
}

const sources = ["hosts", "hooks", "src"].flatMap((folder) => filesBelow(join(ROOT, folder)))
  .map((file) => relative(ROOT, file)).filter((file) => file.endsWith(".ts"));

Deno.test("imports run one way", () => {
  assert.deepEqual(sources.filter((file) => layerOf(file) < 0), []);
  const upward = sources.flatMap((file) =>
    importsOf(file).filter((target) => layerOf(target) >= 0 && layerOf(target) < layerOf(file)).map((target) =>
      `${file} -> ${target}`
    )
  );
  assert.deepEqual(upward, []);
});

Deno.test("no hook loads a slow library", () => {
  const reached = new Set(sources.filter((file) => /^hooks\/|protocol\.ts$|^hosts\/hook\.ts$/.test(file)));
  for (const file of reached) {
    if (file.endsWith(".ts")) {
      importsOf(file, /^import (?!type )[^;]*?from "([^"]+)"/gm).forEach((name) => reached.add(name));
    }
  }
  assert.deepEqual([...reached].filter((name) => /^(node:|zod|commander|yaml)/.test(name)), []);
});
