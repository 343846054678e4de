import assert from "assert";
import * as fc from "fast-check";
import { passedIn } from "../../src/shell/line.ts";
import { readLine } from "../../src/shell/read.ts";
import { Sandbox } from "../support/sandbox.ts";

const RUNS = Number(Deno.env.get("TEZGAH_TEST_RUNS") ?? 400);

const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const doubleQuote = (text) => `"${text.replace(/["$`\\]/g, "\\$&")}"`;
const oneOf = (forms, ...parts) =>
  fc.tuple(fc.constantFrom(...forms), ...parts).map(([form, ...values]) => form(...values));

/** `yes0` and `no1` are stand-ins that log their arguments and exit with that status. Each `@@` becomes a number. */
const { line } = fc.letrec((tie) => ({
  program: fc.constantFrom(
    "yes0",
    "yes0",
    "no1",
    "'yes'0",
    "y\\es0",
    '"no1"',
    "$'n\\x6f1'",
    "../bin/yes0",
    "ye\\\ns0",
    "$(echo no1)",
    "${unset:-yes0}",
  ),
  wrapper: fc.constantFrom(
    "",
    "",
    "",
    "A=1 ",
    "env -u B C=2 ",
    "timeout -k 1 9 ",
    "nice -n 1 ",
    "command ",
    "nohup ",
    "stdbuf -oL ",
    "2>&1 ",
    "env -- nice ",
  ),
  word: fc.constantFrom(
    "",
    "a",
    "'b c'",
    '"d\'e"',
    "f\\ g",
    "''",
    "-n",
    "--x=1",
    "{h,i}j",
    "'#'",
    "k#l",
    "'$(yes0 0)'",
    '"\\$m"',
    "\\;",
    ">/dev/null",
    "<<<n",
    "{1..3}",
    "'{o,p}'",
  ),
  simple: fc.tuple(tie("wrapper"), tie("program"), tie("word"), tie("word")).map(([wrapper, program, ...words]) =>
    `${wrapper}${program} @@ ${words.join(" ")}`
  ),
  line: fc.oneof(
    { maxDepth: 4, depthSize: "medium" },
    tie("simple"),
    oneOf(
      [
        (a, b) => `${a}; ${b}`,
        (a, b) => `${a} # yes0 0\n${b}`,
        (a, b) => `${a} && ${b}`,
        (a, b) => `${a} ||\n${b}`,
        (a, b) => `{ ${a}; } | { ${b}; }`,
        (a, b) => `( ${a} ) |& ( ${b} )`,
        (a, b) => `{ ${a}; } & ${b}; wait`,
        (a, b) => `if ${a}; then ${b}; fi`,
        (a, b) => `if ${a}; then :; elif ${b}; then exit 3; else exit 0; fi`,
        (a, b) => `while ${a}; do ${b}; break; done`,
        (a, b) => `case $( ${a} ) in x) ;; *) ${b};; esac`,
        (a, b) => `f@@() { ${a}; return; }; ${b}; f%%`,
        (a, b) => `( set -e; ${a}; ${b} )`,
        (a, b) => `( set -o pipefail; { ${a}; } | { ${b}; } )`,
        (a, b) => `{ ${a}; } || exit; ${b}`,
        (a, b) => `( ${a}; s=$?; ( ${b} ); exit $s )`,
      ],
      tie("line"),
      tie("line"),
    ),
    oneOf([
      (a) => `( ${a} )`,
      (a) => `{ ${a}; } 2>/dev/null`,
      (a) => `! { ${a}; }`,
      (a) => `{ :; time { ${a}; }; }`,
      (a) => `echo "$( ${a} )"`,
      (a) => `v=$( ${a} )`,
      (a) => `export w="x$( ${a} )"`,
      (a) => `echo \`${a.replace(/[`\\]/g, "\\$&")}\``,
      (a) => `cat <( ${a} )`,
      (a) => `: \${unset:-$( ${a} )} $((1 + 1))`,
      (a) => `: $(( $( ${a} ) + 1 ))`,
      (a) => `[[ -z $( ${a} ) || 1 ]]`,
      (a) => `list=(1 "$( ${a} )")`,
      (a) => `: > "/dev/null$( ${a} )"`,
      (a) => `for i in 1 2; do ${a}; done`,
      (a) => `for ((n@@ = 0; n%% < 1; n%%++)); do ${a}; done`,
      (a) => `bash -c ${quote(a)}`,
      (a) => `env bash --norc -ec ${doubleQuote(a)} name`,
      (a) => `eval ${quote(a)}`,
      // A name of its own, since a variable that may hold either of two values is read as unknown.
      (a) => `c@@=${quote(a)}; eval "$c%%"`,
      (a) => `printf '%s\\n' ${quote(a)} | bash`,
      (a) => `bash <<< ${quote(a)}`,
      // Through eval, because bash 5.2 garbles a heredoc in a group inside `$(...)`.
      (a) => `eval ${quote(`bash <<'E${a.length}'\n${a}\nE${a.length}`)}`,
      (a) => `eval ${quote(`cat <<E${a.length}\n$( ${a} )\nE${a.length}`)}`,
      // Not `{}`, which a `find` around it would turn into a dot, and xargs would then replace every dot.
      (a) => `echo 1 | xargs -IZZ bash -c ${quote(a)}`,
      (a) => `find . -maxdepth 0 -exec bash -c ${quote(a)} \\;`,
      (a) => `( trap ${quote(a)} EXIT )`,
      (a) => `source <(echo ${quote(a)})`,
      (a) => `( exec bash -c ${quote(a)} )`,
    ], tie("line")),
  ),
}));

