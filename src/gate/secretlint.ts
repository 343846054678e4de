import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { type Credential, isPlaceholder } from "./credentials.ts";

/**
 * Left out: the rule that lets a comment switch the scan off; those for URLs, which take `postgres:postgres@localhost`
 * for a leak; and Google's, which reads files by itself. The built-in formats cover the last three.
 */
const LEFT_OUT = /filter-comments|basicauth|connection-string|gcp/;

const config = {
  rules: rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => ({ id: rule.meta.id, rule })),
};

/** What secretlint's recommended rules find. Loading them takes 30 ms, so only commits and pushes get this far. */
export async function lintForCredentials(text: string): Promise<Credential[]> {
  const source = { content: text, filePath: "added.txt", ext: ".txt", contentType: "text" } as const;
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
  return messages.map(({ ruleId, range: [index, end] }) => (
    { kind: `a credential (${ruleId.replace(/.*rule-/, "")})`, value: text.slice(index, end), index }
  )).filter(({ value }) => !isPlaceholder(value));
}
