import assert from "assert";
import { TEZGAH } from "./built.ts";
import type { Sandbox } from "./sandbox.ts";

/** One `tezgah hook <host> --serve` process. */
export class Serving implements AsyncDisposable {
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #output: ReadableStreamDefaultReader<string>;

  constructor(host: string, readonly box: Sandbox, cwd = box.project) {
    this.#child = box.spawn([TEZGAH, "hook", host, "--serve"], { cwd });
    this.#input = this.#child.stdin.getWriter();
    this.#output = this.#child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  }

  protected async answerTo(payload: string) {
    await this.#input.write(new TextEncoder().encode(`${payload}\n`));
    let answer = "";
    while (!answer.endsWith("\n")) answer += (await this.#output.read()).value ?? assert.fail("the hook ended");
    return JSON.parse(answer);
  }

  /** The result of each check that was recorded, oldest first. */
  async results(): Promise<string[]> {
    return (await this.box.json("receipts")).map(({ result }: { result: string }) => result).toReversed();
  }

  /** It takes its sandbox along. */
  async [Symbol.asyncDispose](): Promise<void> {
    await this.#input.close();
    await Promise.all([this.#child.status, this.#output.cancel(), this.#child.stderr.cancel()]);
    this.box[Symbol.dispose]();
  }
}
