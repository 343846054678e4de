import { shellWord } from "../platform/self.ts";
import { DEEPEST_NESTING, tooDeep } from "./limits.ts";

// PowerShell is not parsed. Its statements are rewritten as the Bash that does the same to git and to files, so that
// one reader and one set of rules serve both.

const TOKEN =
  /<#[^]*?(?:#>|$)|#.*|`\r?\n|@(['"])\r?\n[^]*?(?:\n\1@|$)|&&|\|\||[\d*]?>>?(?:&\d)?|[;|\n(){}]|(?:'[^']*'?|"(?:[^"`]|`[^]){0,100000}"?|\$\{[^}]{0,200}\}|`.|[^\s;|(){}>,'"`])+/g;

const CMDLETS: readonly (readonly [RegExp, string])[] = [
  [/^(remove-item|ri|rm|del|erase|rd|rmdir)$/, "rm"],
  [/^(set-location|sl|cd|chdir|push-location|pushd)$/, "cd"],
  [/^(get-content|gc|cat|type)$/, "cat"],
  [/^(move-item|mi|move|mv|rename-item|ren|rni)$/, "mv"],
  [/^(copy-item|cpi|copy|cp)$/, "cp"],
  [/^(set-content|add-content|ac|out-file|clear-content)$/, "tee"],
  [/^(write-output|write-host|write|echo)$/, "echo"],
  [/^(get-childitem|gci|dir|ls|test-path|get-location|get-item|select-object|where-object|measure-object)$/, "ls"],
];

/** A PowerShell word as a Bash one. Backslashes are path separators, and variables stay variables. */
function translate(word: string): string {
  if (/^@['"]/.test(word)) return shellWord(word.slice(3, -3));
  const pieces = word.match(/'(?:[^']|'')*'?|"(?:[^"`]|`[^])*"?|[^'"]+/g) ?? [];
  return pieces.map((piece, i) => {
    if (piece[0] === "'") return shellWord(piece.replace(/^'|'$/g, "").replaceAll("''", "'").replaceAll("\\", "/"));
    const text = piece.replace(/^"|"$/g, "").replaceAll("\\", "/").replace(/`([^])/g, "$1").replace(
      i === 0 ? /^~(?=\/|$)/ : /$^/,
      "$HOME",
    );
    return text.split(/(\$\{?(?:env:)?\w+\}?|%\w+%)/i).map((part, at) => {
      const name = part.replace(/^\$\{?(env:)?|[}%]/gi, "");
      if (at % 2 === 1) {
        return `"\${${/^(home|userprofile)$/i.test(name) ? "HOME" : /^pwd$/i.test(name) ? "PWD" : name}}"`;
      }
      return part === "" || /^[\w*?./:-]+$/.test(part) ? part : shellWord(part);
    }).join("") || "''";
  }).join("");
}

/** PowerShell takes any unambiguous start of a parameter's name, in any case. */
function isParameter(word: string, name: string, shortest = 2): boolean {
  const given = word.toLowerCase().replace(/:\$true$/, "");
  return given.length >= shortest && name.startsWith(given);
}

function cmdlet(program: string, args: readonly string[], piped: readonly string[]): string {
  if (args.some((arg) => isParameter(arg, "-whatif", 3))) return "true";
  const isValued = (arg = ""): boolean =>
    /^-(filter|include|exclude|encoding|erroraction|ea|value|totalcount|tail|first)$/i.test(arg);
  const paths = args.filter((arg, i) => !/^(-|\/[a-z]$)/i.test(arg) && !isValued(args[i - 1])).map(translate);
  const isDeep = args.some((arg) => isParameter(arg, "-recurse") || /^(-(rf|fr)|\/s)$/i.test(arg));
  const isNarrowed = args.some((arg) => /^-(filter|include)$/i.test(arg));
  if (program === "rm") {
    return ["rm", isDeep && !isNarrowed ? "-r" : "", "--", ...paths.length > 0 ? paths : piped].join(" ");
  }
  if (program === "ls") return "ls";
  return [program, ...program === "tee" ? paths.slice(0, 1) : paths].join(" ");
}

function statement(words: readonly string[], previous: readonly string[], depth: number): string {
  const [first = "", ...args] = /^[&.]$/.test(words[0] ?? "") ? words.slice(1) : words;
  const [, scope, variable, value = ""] = words.join(" ").match(/^\$(env:)?(\w+) ?= ?(.*)$/is) ?? [];
  if (variable) {
    const isPlain = /^(['"$\d]|$)/.test(value);
    return isPlain
      ? `${scope ? "export " : ""}${variable}=${translate(value)}`
      : `${variable}=$(${powerShellAsBash(value, depth + 1)})`;
  }
  const name = first.toLowerCase();
  if (/^(if|else|elseif|foreach|foreach-object|%|for|while|try|catch|finally|)$/.test(name)) return "true";
  if (/^(iex|invoke-expression)$/.test(name)) {
    return powerShellAsBash(args.join(" ").replace(/^['"]|['"]$/g, ""), depth + 1);
  }
  if (/^cmd(\.exe)?$/.test(name) && /^\/c$/i.test(args[0] ?? "")) {
    return powerShellAsBash(args.slice(1).join(" ").replace(/^"|"$/g, ""), depth + 1);
  }
  const program = CMDLETS.find(([pattern]) => pattern.test(name))?.[1];
  if (!program) {
    return [first, ...args].map((word) =>
      /^[\d*]?>/.test(word) ? word.replace("*", "&") : word === "$null" ? "/dev/null" : translate(word)
    ).join(" ");
  }
  // `Get-ChildItem x | Remove-Item` removes what is in x, unless something narrows the list.
  const lists = /^(get-childitem|gci|dir|ls)$/i.test(previous[0] ?? "") &&
    previous.every((word) => !/^-(fi|in|ex|di)/i.test(word));
  const listed = previous.slice(1).filter((word) => !word.startsWith("-"));
  const at = args.findIndex((arg) => /^[\d*]?>/.test(arg));
  const redirect = at < 0 ? "" : ` ${statement(["x", ...args.slice(at)], [], depth).slice(2)}`;
  const piped = lists && listed.length < 2 ? [`${translate(listed[0] ?? ".")}/*`] : [];
  return cmdlet(program, at < 0 ? args : args.slice(0, at), piped) + redirect;
}

export function powerShellAsBash(source: string, depth = 0): string {
  if (depth > DEEPEST_NESTING) throw tooDeep();
  let script = "";
  let words: string[] = [];
  let previous: string[] = [];
  let joiner = "";
  for (const token of [...source.match(TOKEN) ?? [], "\n"]) {
    if (/^(<?#|`\r?\n)/.test(token)) continue;
    if (!/^(&&|\|\||[;|\n(){}])$/.test(token)) words.push(token);
    else if (words.length > 0) {
      script += joiner + statement(words, previous, depth);
      [joiner, previous, words] = [/^[&|]/.test(token) ? ` ${token} ` : "\n", token === "|" ? words : [], []];
    }
  }
  return script;
}
