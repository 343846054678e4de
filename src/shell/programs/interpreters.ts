import type { Run } from "../line.ts";
import { UNKNOWN } from "../line.ts";
import { type Arguments, has, parseArguments, valuesOf } from "../options.ts";
import { textOf } from "../printed.ts";
import { type Touch, touching } from "../touch.ts";
import type { Program } from "./program.ts";
import { editsOf } from "./sed.ts";

const CODE_OPTIONS = "-c -e -E --eval -p --print -r";
const INTERPRETERS = /^(python[\d.]*|pypy3?|py|node|nodejs|bun|deno|tsx|ruby|perl|php)$/;

/** The program text that an interpreter is given on the line itself. */
export function inlineCode({ program, args, stdin }: Pick<Run, "program" | "args" | "stdin">): string | undefined {
  if (!INTERPRETERS.test(program)) return undefined;
  if (program === "deno") return args[0] === "eval" ? args.at(-1) : undefined;
  const isScripting = program === "perl" || program === "ruby";
  const valued = isScripting ? "-e -E -I -r" : `${CODE_OPTIONS} -W -X`;
  const parsed = parseArguments(args.map((arg) => arg === "-pe" && !isScripting ? "-p" : arg), {
    valued,
    attached: "-i -M",
    leading: true,
  });
  const given = valuesOf(
    parsed,
    isScripting ? "-e -E" : program.startsWith("node") ? "-e --eval -p --print" : CODE_OPTIONS,
  );
  if (given.length > 0) return given.join("\n");
  return (parsed.operands[0] ?? "-") === "-" && stdin.type !== "host" ? textOf(stdin) : undefined;
}

const STRING = String.raw`[rbf]?["'\`]([^"'\`\n]{1,500})["'\`]`;
/** A call whose first argument is a plain path, perhaps inside `expanduser` or `Path`; then what follows it. */
const CALL = String
  .raw`([\w.]{1,60})\s?\(\s{0,9}(?:[\w.]{0,20}(?:expanduser|abspath|resolve|expand_path|Path)\(\s{0,9})?${STRING}\)?\s{0,9}(?=[,)]|\.\w)(?=(.{0,300}))`;

function touchOf(name: string, path: string, rest: string): Touch[] {
  const method = rest.match(/^\)?\.(read_text|read_bytes|write_text|write_bytes|unlink|open)\b(.*)/);
  const verb = method?.[1] ?? name.slice(name.lastIndexOf(".") + 1);
  const after = method?.[2] ?? rest;
  const literal = after.match(new RegExp(String.raw`^[,(]\s*${STRING}`))?.[1];
  if (/^(rmtree|rm_rf|rm_r|rmSync|rm|rmdirSync|removeSync)$/.test(verb)) return [{ mode: "delete", path, deep: true }];
  if (/^(unlink|unlinkSync)$/.test(verb) || /^(os\.remove|File\.delete|Deno\.remove)$/.test(name)) {
    return [{ mode: "delete", path, deep: name[0] === "D" }];
  }
  if (/^(copy|copy2|copyfile|copyFile(Sync)?|cpSync)$/.test(verb) && literal) {
    return [{ mode: "read", path, to: literal }, { mode: "write", path: literal, from: path }];
  }
  if (
    /^(write_text|write_bytes|(write|append)(Text)?File(Sync)?|file_put_contents)$/.test(verb) ||
    /^(File|Bun)\.write$/.test(name)
  ) {
    return [{ mode: "write", path, text: literal ?? UNKNOWN, append: verb.startsWith("append") }];
  }
  if (/^f?open(Sync)?$/.test(verb)) {
    const mode = after.match(/^[,(]\s*(?:mode=)?["']([rwaxb+t]+)["']/)?.[1] ?? "r";
    const text = after.match(new RegExp(String.raw`^[^)]*\)\.write\(${STRING}`))?.[1] ?? UNKNOWN;
    return [/[wax+]/.test(mode) ? { mode: "write", path, text, append: mode.includes("a") } : { mode: "read", path }];
  }
  const reads =
    /^(read_text|read_bytes|read(Text)?File(Sync)?|createReadStream|file_get_contents|dotenv_values)$/.test(verb) ||
    /^(File\.(read|readlines)|IO\.read|Bun\.file)$/.test(name);
  return reads ? [{ mode: "read", path }] : [];
}

function touchesIn(code: string): Touch[] {
  const home = Deno.env.get("HOME") ?? "~";
  const plain = code.replace(
    /(?:os\.)?homedir\(\) ?\+ ?(["'])|Path\.home\(\) ?\/ ?(["'])/g,
    (_, js, py) => js ? `${js}~` : `${py}~/`,
  );
  return [...plain.matchAll(new RegExp(CALL, "g"))]
    .flatMap(([, name = "", path = "", rest = ""]) => touchOf(name, path.replace(/^~(?=\/|$)/, home), rest));
}

/** The command lines that inline code hands to a shell or starts, where they are plain text. */
export function commandsIn(code: string): string[] {
  const starts =
    /\b(?:system|popen|execSync|shell_exec|subprocess\.\w{3,14})\s?\(\s{0,9}(?:"([^"\n]{1,2000})"|'([^'\n]{1,2000})'|\[([^\]\n]{1,2000})\])/g;
  return [...code.matchAll(starts)].map(([, double, single, list]) =>
    double ?? single ?? list!.replace(/(?<=["'])\s*,/g, " ")
  );
}

function lineEdits(parsed: Arguments, code: string): Touch[] {
  if (has(parsed, "-i")) return editsOf(code).flatMap((edit) => touching("write", parsed.operands, edit));
  return has(parsed, "-n -p") ? touching("read", parsed.operands) : [];
}

export const INTERPRETER_PROGRAMS: readonly Program[] = [
  {
    names: "perl ruby",
    valued: "-e -E -I -r",
    attached: "-i -M",
    effects(parsed, run) {
      const code = inlineCode(run);
      return { touches: code === undefined ? [] : [...lineEdits(parsed, code), ...touchesIn(code)], opaque: true };
    },
  },
  {
    names: "python pypy py node nodejs bun deno tsx php",
    effects(_, run) {
      const code = inlineCode(run);
      return { touches: code ? touchesIn(code) : [], opaque: true };
    },
  },
];
