import { UNKNOWN } from "../line.ts";
import { type Arguments, has, valueOf, valuesOf } from "../options.ts";
import { touchesOfPatch } from "../patch.ts";
import { textOf } from "../printed.ts";
import { type Effects, touching } from "../touch.ts";
import type { Program } from "./program.ts";
import { editsOf } from "./sed.ts";

const NOTHING: Effects = { touches: [] };

function printer(names: string, valued = "", output = ""): Program {
  return {
    names,
    valued: `${valued} ${output}`,
    effects: (parsed) => ({
      touches: [...touching("read", parsed.operands), ...touching("write", valuesOf(parsed, output))],
    }),
  };
}

/** The operands after the pattern or script, which is the first unless one of these options gave it. */
function filesAfterScript(parsed: Arguments, scriptOptions: string): readonly string[] {
  return parsed.operands.slice(has(parsed, scriptOptions) ? 0 : 1);
}

const SEARCH_VALUED = "-e --regexp -f --file -m --max-count -A -B -C --after-context --before-context --context";
const PRINTS_NO_LINES = "-q --quiet --silent -c --count -l --files-with-matches --files-without-match --files";

function search(names: string, valued: string, globs: string, quiet = ""): Program {
  return {
    names,
    valued: `${SEARCH_VALUED} ${valued} ${globs}`,
    effects(parsed) {
      if (has(parsed, `${PRINTS_NO_LINES} ${quiet}`)) return NOTHING;
      const chosen = valuesOf(parsed, globs).filter((glob) => !glob.startsWith("!")).map((glob) => `**/${glob}`);
      return { touches: touching("read", [...filesAfterScript(parsed, "-e --regexp -f --file"), ...chosen]) };
    },
  };
}

export const TEXT_PROGRAMS: readonly Program[] = [
  {
    names:
      "echo printf true false : test [ [[ cd pushd popd pwd export unset set shift local declare typeset readonly " +
      "read exit return break continue wait sleep trap shopt umask ulimit hash alias command type which whereis " +
      "whoami id date cal uname hostname nproc uptime free df du ls ll tree stat file wc cmp md5 md5sum sha1sum " +
      "sha256sum shasum cksum basename dirname realpath readlink mktemp seq expr bc tr yes env printenv ps pgrep " +
      "pkill kill killall lsof netstat ss ping dig nslookup man clear tput pbcopy getconf locale jobs disown",
    effects: () => NOTHING,
  },
  printer(
    "cat tac zcat gzcat bzcat xzcat more most rev expand unexpand pr comm join look json.tool json_pp xmllint pygmentize glow",
  ),
  printer("head tail ghead gtail", "-n --lines -c --bytes"),
  printer("less bat batcat", "-l --language -r --line-range -p --theme --style"),
  printer("nl od xxd hexdump hd strings fold fmt paste column uniq", "-n -w -l -s -d -t -c -j"),
  printer("base64 base32", "-w --wrap -b", "-o --output"),
  printer("sort shuf", "-k --key -t -n -S -T", "-o --output"),
  printer("iconv", "-f -t", "-o --output"),
  {
    names: "diff colordiff sdiff delta",
    valued: "-U -C -x --exclude -I",
    effects: (parsed) => has(parsed, "-q --brief") ? NOTHING : { touches: touching("read", parsed.operands) },
  },
  {
    names: "cut",
    valued: "-d --delimiter -f --fields -c -b",
    effects(parsed) {
      const printsOnlyNames = valueOf(parsed, "-d --delimiter") === "=" && valueOf(parsed, "-f --fields") === "1";
      return printsOnlyNames ? NOTHING : { touches: touching("read", parsed.operands) };
    },
  },
  search("grep egrep fgrep ggrep zgrep", "-d -D --exclude --exclude-dir --exclude-from --label", "--include", "-L"),
  search("rg", "-t --type -T --type-not -r --replace -j -M -d --max-depth --color --sort --ignore-file", "-g --glob"),
  search("ag ack", "-G --ignore --ignore-dir --depth", ""),
  {
    names: "sed gsed",
    valued: "-e --expression -f --file -l",
    attached: "-i",
    effects(all) {
      // BSD sed takes the backup suffix as the next word, usually an empty one.
      const parsed = { ...all, operands: all.operands.filter((operand) => !/^(\.(bak|orig|tmp))?$/.test(operand)) };
      const files = filesAfterScript(parsed, "-e --expression -f --file");
      if (!has(parsed, "-i --in-place")) return { touches: touching("read", files) };
      const scripts = has(parsed, "-e --expression") ? valuesOf(parsed, "-e --expression") : [parsed.operands[0] ?? ""];
      return { touches: scripts.slice(0, 16).flatMap(editsOf).flatMap((edit) => touching("write", files, edit)) };
    },
  },
  {
    names: "sd",
    effects: ({ operands: [replaces, text, ...files] }) => ({ touches: touching("write", files, { replaces, text }) }),
  },
  {
    names: "awk gawk mawk nawk",
    valued: "-F -v -f -i",
    effects(parsed) {
      const files = filesAfterScript(parsed, "-f").filter((operand) => !/^\w+=/.test(operand));
      return {
        touches: touching(valueOf(parsed, "-i") === "inplace" ? "write" : "read", files),
        opaque: /system *\(|> *"/.test(parsed.operands[0] ?? ""),
      };
    },
  },
  {
    names: "jq yq gojq",
    effects(parsed, { args }) {
      const words: string[] = [];
      const extra: string[] = [];
      for (let i = 0; i < args.length; i++) {
        const arg = args[i]!;
        if (/^--(slurpfile|rawfile)$/.test(arg)) extra.push(args[i + 2] ?? "");
        if (/^--(arg|argjson|slurpfile|rawfile)$/.test(arg)) i += 2;
        else if (/^(--indent|-o|-p|-I)$/.test(arg)) i++;
        else if (!arg.startsWith("-") && !(words.length === 0 && /^(e|eval|ea)$/.test(arg))) words.push(arg);
      }
      const mode = has(parsed, "-i --inplace --in-place") ? "write" : "read";
      return { touches: [...touching(mode, words.slice(1)), ...touching("read", extra)] };
    },
  },
  {
    names: "apply_patch applypatch",
    effects(_, { args, stdin }) {
      const text = args[0] ?? textOf(stdin);
      return { touches: touchesOfPatch(text), opaque: text.includes(UNKNOWN) };
    },
  },
  {
    names: "tee sponge",
    effects: (parsed, run) => ({
      touches: touching("write", parsed.operands, { append: has(parsed, "-a --append"), text: textOf(run.stdin) }),
    }),
  },
  {
    names: "vi vim nvim view nano emacs ed ex code",
    valued: "-c --cmd -u",
    effects: ({ operands }) => ({
      touches: [...touching("read", operands), ...touching("write", operands, { text: UNKNOWN })],
    }),
  },
  { names: "source .", effects: ({ operands }) => ({ touches: touching("read", operands.slice(0, 1)) }) },
];
