import type { Row } from "../../evidence/ledger.ts";
import { ledgerFile } from "../../evidence/places.ts";
import { redact } from "../../platform/redact.ts";
import { parseRows, readTail } from "../../platform/stored.ts";
import type { Rule } from "../rule.ts";

export const loop: Rule = {
  id: "loop",
  mode: "warn",
  summary: "the same failing command a third time in a row",
  switch: "verify-off",
  judge({ action, actor }) {
    if (action.type !== "shell" || !actor) return undefined;
    const { text } = readTail(ledgerFile(actor.session), 8192);
    if (!text.includes('"result":"failed"')) return undefined;
    const command = redact(action.command).trim();
    const last = parseRows<Row>(text).filter(({ type, agent }) =>
      type === "turn" || (type === "call" && agent === actor.agent)
    ).slice(-2);
    // The ledger cuts long commands, and two of those may differ past the cut.
    const repeats = last.length === 2 && !command.endsWith("…") &&
      last.every((row) => row.type === "call" && row.result === "failed" && row.command?.trim() === command);
    return repeats
      ? "This command has just failed twice with nothing done in between, so it will likely fail again. Read its " +
        "error and change something first, or tell the user what blocks you."
      : undefined;
  },
};
