async function run([command, ...rest]: readonly string[]): Promise<number> {
  if (command === "hook" && rest[0] !== undefined && !rest[0].startsWith("-")) {
    return (await import("./hosts/hook.ts")).runHook(rest);
  }
  if (command === "--load-all") return (await import("./src/setup/warm-up.ts")).loadAll(new URL(Deno.mainModule));
  const line = command === "status" && rest.includes("--line") ? await import("./src/cli/line.ts") : undefined;
  if (line?.isPlainLine(rest)) return line.printLine(rest);
  return (await import("./src/cli/cli.ts")).runCli(Deno.args, async () => (await import("./hosts/hosts.ts")).HOSTS);
}

Deno.exit(await run(Deno.args));
