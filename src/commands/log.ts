import { z } from "zod";
import type { Row } from "../evidence/ledger.ts";
import { findSession, lastRowsOf, listSessions } from "../evidence/sessions.ts";
import { oneLine, plural, someOf } from "../platform/phrases.ts";
import { defineCommand } from "./command.ts";
import { columns, shortPath } from "./layout.ts";

function describe(row: Row): [string, string] | undefined {
  switch (row.type) {
    case "session":
      return ["session", `${row.host} (${row.source}) in ${shortPath(row.folder)}`];
    case "turn":
      return ["prompt", ""];
    case "began":
      return undefined;
    case "call":
      return [row.result, `${row.tool} ${row.command ?? someOf((row.paths ?? []).map(shortPath))}`];
    case "job":
      return ["ended", `a background command, ${row.exit === undefined ? "with no exit status" : `exit ${row.exit}`}`];
    case "verdict":
      return [
        { warn: "warned", ask: "asked", block: "refused" }[row.mode],
        `${row.rule}: ${row.command ?? row.reason}`,
      ];
    case "receipt":
      return [row.result, `${row.kind} check: ${row.command}`];
    case "reformatted":
      return ["changed", `by a commit hook: ${someOf(row.paths)}`];
    case "changes":
      return ["changed", `${plural(row.paths.length, "file")}: ${someOf(row.paths)}`];
    case "stop":
      return [row.refused ? "refused" : "stop", row.claim ? `${row.class ?? "accepted"}: "${row.claim}"` : "no claim"];
  }
}

export const log = defineCommand({
  name: "log",
  summary: "Show what agents did: calls, refusals, checks and claims, oldest first",
  example: "tezgah log --limit 20",
  input: z.object({
    session: z.string().optional().describe("one session, by its id or the start of it"),
    limit: z.coerce.number().int().positive().default(200).describe("how many of the newest rows to show"),
    all: z.boolean().optional().describe("show every row"),
  }),
  run({ session, limit, all }) {
    const count = all ? Infinity : limit;
    let rows: (Row & { session: string })[] = [];
    for (const each of session === undefined ? listSessions() : [findSession(session)]) {
      if (rows.length >= count && each.lastActive + 1000 < rows[0]!.at) break;
      const own = lastRowsOf(each, count).map((row) => ({ ...row, session: each.id }));
      rows = all ? rows.concat(own) : [...own, ...rows].sort((a, b) => a.at - b.at).slice(-count);
    }
    return Promise.resolve(rows.sort((a, b) => a.at - b.at));
  },
  print(rows) {
    if (rows.length === 0) return "No agent session has been recorded yet. Next: tezgah setup --report --live";
    return columns(rows.flatMap((row) => {
      const [word, detail] = describe(row) ?? [];
      const time = new Date(row.at - new Date(row.at).getTimezoneOffset() * 60_000).toISOString().slice(5, 19).replace(
        "T",
        " ",
      );
      const who = row.session.slice(0, 8) + (row.agent ? `/${oneLine(row.agent).slice(0, 6)}` : "");
      return word ? [[time, who, word, oneLine(detail ?? "", 120)]] : [];
    }));
  },
});
