import { oneLine } from "../../platform/phrases.ts";
import { findRepository } from "../../platform/repository.ts";
import type { Rule } from "../rule.ts";

export const order: Rule = {
  id: "order",
  mode: "off",
  summary: "a commit while a check's latest result is a failure",
  switch: "verify-off",
  async judge({ gits, line, config }) {
    const commit = gits.find(({ name }) => name === "commit");
    const repository = commit && findRepository(commit.folder);
    if (!repository || !line) return undefined;
    const failure = (await import("../failed-checks.ts")).failureBefore(commit.run, line, repository, config.checks);
    return failure &&
      `\`${oneLine(failure.command)}\` failed and has not passed since. Fix it and run it again before you commit.`;
  },
};
