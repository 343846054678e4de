import { HOME } from "../support/own-home.ts";
import assert from "assert";
import { ShellLimitError } from "../../src/shell/limits.ts";
import { passedIn, UNKNOWN } from "../../src/shell/line.ts";
import { readLine } from "../../src/shell/read.ts";

const lastRun = (command, program = "x") => readLine(command, "/p").runs.findLast((run) => run.program === program);
const plain = (text) => text.replaceAll(UNKNOWN, "?").replace(HOME, "HOME");

Deno.test("a program is found, with its arguments, wherever a shell would start it", () => {
  for (
    const [command, args] of [
      ["a; b && x 1 || c", "1"],
      ["a | (b; { x 1; }) &", "1"],
      ['echo "$(x 1)"', "1"],
      ["cat <<E\n`x 1`\nE", "1"],
      ["diff <(x 1) f", "1"],
      ["echo ${v:-$(x 1)} $((1 + 1))", "1"],
      ["[[ -n $(x 1) ]]", "1"],
      ["case a in a) x 1;; esac", "1"],
      ["while a; do x 1; done", "1"],
      ["f() { x \"$@\"; }; f 1 '2 3'", "1|2 3"],
      ["bash -lc 'x \"$1\"' _ 1", "1"],
      ["eval 'x' 1", "1"],
      ["echo 'x 1' | sh", "1"],
      ["bash <<'E'\nx 1\nE", "1"],
      ["echo 'x $1' > s.sh; sh s.sh 1", "1"],
      ["trap 'x 1' EXIT", "1"],
      ["sudo -u me env -i A=1 timeout -k 1 5 nice -n 2 /usr/bin/x.exe 1", "1"],
      ["npx -y x@3 1", "1"],
      ["uv run --with y python -m x 1", "1"],
      ["rtk proxy x 1", "1"],
      ["tezgah check -- A=1 x 1", "1"],
      ["tezgah check -- 'a | x 1'", "1"],
      ["echo 1 2 | xargs -n1 x -v", "-v|1|2"],
      ["a | xargs -I{} x {}.js", "?.js"],
      ["find src -name '*.js' -exec x {} +", "src/**/*.js"],
      ['v=x; o="-a -b"; $v $o "$o" \'\' $none', "-a|-b|-a -b||?"],
      ["a=(1 '2 3'); x \"${a[@]}\"", "1|2 3"],
      ["x --no-\\\nver'if'\"y\" $'\\x41' {a,b}c ~/d", "--no-verify|A|ac|bc|HOME/d"],
      ["v=1; a && v=2; x $v", "?"],
      ["x \"$(cat <<'E'\nit's `here`\nE\n)\"", "it's `here`"],
    ]
  ) assert.equal(plain(lastRun(command)?.args.join("|") ?? "not found"), args, command);
});

Deno.test("words are not programs", () => {
  for (
    const command of [
      "echo x '$(x)'",
      "a # x",
      "cat <<'E'\n$(x)\nE",
      "f() { x; }",
      "command -v x",
      "bash -n -c x",
      "v='x 1'",
    ]
  ) {
    assert.equal(lastRun(command), undefined, command);
  }
});

Deno.test("the folder and the environment follow the shell's scopes", () => {
  for (
    const [command, expected] of [
      ["cd a && cd ../b && x", "/p/b"],
      ["(cd a); cd b | c; x", "/p"],
      ["pushd a; popd; cd /q; cd -; x", "/p"],
      ["env -C a x", "/p/a"],
      ["cd $d; x", "?"],
      ["a && cd b; x", "/p/b unsure"],
      ["A=1 x", "/p A=1"],
      ["A=1; x", "/p"],
      ["export A=1; bash -c 'B=2 x'", "/p A=1 B=2"],
      ["(export A=1); x", "/p"],
      ["export A=1 B=2; unset A; env -u B x", "/p"],
    ]
  ) {
    const { folder, folderIsSure, env } = lastRun(command);
    const seen = [folder, ...folderIsSure ? [] : ["unsure"], ...[...env].map((pair) => pair.join("="))];
    assert.equal(plain(seen.join(" ")), expected, command);
  }
});

Deno.test("exit status 0 proves that a program passed only where the shell guarantees it", () => {
  const proves = (command) => {
    const line = readLine(command, "/p");
    return passedIn(line.ifZero, line.runs.find((run) => run.program === "x")) === true;
  };
  for (
    const command of [
      "a; x",
      "x && a",
      "x || exit 1; a",
      "x || { echo no; exit 1; }",
      "set -e; x; a",
      "cd a && set -o pipefail && x | a",
      "x; s=$?; a; exit $s",
      "if x; then a; else exit 1; fi",
      "v=$(x)",
      "bash -ec 'x; a'",
    ]
  ) assert.ok(proves(command), command);
  for (
    const command of [
      "x; a",
      "x | a",
      "x || true",
      "a || x",
      "! x",
      "x &",
      "a && exit; x",
      "set -e; x && a; b",
      "set -e; set +e; x; a",
      "a && set -o pipefail; x | b",
      "set -o pipefail; bash -c 'x | a'",
      "if x; then a; fi",
      "echo $(x)",
      "trap 'exit 0' EXIT; x",
      "a | xargs -r x",
      "for f in *; do x; done",
      "x 'unclosed",
    ]
  ) assert.ok(!proves(command), command);
});

Deno.test("a line past the limits is refused, not misread", () => {
  const doubling = `v=aaaaaaaa; ${"v=$v$v; ".repeat(60)}`;
  for (
    const command of ["$(".repeat(65) + "x" + ")".repeat(65), "{ ".repeat(500), "eval ".repeat(70) + "x", doubling]
  ) {
    assert.throws(() => readLine(command, "/p"), ShellLimitError);
  }
  assert.ok(lastRun("echo $(".repeat(60) + "x" + ")".repeat(60)));
});
