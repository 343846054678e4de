const [command, ...rest] = Deno.args;

if (command === "hook" && rest[0] !== undefined && !rest[0].startsWith("-")) {
  Deno.exit(await (await import("./hosts/hook.ts")).runHook(rest));
} else {
  const [{ runCli }, { HOSTS }] = await Promise.all([import("./src/cli/cli.ts"), import("./hosts/hosts.ts")]);
  Deno.exit(await runCli(Deno.args, HOSTS));
}
