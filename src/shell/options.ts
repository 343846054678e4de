/** How a program reads its options. Lists are separated by spaces: `"-m -F --message"`. */
export interface Syntax {
  /** Options that take a value, attached or as the next word. */
  readonly valued?: string;
  /** Short options whose value can only be attached, like the `-u` of `git commit -uno`. */
  readonly attached?: string;
  /** Options end at the first operand, as they do for a wrapper or before a subcommand. */
  readonly leading?: boolean;
  /** `-run` is one option, as in Go and Java tools, and not a cluster of three. */
  readonly singleDash?: boolean;
  /** A long option may be cut short, as git and GNU tools allow. */
  readonly abbreviated?: boolean;
}

export interface Option {
  readonly name: string;
  readonly value?: string;
}

export interface Arguments {
  readonly options: readonly Option[];
  /** Includes the words after `--`. */
  readonly operands: readonly string[];
  /** How many of the operands came before `--`, if there was one. */
  readonly dashesAt?: number;
}

export function isListed(list: string | undefined, name: string): boolean {
  return list !== undefined && name !== "" && !name.includes(" ") && ` ${list} `.includes(` ${name} `);
}

function fullName(name: string, syntax: Syntax): string {
  if (!syntax.abbreviated || name.length < 5 || isListed(syntax.valued, name)) return name;
  return syntax.valued?.split(" ").find((candidate) => candidate.startsWith(name)) ?? name;
}

export function parseArguments(args: readonly string[], syntax: Syntax = {}): Arguments {
  const options: Option[] = [];
  const operands: string[] = [];
  for (let i = 0; i < args.length; i++) {
    const arg = args[i]!;
    if (arg === "--") return { options, operands: operands.concat(args.slice(i + 1)), dashesAt: operands.length };
    if (arg.length < 2 || arg[0] !== "-") {
      if (syntax.leading) return { options, operands: args.slice(i) };
      operands.push(arg);
    } else if (arg[1] === "-" || syntax.singleDash) {
      const equals = arg.indexOf("=");
      const name = fullName(equals < 0 ? arg : arg.slice(0, equals), syntax);
      if (equals >= 0) options.push({ name, value: arg.slice(equals + 1) });
      else options.push(isListed(syntax.valued, name) ? { name, value: args[++i] ?? "" } : { name });
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`;
        const valued = isListed(syntax.valued, name);
        if (valued || isListed(syntax.attached, name)) {
          options.push({ name, value: arg.slice(at + 1) || (valued ? args[++i] ?? "" : undefined) });
          break;
        }
        options.push({ name });
      }
    }
  }
  return { options, operands };
}

/** Whether any of the space-separated options was given. */
export function has(parsed: Arguments, names: string): boolean {
  return parsed.options.some((option) => isListed(names, option.name));
}

export function valuesOf(parsed: Arguments, names: string): string[] {
  return parsed.options.flatMap(({ name, value }) => value !== undefined && isListed(names, name) ? [value] : []);
}

/** The last value given, which is the one that most programs use. */
export function valueOf(parsed: Arguments, names: string): string | undefined {
  return valuesOf(parsed, names).at(-1);
}
