import { messageOf } from "../../../src/platform/faults.ts";

/** Something that a test cannot run without: its value, or why this machine lacks it. */
export type Prerequisite<T> = { readonly value: T } | { readonly lack: string };

export async function prerequisite<T>(obtain: () => T | Promise<T>): Promise<Prerequisite<T>> {
  try {
    return { value: await obtain() };
  } catch (error) {
    return { lack: messageOf(error) };
  }
}

/** A test that is skipped, with the reason, where its prerequisite is lacking. In CI it fails instead. */
export function testWith<T>(
  needed: Prerequisite<T>,
  name: string,
  body: (value: T, context: Deno.TestContext) => Promise<void>,
): void {
  if ("value" in needed) return Deno.test(name, (context) => body(needed.value, context));
  Deno.test(`${name} (${needed.lack.split("\n")[0]})`, { ignore: Deno.env.get("CI") !== "true" }, () => {
    throw new Error(needed.lack);
  });
}
