import type * as Bash from "unbash";
import { readCommand, type Substituting } from "./command.ts";
import type { Context } from "./context.ts";
import {
  eitherWay,
  ENDED,
  type Flow,
  join,
  joinFlows,
  NEVER,
  type Path,
  regardless,
  succeeds,
  withFact,
} from "./flow.ts";
import { launch, processEnd } from "./launch.ts";
import { DEEPEST_NESTING, tooDeep } from "./limits.ts";
import { type Pipe, type Stream, UNKNOWN } from "./line.ts";
import { printedBy } from "./printed.ts";
import { redirected } from "./redirects.ts";
import { expandText, expandWord, readSubstitutions } from "./words.ts";

/** A loop over at most this many known words is read once for each. */
const MOST_TURNS = 32;

function inSubshell(context: Context, facts: Path, read: (inner: Context) => Flow): Flow {
  const inner = { ...context, state: context.state.fork(), loop: undefined };
  const call = context.call && { returns: ENDED, names: context.call.names };
  const last = read({ ...inner, call });
  return processEnd(inner.state, joinFlows(last, call?.returns ?? ENDED), facts);
}

function expansionIn(context: Context, facts: Path): Substituting {
  const { state, reading } = context;
  const expansion = {
    state,
    budget: reading.budget,
    last: undefined as Flow | undefined,
    substitute(script: Bash.ParsedScript | undefined, operator?: "<" | ">"): string {
      if (!script) return UNKNOWN;
      const first = reading.runs.length;
      const stdout: Stream = operator === ">" ? context.stdout : { type: "void" };
      const background = context.background || operator !== undefined;
      const outer = { ...context, stdout, background, redirects: [], depth: context.depth + 1 };
      const flow = inSubshell(outer, facts, (inner) => {
        inner.state.errexitFrom = undefined;
        return readScript(script, inner, succeeds(facts));
      });
      if (!operator) expansion.last = flow;
      const text = reading.runs.slice(first).filter((run) => run.stdout === stdout).map(printedBy).join("");
      if (operator) reading.written.set(`/dev/fd/${UNKNOWN}`, text);
      return operator ? `/dev/fd/${UNKNOWN}` : text;
    },
  };
  return expansion;
}

export function readScript(script: Bash.ParsedScript, context: Context, before: Flow): Flow {
  if (script.errors?.some((error) => error.message.includes("nesting depth"))) throw tooDeep();
  context.reading.syntaxError ??= script.errors?.[0]?.message;
  return readList(script, context, before);
}

function readList(list: { commands: readonly Bash.Statement[] }, context: Context, before: Flow): Flow {
  if (context.depth > DEEPEST_NESTING) throw tooDeep();
  const { state } = context;
  let last = before;
  for (const { command, background } of list.commands) {
    const facts = regardless(last);
    if (background) {
      inSubshell({ ...context, background }, facts, (inner) => readAndOr(command, inner, last));
      last = succeeds(facts);
      continue;
    }
    last = readAndOr(command, context, last);
    if (state.errexit && !context.tested) {
      state.exits = joinFlows(state.exits, { ...ENDED, nonZero: last.nonZero });
      last = { ...last, nonZero: last.tolerated };
    }
  }
  return last;
}

function readAndOr(node: Bash.Statement["command"], context: Context, before: Flow): Flow {
  if (node.type !== "AndOr") return readPipeline(node, context, before);
  const read = (i: number, last: Flow): Flow =>
    readPipeline(node.commands[i]!, i < node.commands.length - 1 ? { ...context, tested: true } : context, last);
  let flow = read(0, before);
  for (let i = 1; i < node.commands.length;) {
    const operator = node.operators[i - 1];
    // What follows a step that cannot fail is sure to run.
    if (operator === "&&" && flow.nonZero === NEVER && flow.zero !== NEVER) {
      flow = read(i++, flow);
      continue;
    }
    context.state.maybe(() => {
      for (; i < node.commands.length && node.operators[i - 1] === operator; i++) {
        if (operator === "&&") {
          flow = joinFlows(
            { zero: NEVER, nonZero: flow.nonZero, tolerated: flow.nonZero },
            read(i, succeeds(flow.zero)),
          );
        } else flow = joinFlows(succeeds(flow.zero), read(i, { ...ENDED, nonZero: flow.nonZero }));
      }
    });
  }
  return flow;
}

function readPipeline(node: Bash.PipelineNode, context: Context, before: Flow): Flow {
  if (node.type !== "Pipeline") return readNode(node, context, before);
  const facts = regardless(before);
  const negated = node.prefixes.filter((prefix) => prefix.type === "Negation").length % 2 === 1;
  // In bash, `!` suspends only a `set -e` that is already on.
  const outer = negated && context.state.errexitFrom ? { ...context, tested: true } : context;
  let flow = succeeds(facts);
  let stdin = context.stdin;
  for (const [i, command] of node.commands.entries()) {
    if (node.commands.length === 1) {
      flow = readNode(command, outer, before);
      break;
    }
    const pipe: Pipe | undefined = i < node.commands.length - 1
      ? { type: "pipe", writers: [], readers: [] }
      : undefined;
    const stderr = pipe && node.operators[i] === "|&" ? pipe : context.stderr;
    const stage = { ...outer, stdin, stdout: pipe ?? context.stdout, stderr };
    const ended = inSubshell(stage, facts, (inner) => readNode(command, inner, eitherWay(facts)));
    flow = context.state.pipefail ? withPipefail(flow, ended, facts) : ended;
    stdin = pipe ?? stdin;
  }
  return negated ? { zero: flow.nonZero, nonZero: flow.zero, tolerated: flow.zero } : flow;
}

