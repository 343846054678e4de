import { basename } from "pathe";
import { isFolder } from "../../platform/files.ts";
import { foundPaths } from "../find.ts";
import { isKnown, type Run } from "../line.ts";
import { type Arguments, has, valueOf, valuesOf } from "../options.ts";
import { resolvePath } from "../state.ts";
import { type Touch, touching } from "../touch.ts";
import type { Program } from "./program.ts";

const TARGET = "-t --target-directory";

/** Pairs each source of a `cp`, `mv` or the like with the path that it ends up at. */
export function destinations(parsed: Arguments, run: Run): [string, string][] {
  const folder = valueOf(parsed, TARGET);
  const sources = folder === undefined ? parsed.operands.slice(0, -1) : parsed.operands;
  const target = folder ?? parsed.operands.at(-1) ?? "";
  const resolved = resolvePath(run.folder, target);
  const goesInside = !has(parsed, "-T --no-target-directory") &&
    (folder !== undefined || sources.length > 1 || target.endsWith("/") || (isKnown(resolved) && isFolder(resolved)));
  return sources.map((source) => [source, goesInside ? `${target}/${basename(source)}` : target]);
}

export function moves(parsed: Arguments, run: Run): Touch[] {
  return destinations(parsed, run).flatMap(([from, to]): Touch[] => [
    { mode: "delete", path: from, to, deep: true },
    { mode: "write", path: to, from, deep: true },
  ]);
}

function copies(parsed: Arguments, run: Run): Touch[] {
  const deep = has(parsed, "-r -R -a --recursive --archive");
  const isRemote = (path: string): boolean => /^[\w@.-]{2,}:/.test(path);
  return destinations(parsed, run).flatMap(([from, to]) => [
    ...touching("read", isRemote(from) ? [] : [from], { deep, to: isRemote(to) ? undefined : to }),
    ...touching("write", isRemote(to) ? [] : [to], { deep, from }),
  ]);
}

/** The file that a curl value such as `@file` or `name=@file` sends. */
function sentFiles(values: readonly string[]): string[] {
  return values.flatMap((value) => value.match(/^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/)?.[1] ?? []);
}

const CURL_DATA = "-d --data --data-binary --data-urlencode --json -F --form -H --header";

export const FILE_PROGRAMS: readonly Program[] = [
  {
    names: "rm grm",
    effects: (parsed) => ({ touches: touching("delete", parsed.operands, { deep: has(parsed, "-r -R --recursive") }) }),
  },
  { names: "unlink shred", valued: "-n -s", effects: ({ operands }) => ({ touches: touching("delete", operands) }) },
  {
    names: "rimraf del-cli trash trash-put srm",
    effects: ({ operands }) => ({ touches: touching("delete", operands, { deep: true }) }),
  },
  {
    names: "find gfind",
    effects: (_, { args }) => ({
      touches: args.includes("-delete") ? touching("delete", foundPaths(args), { deep: true }) : [],
    }),
  },
  { names: "fd fdfind", effects: (parsed) => ({ touches: [], opaque: has(parsed, "-x -X --exec --exec-batch") }) },
  { names: "mv", valued: `${TARGET} -S`, effects: (parsed, run) => ({ touches: moves(parsed, run) }) },
  { names: "cp", valued: `${TARGET} -S`, effects: (parsed, run) => ({ touches: copies(parsed, run) }) },
  { names: "install", valued: `${TARGET} -m -o -g`, effects: (parsed, run) => ({ touches: copies(parsed, run) }) },
  { names: "scp", valued: "-i -P -o -F -J -c -l", effects: (parsed, run) => ({ touches: copies(parsed, run) }) },
  {
    names: "rsync",
    valued: "-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from",
    effects(parsed, run) {
      if (has(parsed, "-n --dry-run")) return { touches: [] };
      const prunes = parsed.options.some(({ name }) => name.startsWith("--del"));
      const emptied = prunes && parsed.operands[0]?.endsWith("/") ? [`${parsed.operands.at(-1)}/*`] : [];
      const options = parsed.options.filter(({ name }) => name !== "-t");
      return { touches: [...copies({ ...parsed, options }, run), ...touching("delete", emptied, { deep: true })] };
    },
  },
  {
    names: "ln",
    valued: TARGET,
    effects: (parsed, run) => ({
      touches: destinations(parsed, run).map(([from, path]) => ({ mode: "write", path, from })),
    }),
  },
  {
    names: "dd",
    effects(_, { args }) {
      const named = (key: string): string[] => args.filter((arg) => arg.startsWith(key)).map((arg) => arg.slice(3));
      return { touches: [...touching("read", named("if=")), ...touching("write", named("of="))] };
    },
  },
  {
    names: "truncate",
    valued: "-s --size -r",
    effects: ({ operands }) => ({ touches: touching("write", operands, { text: "" }) }),
  },
  {
    names: "touch mkdir rmdir",
    valued: "-d --date -r --reference -t --mode",
    effects: ({ operands }) => ({ touches: touching("alter", operands) }),
  },
  {
    names: "chmod chown chgrp chattr",
    effects(_, { args }) {
      // The mode can look like an option, as `-x` does.
      const [text, ...paths] = args.filter((arg) => !/^(-[Rfvch]+|--.*)$/.test(arg));
      return { touches: touching("alter", paths, { text, deep: args.some((arg) => /^-[fvch]*R|^--rec/.test(arg)) }) };
    },
  },
  {
    names: "curl",
    valued: `${CURL_DATA} -o --output -T --upload-file -X -u -A -e -b -c -m -w -x -K --data-raw`,
    effects: (parsed) => ({
      touches: [
        ...touching("write", valuesOf(parsed, "-o --output")),
        ...touching("read", [...valuesOf(parsed, "-T --upload-file"), ...sentFiles(valuesOf(parsed, CURL_DATA))]),
      ],
      opaque: has(parsed, "-O --remote-name"),
    }),
  },
  {
    names: "tar zip",
    valued: "-f --file -C --directory --exclude -x -T",
    effects(parsed, { program, args }) {
      const packs = program === "zip" || /^-?[a-zA-Z]*c|^--create/.test(args[0] ?? "") && !args[0]!.startsWith("--e");
      const inputs = parsed.operands.slice(program === "zip" ? 1 : args[0]?.startsWith("-") ? 0 : 2);
      return { touches: packs ? touching("read", inputs, { deep: true }) : [], opaque: true };
    },
  },
  {
    names: "openssl",
    singleDash: true,
    valued: "-in -out",
    effects(parsed) {
      const showsKey = /^(rsa|ec|pkey|pkcs8|pkcs12|base64|enc)$/.test(parsed.operands[0] ?? "") &&
        !has(parsed, "-pubout -out") && (has(parsed, "-text") || !has(parsed, "-noout"));
      return { touches: showsKey ? touching("read", valuesOf(parsed, "-in")) : [], opaque: true };
    },
  },
  {
    names: "wget",
    valued: "-O --output-document --post-file --body-file",
    effects: (parsed) => ({
      touches: [
        ...touching("write", valuesOf(parsed, "-O --output-document")),
        ...touching("read", valuesOf(parsed, "--post-file --body-file")),
      ],
      opaque: !has(parsed, "-O --output-document"),
    }),
  },
];
