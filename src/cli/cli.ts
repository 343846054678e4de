import { Command as Program, CommanderError, Option } from "commander";
import { type Command, Misuse, type Surroundings } from "../commands/command.ts";
import { COMMANDS } from "../commands/table.ts";
import { messageOf } from "../platform/faults.ts";
import { writeAll } from "../platform/files.ts";
import { VERSION } from "../platform/self.ts";
import { fieldsOf, flagOf } from "../commands/fields.ts";

function write(stream: typeof Deno.stdout, text: string): void {
  try {
    writeAll(stream, text);
  } catch (error) {
    // `tezgah log | head` is no failure.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

async function execute(
  command: Command,
  given: Record<string, unknown>,
  hosts: Surroundings["hosts"],
): Promise<number> {
  const parsed = command.input.safeParse(given);
  if (!parsed.success) {
    const { path: [key], message } = parsed.error.issues[0]!;
    throw new Misuse(`${command.operands?.includes(String(key)) ? String(key) : flagOf(String(key))}: ${message}`);
  }
  const around: Surroundings = {
    folder: Deno.cwd(),
    hosts,
    commands: COMMANDS,
    isLive: !given.json && Deno.stdout.isTerminal(),
    confirm: Deno.stdin.isTerminal() ? confirm : undefined,
    say: (text) => write(given.json ? Deno.stderr : Deno.stdout, text),
  };
  const data = await command.run(parsed.data, around);
  const text = given.json ? JSON.stringify(data, null, 2) : command.print(data, around);
  if (text) write(Deno.stdout, `${text}\n`);
  return command.exitCode?.(data) ?? 0;
}

function buildProgram(hosts: Surroundings["hosts"], finish: (code: number) => void): Program {
  const program = new Program("tezgah")
    .description('Holds coding agents to real checks: no skipped hooks, no destroyed work, no "done" without proof.')
    .version(VERSION).enablePositionalOptions().exitOverride()
    .configureOutput({ writeOut: (text) => write(Deno.stdout, text), writeErr: (text) => write(Deno.stderr, text) })
    .showHelpAfterError("Run it with --help to see how it is used.")
    .addHelpText("after", "\nExample:\n  tezgah demo");
  for (const command of COMMANDS) {
    const sub = program.command(command.name).description(command.summary).passThroughOptions(command.wraps ?? false)
      .addHelpText("after", `\nExample:\n  ${command.example}`);
    const fields = fieldsOf(command);
    for (const { key, isOperand, usage, help } of fields) {
      // Commander would take `--no-deps` for the opposite of `--deps`. Here each flag is its own.
      if (isOperand) sub.argument(usage, help);
      else sub.addOption(Object.assign(new Option(usage, help), { negate: false, attributeName: () => key }));
    }
    sub.option("--json", "print the result as JSON").action(async () => {
      const operands = fields.filter(({ isOperand }) => isOperand).map(({ key }, i) => [key, sub.processedArgs[i]]);
      finish(await execute(command, { ...sub.opts(), ...Object.fromEntries(operands) }, hosts));
    });
  }
  // Listed for its help. With a host named, main.ts takes it before any of this is loaded.
  program.command("hook").description("Answer one event from a host, given on standard input")
    .argument("<host>", "its name, as `setup --hosts` takes it").argument(
      "[event]",
      "for hosts whose payloads name none",
    )
    .option("--serve", "answer one JSON line after another, until the input ends")
    .addHelpText("after", "\nExample:\n  tezgah hook claude < payload.json");
  return program;
}

/** Runs one command line and gives the exit code: 0 for success, 1 for a refusal or finding, 2 for misuse. */
export async function runCli(args: readonly string[], hosts: Surroundings["hosts"]): Promise<number> {
  let code = 0;
  try {
    await buildProgram(hosts, (result) => code = result).parseAsync(args.length > 0 ? args : ["--help"], {
      from: "user",
    });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    write(Deno.stderr, `tezgah: ${messageOf(error)}\n`);
    return error instanceof Misuse ? 2 : 1;
  }
}
