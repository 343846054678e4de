import type { Context } from "./context.ts";
import { ENDED, fails, type Flow, join, joinFlows, type Path, regardless, succeeds } from "./flow.ts";
import { isKnown, UNKNOWN } from "./line.ts";
import { has, parseArguments, valueOf } from "./options.ts";
import { textOf } from "./printed.ts";
import type { ShellState } from "./state.ts";

/** Applies a builtin to the shell's state. Undefined means that it ends like any other program. */
type Builtin = (args: readonly string[], context: Context, facts: Path, last: Flow) => Flow | undefined;

/** Applies the options of `set`, or of `bash` itself, and gives the words after them. */
export function applyShellOptions(args: readonly string[], state: ShellState): readonly string[] {
  let i = 0;
  for (; /^[-+]/.test(args[i] ?? ""); i++) {
    const arg = args[i]!;
    if (arg === "--" || arg === "-") return args.slice(i + 1);
    if (arg[1] === "-") {
      if (arg === "--rcfile" || arg === "--init-file") i++;
      continue;
    }
    const on = arg[0] === "-";
    const named = /[oO]/.test(arg) ? args[++i] : undefined;
    if (arg.includes("e") || named === "errexit") state.errexitFrom = on ? state.branch : undefined;
    if (arg.includes("a") || named === "allexport") state.allExport = on;
    if (named === "pipefail") state.pipefailFrom = on ? state.branch : undefined;
  }
  return args.slice(i);
}

/** How `exit` or `return` ends with this argument. `last` is the status that `$?` or a saved copy stands for. */
function ending(args: readonly string[], facts: Path, last: Flow): Flow {
  if (args[0] === undefined || !isKnown(args[0])) return last;
  return Number(args[0]) % 256 === 0 ? succeeds(facts) : fails(facts);
}

// A `cd` counts as succeeding, so that `cd web && npm test` blames the test. Whoever needs more checks the folder.
const cd: Builtin = (args, { state }, facts) => {
  const target = parseArguments(args).operands[0] ?? state.lookUp("HOME")?.[0] ?? UNKNOWN;
  state.moveTo(target === "-" ? state.previousFolder : target);
  return succeeds(facts);
};

const declare = (exports: boolean): Builtin => (args, { state }, facts) => {
  const parsed = parseArguments(args);
  for (const operand of parsed.operands) {
    const equals = operand.indexOf("=");
    const name = equals < 0 ? operand : operand.slice(0, equals);
    if (equals > 0) state.assign(name, [operand.slice(equals + 1)]);
    if ((exports && !has(parsed, "-n -f")) || has(parsed, "-x")) state.export(name);
  }
  return succeeds(facts);
};

const read: Builtin = (args, { state, stdin }) => {
  const parsed = parseArguments(args, { valued: "-a -d -i -n -N -p -t -u" });
  const text = textOf(stdin).trim();
  const isOneValue = parsed.operands.length === 1 && !text.includes("\n");
  for (const name of [...parsed.operands, valueOf(parsed, "-a") ?? "REPLY"]) {
    state.assign(name, [isOneValue && name === parsed.operands[0] ? text : UNKNOWN]);
  }
  return undefined;
};

const leaveLoop: Builtin = (_args, { loop }, facts) => {
  if (!loop) return succeeds(facts);
  loop.leaves = join(loop.leaves, facts);
  return ENDED;
};

const alwaysSucceeds: Builtin = (_args, _context, facts) => succeeds(facts);

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(Object.entries<Builtin>({
  cd,
  pushd(args, context, facts, last) {
    context.state.pushedFolders = [context.state.folder, ...context.state.pushedFolders.slice(0, 63)];
    return cd(args.length > 0 ? args : [UNKNOWN], context, facts, last);
  },
  popd(_args, { state }, facts) {
    state.moveTo(state.pushedFolders[0] ?? UNKNOWN);
    state.pushedFolders = state.pushedFolders.slice(1);
    return succeeds(facts);
  },
  export: declare(true),
  declare: declare(false),
  typeset: declare(false),
  local: declare(false),
  readonly: declare(false),
  unset(args, { state }, facts) {
    for (const name of parseArguments(args).operands) state.unset(name);
    return succeeds(facts);
  },
  set(args, { state }, facts) {
    const rest = applyShellOptions(args, state);
    if (rest.length > 0 || args.includes("--")) state.positional = rest;
    return succeeds(facts);
  },
  shift(args, { state }, facts) {
    state.positional = state.branch.optional ? undefined : state.positional?.slice(Number(args[0] ?? 1));
    return succeeds(facts);
  },
  read,
  mapfile: read,
  readarray: read,
  printf(args, { state }, facts) {
    if (args[0] === "-v") state.assign(args[1] ?? "", [UNKNOWN]);
    return succeeds(facts);
  },
  exit(args, { state }, facts, last) {
    state.exits = joinFlows(state.exits, ending(args, facts, last));
    return ENDED;
  },
  return(args, { call }, facts, last) {
    if (!call) return fails(facts);
    call.returns = joinFlows(call.returns, ending(args, facts, last));
    return ENDED;
  },
  break: leaveLoop,
  continue: leaveLoop,
  eval(args, context, facts) {
    const source = (args[0] === "--" ? args.slice(1) : args).join(" ");
    return context.reading.readSource(source, { ...context, depth: context.depth + 1 }, succeeds(facts));
  },
  trap(args, context, facts) {
    const [source = "", signal] = args[0] === "--" ? args.slice(1) : args;
    if (signal === undefined || source === "-") return succeeds(facts);
    const state = context.state.fork();
    const inner = { ...context, state, depth: context.depth + 1, call: undefined, loop: undefined };
    context.reading.readSource(source, inner, succeeds(facts));
    if (regardless(state.exits) !== ENDED.zero) context.state.trapped = true;
    return succeeds(facts);
  },
  true: alwaysSucceeds,
  ":": alwaysSucceeds,
  echo: alwaysSucceeds,
  false: (_args, _context, facts) => fails(facts),
}));
