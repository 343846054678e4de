import { applyShellOptions, BUILTINS } from "./builtins.ts";
import type { Context } from "./context.ts";
import { foundCommands } from "./find.ts";
import { decidedBy, eitherWay, ENDED, factsOf, type Flow, joinFlows, NEVER, type Path, succeeds } from "./flow.ts";
import { DEEPEST_NESTING, tooDeep } from "./limits.ts";
import { type Run, UNKNOWN } from "./line.ts";
import { isListed } from "./options.ts";
import { printedBy, textOf } from "./printed.ts";
import { linesStartedBy } from "./started.ts";
import { resolvePath, ShellState } from "./state.ts";
import { programName, unwrap, type Unwrapped } from "./unwrap.ts";

const SHELLS = "bash sh zsh dash ksh ash";
/** These run their command inside the same shell, so `command cd x` moves it. */
const SAME_SHELL = "command builtin noglob nocorrect";

type Environment = ReadonlyMap<string, string>;

/** How a shell process ends, given how its last command did. */
export function processEnd(state: ShellState, last: Flow, facts: Path): Flow {
  return state.trapped ? eitherWay(facts) : { ...joinFlows(last, state.exits), tolerated: NEVER };
}

function record(words: readonly string[], env: Environment, context: Context, facts: Path): Run {
  const { reading, state, stdin, stdout, stderr, redirects, wrappers, background } = context;
  const typed = words[0] ?? "";
  const run: Run = {
    program: programName(typed),
    typed,
    args: words.slice(1),
    folder: state.folder,
    folderIsSure: !state.folderBranch.ended,
    env,
    wrappers,
    redirects,
    stdin,
    stdout,
    stderr,
    background,
    after: factsOf(facts),
  };
  reading.budget.spend(32 + words.length + redirects.length);
  reading.runs.push(run);
  if (stdin.type === "pipe") stdin.readers.push(run);
  for (const stream of new Set([stdout, stderr])) if (stream.type === "pipe") stream.writers.push(run);
  // Worked out as the pipeline is read, so that a long one needs no deep recursion later.
  if (stdin.type === "pipe" && stdout.type === "pipe") reading.budget.spend(printedBy(run).length);
  if (stdout.type === "file") {
    const text = printedBy(run);
    reading.budget.spend(text.length);
    reading.written.set(stdout.path, (stdout.append ? reading.written.get(stdout.path) ?? "" : "") + text);
  }
  return run;
}

function newProcess(env: Environment, context: Context): Context {
  const state = new ShellState(context.state.folder);
  Object.assign(state, { exported: env, folderBranch: context.state.folderBranch });
  return { ...context, state, tested: false, call: undefined, loop: undefined, depth: context.depth + 1 };
}

function readInProcess(source: string, inner: Context, facts: Path): Flow {
  return processEnd(inner.state, inner.reading.readSource(source, inner, succeeds(facts)), facts);
}

/** The text of a script that this same line wrote, or hands over through `<(...)`. */
function scriptAt(path: string | undefined, { reading, state }: Context): string | undefined {
  const text = path === undefined ? undefined : reading.written.get(resolvePath(state.folder, path));
  return text === UNKNOWN ? undefined : text;
}

/** Reads what `bash` is given to run, where the line shows it. */
function launchShell(words: readonly string[], env: Environment, context: Context, facts: Path): Flow | undefined {
  const inner = newProcess(env, context);
  const operands = applyShellOptions(words.slice(1), inner.state);
  const own = words.slice(1, words.length - operands.length);
  const letters = own.filter((word) => /^-[^-]/.test(word)).join("");
  if (letters.includes("n") || own.includes("--version") || own.includes("--help")) return undefined;
  const fromInput = !letters.includes("c") && (operands.length === 0 || letters.includes("s"));
  const source = letters.includes("c")
    ? operands[0]
    : fromInput
    ? textOf(context.stdin)
    : scriptAt(operands[0], context);
  if (source === undefined || source === UNKNOWN) return undefined;
  inner.state.positional = operands.slice(fromInput ? 0 : letters.includes("c") ? 2 : 1);
  const wrappers = [...context.wrappers, { program: programName(words[0]!), args: own }];
  return readInProcess(source, { ...inner, wrappers, stdin: fromInput ? { type: "void" } : inner.stdin }, facts);
}

