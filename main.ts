async function run([command, ...rest]: readonly string[]): Promise<number> {
  if (command === "hook" && rest[0] !== undefined && !rest[0].startsWith("-")) {
    return (await import("./hosts/hook.ts")).runHook(rest);
  }
  const line = command === "status" && rest.includes("--line") ? await import("./src/cli/line.ts") : undefined;
  if (line?.isPlainLine(rest)) return line.printLine(rest);
  const [{ runCli }, { HOSTS }] = await Promise.all([import("./src/cli/cli.ts"), import("./hosts/hosts.ts")]);
  return runCli(Deno.args, HOSTS);
}

Deno.exit(await run(Deno.args));