/** Stages run side by side, so a later one's facts are only added once both are known to have passed. */
function withPipefail(earlier: Flow, stage: Flow, facts: Path): Flow {
  // Any stage but the last can die of a closed pipe, so a failure cannot be put down to one of them.
  const nonZero = facts;
  if (earlier.zero === NEVER || stage.zero === NEVER) return { ...ENDED, nonZero };
  let zero: Path = earlier.zero;
  for (let fact = stage.zero; fact && fact !== facts; fact = fact.earlier) zero = withFact(zero, fact.run, fact.passed);
  return { zero, nonZero, tolerated: NEVER };
}

function readIf(node: Bash.If, context: Context, before: Flow): Flow {
  let flow = ENDED;
  let last = before;
  for (const [i, { clause, then }] of [node, ...node.elif].entries()) {
    const test = (): Flow => readList(clause, { ...context, tested: true }, last);
    const tested = i === 0 ? test() : context.state.maybe(test);
    flow = joinFlows(flow, context.state.maybe(() => readList(then, context, succeeds(tested.zero))));
    last = { ...ENDED, nonZero: tested.nonZero };
  }
  const otherwise = node.else;
  return joinFlows(
    flow,
    otherwise ? context.state.maybe(() => readList(otherwise, context, last)) : succeeds(last.nonZero),
  );
}

function readFor(node: Bash.For | Bash.Select, context: Context, facts: Path): Flow {
  const { state, reading } = context;
  const expansion = expansionIn(context, facts);
  const words = node.wordlist?.flatMap((word) => expandWord(word, expansion)) ?? state.positional ?? [UNKNOWN];
  const isExact = node.type === "For" && words.length <= MOST_TURNS && (reading.budget.isAmple || words.length < 2);
  const loop = { leaves: NEVER as Path };
  let flow = succeeds(facts);
  state.maybe(() => {
    for (const word of isExact ? words : [UNKNOWN]) {
      state.assign(node.name.value, [word]);
      flow = readList(node.body, { ...context, loop }, succeeds(join(regardless(flow), loop.leaves)));
    }
  });
  const mayRepeatOrSkip = !isExact || loop.leaves !== NEVER || words.some((word) => /[*?[\uFFFC]/.test(word));
  return mayRepeatOrSkip ? eitherWay(facts) : flow;
}

export function readNode(node: Bash.CommandNode, outer: Context, before: Flow): Flow {
  const facts = regardless(before);
  if (node.type === "Command") return readCommand(node, outer, before, expansionIn(outer, facts));
  const context = { ...outer, depth: outer.depth + 1 };
  const { state } = context;
  const readOptional = (list: Bash.CompoundList, inner = context): Flow =>
    state.maybe(() => readList(list, inner, succeeds(facts)));
  const readWords = (...nodes: readonly (Bash.SyntaxNode | undefined)[]): void => {
    for (const each of nodes) if (each) readSubstitutions(each, expansionIn(context, facts));
  };
  switch (node.type) {
    case "Redirected":
      return readNode(node.command, redirected(outer, node.redirects, expansionIn(outer, facts)), before);
    case "BraceGroup":
      return readList(node.body, context, before);
    case "Subshell":
      return inSubshell(context, facts, (inner) => readList(node.body, inner, before));
    case "If":
      return readIf(node, context, before);
    case "For":
    case "Select":
      return readFor(node, context, facts);
    case "Function":
      state.define(node);
      return succeeds(facts);
    case "While":
      readOptional(node.clause, { ...context, tested: true, loop: { leaves: NEVER } });
      readOptional(node.body, { ...context, loop: { leaves: NEVER } });
      break;
    case "ArithmeticFor":
      readWords(node.initialize, node.test, node.update);
      readOptional(node.body, { ...context, loop: { leaves: NEVER } });
      break;
    case "Case":
      readWords(node.word);
      for (const item of node.items) {
        item.pattern.forEach((pattern) => readWords(pattern));
        readOptional(item.body);
      }
      break;
    case "Coproc": {
      const { body } = node;
      const read = (inner: Context): Flow => body.type === "CompoundList" ? ENDED : readNode(body, inner, before);
      inSubshell({ ...context, background: true }, facts, read);
      break;
    }
    case "TestCommand": {
      const { expression } = node;
      const test = expression.type === "TestNot" ? expression.operand : expression;
      if (test.type !== "TestUnary") readWords(node);
      else {return launch(
          ["[[", test.operator, expandText(test.operand, expansionIn(context, facts))],
          state.exported,
          context,
          facts,
          before,
        );}
      break;
    }
    default:
      readWords(node);
  }
  return eitherWay(facts);
}