function launchWrapped(program: string, found: Unwrapped, outer: Environment, context: Context, facts: Path): Flow {
  const env = new Map(outer);
  for (const [name, value] of found.env) value === undefined ? env.delete(name) : env.set(name, value);
  const inner = {
    ...(isListed(SAME_SHELL, program) ? { ...context, depth: context.depth + 1 } : newProcess(env, context)),
    wrappers: [...context.wrappers, { program, args: found.own }],
    background: context.background || found.row.status === "background",
  };
  if (found.folder !== undefined) inner.state.moveTo(found.folder);
  // `tezgah check` runs a line with pipefail, so that a pipe inside it hides nothing.
  if (program === "tezgah") inner.state.pipefailFrom = inner.state.branch;
  const flow = typeof found.inner === "string"
    ? readInProcess(found.inner, inner, facts)
    : launchProgram(found.inner, env, inner, facts, eitherWay(facts));
  const ending = found.row.status ? eitherWay(facts) : flow;
  if (program !== "exec") return ending;
  context.state.exits = joinFlows(context.state.exits, ending);
  return ENDED;
}

function launchProgram(words: readonly string[], env: Environment, context: Context, facts: Path, last: Flow): Flow {
  if (context.depth > DEEPEST_NESTING) throw tooDeep();
  const [typed = "", ...args] = words;
  const program = programName(typed);
  const wrapped = unwrap(program, args, context.stdin);
  if (wrapped) return launchWrapped(program, wrapped, env, context, facts);
  const shell = isListed(SHELLS, program) ? launchShell(words, env, context, facts) : undefined;
  if (shell) return shell;
  const sources = typed === "source" || typed === ".";
  const script = scriptAt(sources ? args[0] : typed.includes("/") ? typed : undefined, context);
  if (script !== undefined && (sources || !/^#!(?!.*sh\b)/.test(script))) {
    if (sources) return context.reading.readSource(script, { ...context, depth: context.depth + 1 }, succeeds(facts));
    const inner = newProcess(env, context);
    inner.state.positional = args;
    return readInProcess(script, inner, facts);
  }
  if (typed === "eval" && env !== context.state.exported) context.state.exported = env;
  const run = typed === "eval" ? undefined : record(words, env, context, facts);
  for (const command of program === "find" ? foundCommands(args) : []) {
    const inner = { ...newProcess(env, context), wrappers: [...context.wrappers, { program, args: [] }] };
    launchProgram(command, env, inner, facts, eitherWay(facts));
  }
  for (const source of run ? linesStartedBy(run) : []) {
    const inner = { ...newProcess(env, context), wrappers: [...context.wrappers, { program, args: [] }] };
    const { syntaxError } = context.reading;
    readInProcess(source, { ...inner, stdin: { type: "void" }, redirects: [], background: true }, facts);
    // That text was only a guess at shell, so its errors are not the line's.
    context.reading.syntaxError = syntaxError;
  }
  return BUILTINS.get(typed)?.(args, context, facts, last) ?? decidedBy(run!, facts);
}

/** Reads one simple command whose words are already expanded. `last` is what `exit` would pass on. */
export function launch(words: readonly string[], env: Environment, context: Context, facts: Path, last: Flow): Flow {
  const { state, reading, call } = context;
  const name = words[0] ?? "";
  const definition = state.functionNamed(name);
  if (!definition) return launchProgram(words, env, context, facts, last);
  // Its body has been read already, on the way here.
  if (call?.names.includes(name)) return eitherWay(facts);
  const { positional, exported } = state;
  Object.assign(state, { positional: words.slice(1), exported: env });
  const frame = { returns: ENDED, names: [...call?.names ?? [], name] };
  const body = definition.node.body.type === "CompoundList" ? undefined : definition.node.body;
  const flow = body ? reading.readNode(body, { ...context, call: frame }, facts) : eitherWay(facts);
  Object.assign(state, { positional }, env === exported ? {} : { exported });
  // Where its definition may have been skipped, the name may still mean a program.
  const otherwise = definition.branch.ended ? launchProgram(words, env, context, facts, last) : ENDED;
  return { ...joinFlows(joinFlows(flow, frame.returns), otherwise), tolerated: NEVER };
}