/** Numbers each `@@`, and gives each `%%` the number of the nearest function, variable or counter that is still open. */
function numbered(text) {
  let count = 0;
  const open = { f: [], c: [], n: [] };
  return text.replace(/([fcn]?)(@@|%%)(\+\+)?/g, (_, kind, mark, step = "") => {
    if (mark === "%%") return kind + (kind !== "n" || step ? open[kind].pop() : open[kind].at(-1)) + step;
    open[kind]?.push(count + 1);
    return kind + ++count;
  });
}

Deno.test("the reader sees every program that bash really runs, and proves no status that bash contradicts", async () => {
  using box = new Sandbox();
  for (const name of ["yes0", "no1"]) {
    box.write(
      `../bin/${name}`,
      `#!/bin/sh\nIFS='|'; printf '%s\\n' "${name}|$*" >> "$LOG"; exit ${name.at(-1)}\n`,
      0o755,
    );
  }
  let programs = 0;
  const property = fc.asyncProperty(line.map(numbered), async (command) => {
    const LOG = `${box.root}/logs/${crypto.randomUUID()}`;
    box.write(LOG, "");
    const { code } = await box.run(["bash", "-c", command], { env: { LOG } });
    const ran = new Set(box.read(LOG).split("\n").filter(Boolean));
    const read = readLine(command, box.project);
    const name = (run) => [run.program, ...run.args].join("|");
    const seen = new Set(read.runs.map(name));
    assert.deepEqual([...ran].filter((call) => !seen.has(call)), []);
    for (const run of read.runs.filter(({ program }) => program === "yes0" || program === "no1")) {
      const passed = passedIn(code === 0 ? read.ifZero : read.ifNonZero, run);
      if (passed !== undefined) {
        assert.ok(ran.has(name(run)) && passed === (run.program === "yes0"), `${name(run)} at exit ${code}`);
      }
    }
    programs += ran.size;
  });
  await fc.assert(property, { seed: Number(Deno.env.get("TEZGAH_TEST_SEED") ?? 11), numRuns: RUNS });
  assert.ok(programs > RUNS, `only ${programs} programs ran`);
});
