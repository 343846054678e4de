import assert from "assert";
import { join } from "pathe";
import { ROOT } from "../../packaging/bundle.ts";
import { readText } from "../../src/platform/files.ts";
import { filesBelow, TEZGAH } from "./built.ts";
import type { Sandbox } from "./sandbox.ts";

export const PASSING = "running 2 tests from ./sum.test.js\n\nok | 2 passed | 0 failed (3ms)\n";
export const FAILING = "running 2 tests from ./sum.test.js\n\nFAILED | 1 passed | 1 failed (3ms)\n";

/** Plays a host that cannot be run here, from the payloads that its documentation gives. */
export class DocumentedHost implements AsyncDisposable {
  readonly #child: Deno.ChildProcess;
  readonly #writer: WritableStreamDefaultWriter<Uint8Array>;
  readonly #reader: ReadableStreamDefaultReader<string>;
  readonly #folder: string;

  /** The hook starts in the home, so that only a payload can lead it to the project. */
  constructor(id: string, readonly box: Sandbox) {
    this.#folder = join(ROOT, "tests/fixtures/payloads", id);
    this.#child = box.spawn([TEZGAH, "hook", id, "--serve"], { cwd: box.home });
    this.#writer = this.#child.stdin.getWriter();
    this.#reader = this.#child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  }

  get names(): string[] {
    return filesBelow(this.#folder).map((file) => file.slice(this.#folder.length + 1, -".json".length));
  }

  payload(name: string, fields: object = {}): string {
    const text = readText(join(this.#folder, `${name}.json`))!.replaceAll("/home/user/project", this.box.project);
    return JSON.stringify({ ...JSON.parse(text), ...fields });
  }

  async send(name: string, fields: object = {}) {
    await this.#writer.write(new TextEncoder().encode(`${this.payload(name, fields)}\n`));
    let line = "";
    while (!line.endsWith("\n")) line += (await this.#reader.read()).value ?? assert.fail("the hook ended");
    return JSON.parse(line);
  }

  /** The result of each check that was recorded, oldest first. */
  async results(): Promise<string[]> {
    return (await this.box.json("receipts")).map(({ result }: { result: string }) => result).toReversed();
  }

  get faults(): string {
    return readText(this.box.path("~/.cache/tezgah/faults.jsonl")) ?? "";
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.#writer.close(), this.#child.status, this.#child.stderr.cancel()]);
    await this.#reader.cancel();
    this.box[Symbol.dispose]();
  }
}
