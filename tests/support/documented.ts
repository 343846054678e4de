import { join } from "pathe";
import { ROOT } from "../../packaging/bundle.ts";
import { readText } from "../../src/platform/files.ts";
import { filesBelow } from "./built.ts";
import type { Sandbox } from "./sandbox.ts";
import { Serving } from "./serving.ts";

export const PASSING = "running 2 tests from ./sum.test.js\n\nok | 2 passed | 0 failed (3ms)\n";
export const FAILING = "running 2 tests from ./sum.test.js\n\nFAILED | 1 passed | 1 failed (3ms)\n";

/** Plays a host that cannot be run here, from the payloads that its documentation gives. */
export class DocumentedHost extends Serving {
  readonly #folder: string;

  /** The hook starts in the home, so that only a payload can lead it to the project. */
  constructor(id: string, box: Sandbox) {
    super(id, box, box.home);
    this.#folder = join(ROOT, "tests/fixtures/payloads", id);
  }

  get names(): string[] {
    return filesBelow(this.#folder).map((file) => file.slice(this.#folder.length + 1, -".json".length));
  }

  payload(name: string, fields: object = {}): string {
    const text = readText(join(this.#folder, `${name}.json`))!.replaceAll("/home/user/project", this.box.project);
    return JSON.stringify({ ...JSON.parse(text), ...fields });
  }

  send(name: string, fields: object = {}) {
    return this.answerTo(this.payload(name, fields));
  }

  get faults(): string {
    return readText(this.box.path("~/.cache/tezgah/faults.jsonl")) ?? "";
  }
}
