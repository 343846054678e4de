// One turn of a host beside its scripted model. It is a process of its own so that both can share a network namespace.
import { HOSTS } from "./hosts/table.ts";
import { type Exchange, type Script, serveModel } from "./model.ts";

const TIME_LIMIT = 90_000;

export interface Plan {
  readonly host: string;
  readonly prompt: string;
  readonly resumes: boolean;
  readonly script: Script;
  readonly folder: string;
  readonly env: Readonly<Record<string, string>>;
}

export interface Played {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
  readonly exchanges: readonly Exchange[];
}

const plan: Plan = await new Response(Deno.stdin.readable).json();
const host = HOSTS.find(({ id }) => id === plan.host)!;
await using model = serveModel(host.wire, plan.script);
const { args, env } = host.launch({ ...plan, url: model.url, home: plan.env.HOME! });
const { code, stdout, stderr } = await new Deno.Command(host.program, {
  args: [...args],
  cwd: plan.folder,
  clearEnv: true,
  env: { ...plan.env, ...env },
  stdin: "null",
  signal: AbortSignal.timeout(TIME_LIMIT),
}).output();
const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const played: Played = { code, stdout: text(stdout), stderr: text(stderr), exchanges: model.exchanges };
console.log(JSON.stringify(played));
