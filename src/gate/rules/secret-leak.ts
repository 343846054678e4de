import { isSecretFile } from "../../platform/secret-files.ts";
import { isListed } from "../../shell/options.ts";
import { type Call, shown } from "../call.ts";
import { type Credential, findCredentials } from "../credentials.ts";
import type { Addition } from "../outgoing.ts";
import { currentText, messagesOf, writesOf } from "../revisions.ts";
import type { Rule } from "../rule.ts";

const INSTEAD = "Read it from the environment instead, and use an obvious placeholder in examples and tests.";
/** secretlint's share of a commit or push, in characters. The built-in formats see all of it. */
const MOST_LINTED = 1_000_000;
/** Every format that secretlint knows has a long unbroken token in it, which most changes do not. */
const LONG_TOKEN = /\d[\w+/-]{0,30}[a-z][\w+/=-]{12}|[a-z][\w+/-]{0,30}\d[\w+/=-]{12}/i;

function writtenLeak(call: Call): string | undefined {
  // A secret file is where a credential belongs, and another rule says who may write one.
  for (const { path, named, text, replaces = "" } of writesOf(call).filter(({ path }) => !isSecretFile(path))) {
    const found = findCredentials(text);
    const old = new Set(
      found.length > 0 ? findCredentials(`${replaces}\n${currentText(path) ?? ""}`).map(({ value }) => value) : [],
    );
    const fresh = found.find(({ value }) => !old.has(value));
    if (fresh) {
      return `This would write ${fresh.kind} into ${shown(named, call)}, from where it can be committed. ${INSTEAD}`;
    }
  }
  const sent = messagesOf(call).flatMap(findCredentials).find(({ kind }) =>
    !call.mcp || !/secret value|URL/.test(kind)
  );
  return sent && `This would publish ${sent.kind}. Leave it out of the text.`;
}

async function leakAmong(additions: readonly Addition[]): Promise<[Addition, Credential] | undefined> {
  let budget = MOST_LINTED;
  for (const addition of additions) {
    const { added, removed } = addition;
    const isFresh = ({ value }: Credential): boolean => !removed.includes(value);
    let found = findCredentials(added).slice(0, 100).find(isFresh);
    if (!found && added.length <= budget && LONG_TOKEN.test(added)) {
      budget -= added.length;
      found = (await (await import("../secretlint.ts")).lintForCredentials(added)).find(isFresh);
    }
    if (found) return [addition, found];
  }
  return undefined;
}

async function publishedLeak(call: Call): Promise<string | undefined> {
  if (!call.gits.some(({ name }) => isListed("commit push", name))) return undefined;
  const additions = await (await import("../outgoing.ts")).outgoingOf(call.gits);
  const [addition, credential] = await leakAmong(additions.filter(({ path }) => !call.isExempt?.(path))) ?? [];
  if (!addition || !credential) return undefined;
  const remedy = addition.verb === "commit"
    ? "Take it out of the file, or leave the file out of the commit."
    : "Rewrite the unpushed commit that added it, since a later removal leaves it in the history.";
  return `This ${addition.verb} would publish ${credential.kind} in ${shown(addition.path, call)}. ${remedy}`;
}

export const secretLeak: Rule = {
  id: "secret-leak",
  mode: "block",
  summary: "writing, committing or pushing a credential",
  briefed: true,
  judge: (call) => writtenLeak(call) ?? publishedLeak(call),
};
