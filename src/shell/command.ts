import type { Assignment, Command } from "unbash";
import type { Context } from "./context.ts";
import { eitherWay, type Flow, NEVER, regardless, succeeds } from "./flow.ts";
import { launch } from "./launch.ts";
import { UNKNOWN } from "./line.ts";
import { redirected } from "./redirects.ts";
import { expandText, expandWord, type Expansion, readSubstitutions } from "./words.ts";

/** An expansion that also tells how its last substitution ended. */
export interface Substituting extends Expansion {
  readonly last?: Flow;
}

function valuesOf(node: Assignment, expansion: Expansion): readonly string[] {
  if (node.index) {
    readSubstitutions(node, expansion);
    return [UNKNOWN];
  }
  const old = node.append ? expansion.state.lookUp(node.name) ?? [UNKNOWN] : [];
  expansion.budget.spend(old.length);
  return node.value.type === "ArrayValue"
    ? [...old, ...node.value.elements.flatMap((word) => expandWord(word, expansion))]
    : [(old[0] ?? "") + expandText(node.value, expansion)];
}

/** The status that the argument of `exit` or `return` stands for: `$?`, or a variable that saved it. */
function statusNamedBy(node: Command, { state }: Context, last: Flow): Flow {
  const text = node.args[0]?.text;
  const name = text === undefined ? "?" : text.match(/^"?\$\{?(\?|\w+)\}?"?$/)?.[1];
  if (name === "?") return last;
  const variable = name === undefined ? undefined : state.variable(name);
  return (variable && !variable.branch.ended ? variable.status : undefined) ?? eitherWay(regardless(last));
}

/** Reads a simple command. `last` is how the command before it ended. */
export function readCommand(node: Command, context: Context, last: Flow, expansion: Substituting): Flow {
  const { state, reading } = context;
  const facts = regardless(last);
  const { guesses } = state;
  const words = node.name ? expandWord(node.name, expansion) : [];
  for (const arg of node.args) {
    if (arg.type === "Word") { for (const word of expandWord(arg, expansion)) words.push(word); }
    else if (arg.value.type === "Word") words.push(`${arg.name}=${valuesOf(arg, expansion)[0]}`);
    else {
      state.assign(arg.name, valuesOf(arg, expansion));
      words.push(arg.name);
    }
  }
  // Setting one variable copies those that are exported.
  if (node.prefix.length > 0 || words[0] === "export") reading.budget.spend(8 * state.exported.size * words.length);
  const own = new Map<string, string>();
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    const values = valuesOf(item, expansion);
    if (words.length > 0) own.set(item.name, values.join(" "));
    else state.assign(item.name, values, /^\w+="?\$\?"?$/.test(item.text) ? last : undefined);
  }
  const inner = redirected(context, node.redirects, expansion);
  const env = own.size > 0 ? new Map([...state.exported, ...own]) : state.exported;
  if (words.length > 0) {
    const isGuess = state.guesses > guesses;
    const flow = launch(words, env, inner, facts, statusNamedBy(node, context, last));
    return isGuess && regardless(flow) !== NEVER ? eitherWay(facts) : flow;
  }
  if (inner.redirects.length > context.redirects.length) launch(words, env, inner, facts, last);
  return expansion.last ?? succeeds(facts);
}
