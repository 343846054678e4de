import { callersEnvironment, findProgram, VERSION } from "../../src/platform/self.ts";
import { listOf, objectOf, type Payload } from "../payload.ts";

const PATIENCE_SECONDS = 10;

/** What Codex would otherwise fetch or send as it starts. */
const QUIET = ["analytics.enabled=false", "features.apps=false", "features.plugins=false"];

export interface Listing {
  readonly hooks: readonly Payload[];
  /** Why Codex left some hooks out. */
  readonly complaints: readonly string[];
}

async function* messagesOf(reader: ReadableStreamDefaultReader<string>): AsyncGenerator<Payload> {
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop()!;
    // A version manager's shim may print lines of its own.
    for (const line of lines) if (line.startsWith("{")) yield objectOf(JSON.parse(line));
  }
}

function listingOf(result: unknown): Listing {
  const { hooks, warnings, errors } = objectOf(listOf(objectOf(result).data)[0]);
  if (!Array.isArray(hooks)) throw new Error("`codex app-server` gave no list of hooks");
  const complaints = [...listOf(errors), ...listOf(warnings)].map((each) => String(objectOf(each).message ?? each));
  return { hooks: hooks.map(objectOf), complaints };
}

/** The hooks that Codex finds for a folder. Throws when no Codex answers in time. */
export async function listHooks(folder: string): Promise<Listing> {
  const program = findProgram("codex");
  if (!program) throw new Error("there is no `codex` on the PATH");
  const child = new Deno.Command(program, {
    args: [...QUIET.flatMap((setting) => ["-c", setting]), "app-server"],
    clearEnv: true,
    env: callersEnvironment(),
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const writer = child.stdin.getWriter();
  // A program that has ended takes no input, and the end of its output then tells the story.
  const send = (message: object): Promise<unknown> =>
    Promise.allSettled([writer.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`))]);
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    Promise.allSettled([reader.cancel(), Promise.try(() => child.kill("SIGKILL"))]);
  }, PATIENCE_SECONDS * 1000);
  try {
    await send({ id: 1, method: "initialize", params: { clientInfo: { name: "tezgah", version: VERSION } } });
    for await (const { id, method, result, error } of messagesOf(reader)) {
      if (method) continue;
      if (error) throw new Error(`\`codex app-server\` said: ${String(objectOf(error).message).slice(0, 200)}`);
      if (id === 2) return listingOf(result);
      await send({ method: "initialized" });
      await send({ id: 2, method: "hooks/list", params: { cwds: [folder] } });
    }
    throw new Error(
      `\`codex app-server\` ${isLate ? `gave no answer in ${PATIENCE_SECONDS} s` : "ended with no answer"}`,
    );
  } finally {
    // It ends when its input does.
    await Promise.allSettled([writer.close(), child.status]);
    clearTimeout(timer);
    await reader.cancel();
  }
}
