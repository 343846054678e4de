import assert from "assert";
import { join } from "pathe";
import { ROOT } from "../../packaging/bundle.ts";
import type { Host, Step } from "../../src/setup/host.ts";
import { TEZGAH } from "../support/built.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Serving } from "../support/serving.ts";

export const PASSED = "ok | 2 passed | 0 failed (3ms)";
export const FAILED = "FAILED | 1 passed | 1 failed (3ms)";

/** Plays a host's part against one `hook --serve` process. Commands are only reported, and never run. */
export class Player extends Serving {
  #changes = 0;

  private constructor(readonly host: Host, box: Sandbox) {
    super(host.id, box);
  }

  static async of(host: Host, settings?: { rules: object }): Promise<Player> {
    const box = await Sandbox.withRepository(undefined, { home: "my home" });
    if (settings) box.configure(settings);
    return new Player(host, box);
  }

  /** Sends an event in the session that `step` uses. */
  send(event: string, fields: object) {
    const stage = { session: "one", call: "", folder: this.box.project };
    const { payload } = this.host.sample({ type: "prompt" }, stage);
    const line = JSON.stringify({ ...payload, prompt: undefined, hook_event_name: event, ...fields });
    return this.answerTo(line);
  }

  step(step: Step, more: object = {}) {
    const { event, payload } = this.host.sample(step, { session: "one", call: "", folder: this.box.project });
    return this.send(event, { ...payload, ...more });
  }

  /** Changes the code within a shell call. */
  async change(): Promise<void> {
    await this.step({ type: "before-tool", command: "./generate" });
    this.box.write("src/sum.js", `export const sum = (a, b) => a + b; // ${++this.#changes}\n`);
    await this.step({ type: "after-tool", command: "./generate", exit: 0, output: "" });
  }

  /** Gives every recorded payload to a hook of its own, with the arguments for its file's name. None may be a fault. */
  async acceptsRecorded(argumentsFor: (name: string) => string[]): Promise<void> {
    const folder = join(ROOT, "tests/fixtures/payloads", this.host.id);
    for (const { name } of Deno.readDirSync(folder)) {
      const input = Deno.readTextFileSync(join(folder, name));
      const ran = await this.box.run([TEZGAH, "hook", this.host.id, ...argumentsFor(name)], { input });
      assert.deepEqual([ran.code, ran.stderr], [0, ""], name);
      assert.match(ran.stdout, /^sessionStart/i.test(name) ? /"additionalContext"/ : /^$/, name);
    }
    const status = await this.box.tezgah("status");
    assert.equal(status.code, 0, status.stdout);
  }

  /** Runs `tezgah setup` for this host alone. */
  async setup(flags: string, env: Record<string, string> = {}): Promise<string> {
    const ran = await this.box.run([TEZGAH, "setup", ...flags.split(" "), "--hosts", this.host.id], { env });
    return `${ran.stdout}${ran.stderr}exit ${ran.code}`;
  }

  /** The wired command must say nothing and end well, both when the executable crashes and when it is gone. */
  async failsOpen(command: string): Promise<void> {
    const executable = command.match(/^'(.+)' hook /)![1]!;
    assert.ok(executable.startsWith(this.box.home), executable);
    const run = async () => {
      const { code, stdout } = await this.box.run(["bash", "-c", command], { input: "{}" });
      assert.deepEqual([code, stdout], [0, ""]);
    };
    Deno.removeSync(executable);
    await run();
    this.box.write(executable, "#!/bin/sh\necho crashed >&2\nexit 2\n", 0o755);
    await run();
  }
}
