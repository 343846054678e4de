import { dirname, join } from "pathe";
import type { DeclaredCheck, Outcome } from "../../../src/evidence/checks/check.ts";
import { findChecks } from "../../../src/evidence/checks/find.ts";
import { judge } from "../../../src/evidence/checks/judge.ts";
import { readLine } from "../../../src/shell/read.ts";

/** A throwaway repository. An object is written as JSON, and a name that ends in a slash is a folder. */
export function sandbox(files: Record<string, unknown> = {}) {
  const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "tezgah-checks-" }));
  for (const [name, content] of Object.entries({ ".git/": "", ...files })) {
    const path = join(root, name);
    Deno.mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (!name.endsWith("/")) {
      Deno.writeTextFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
    }
  }
  const find = (command: string, declared: DeclaredCheck[] = []) => findChecks(readLine(command, root), declared);
  const findings = (command: string, outcome: Outcome, declared: DeclaredCheck[] = []) => {
    const line = readLine(command, root);
    return judge(line, findChecks(line, declared), outcome);
  };
  return {
    root,
    find,
    findings,
    /** Each result in a word, with `suspect` for that kind of unknown. */
    results: (command: string, exit: number | undefined, output: string, declared: DeclaredCheck[] = []) =>
      findings(command, { exit, output }, declared).map((each) => each.suspect ? "suspect" : each.result).join(" "),
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
}

export interface Capture {
  runner: string;
  expected: string;
  exit: number;
  command: string;
  output: string;
}

const FIXTURES = join(import.meta.dirname!, "../../fixtures/runners");

/** Output of real runners. Each case starts with `#### EXPECTED · exit N · COMMAND`. */
export function captures(only?: string): Capture[] {
  return [...Deno.readDirSync(FIXTURES)].map(({ name }) => name.replace(".txt", "")).sort()
    .filter((runner) => !only || runner === only).flatMap((runner) =>
      Deno.readTextFileSync(join(FIXTURES, `${runner}.txt`)).split(/^#### /m).slice(1).map((text) => {
        const [, expected, exit, command, output] = text.match(/^(\w+) · exit (\d+) · (.*)\n([^]*)/)!;
        return { runner, expected: expected!, exit: Number(exit), command: command!, output: output! };
      })
    );
}

/** The output of the nth captured run of a runner that ended in this way. */
export function outputOf(runner: string, expected: string, nth = 0): string {
  return captures(runner).filter((each) => each.expected === expected)[nth]!.output;
}

export function tail(output: string, count: number): string {
  return output.replace(/\n$/, "").split("\n").slice(-count).join("\n").trim();
}

export function head(output: string, count: number): string {
  return output.split("\n").slice(0, count).join("\n").trim();
}

export function grep(output: string, pattern: string): string {
  return output.split("\n").filter((line) => new RegExp(pattern).test(line)).join("\n").trim();
}
