import type { Kind, Result } from "../checks/check.ts";

/** What `gh` printed about a pull request's checks or a workflow run. */
export interface CiReport {
  readonly jobs: readonly { readonly name: string; readonly result: Result }[];
  readonly commit?: string;
  readonly branch?: string;
  /** The latest time at which the run can have started. */
  readonly startedBy?: number;
}

const UNITS: Record<string, number> = { minute: 6e4, hour: 36e5, day: 864e5, month: 2592e6, year: 31536e6 };

function resultOf(word: unknown): Result | undefined {
  const text = String(word);
  if (/^(skip|neutral|-$)/i.test(text)) return undefined;
  return /^(pass|success|✓)$/i.test(text) ? "pass" : /^(fail|failure|error|X)$/i.test(text) ? "fail" : "unknown";
}

function jobsOf(rows: readonly (readonly [string, unknown])[]): CiReport["jobs"] {
  // `--watch` prints the list again and again, and the last state counts.
  return [...new Map(rows)].flatMap(([name, word]) => {
    const result = resultOf(word);
    return result ? [{ name, result }] : [];
  });
}

function fromJson(data: unknown, isRunList: boolean): CiReport {
  const all = [data].flat() as Record<string, unknown>[];
  const { headSha, headBranch, createdAt } = all[0] ?? {};
  const runs = isRunList ? all.filter((run, i) => i === 0 || (headSha && run.headSha === headSha)).reverse() : all;
  const rows = runs.flatMap((run) => Array.isArray(run?.jobs) && run.jobs.length > 0 ? run.jobs : [run]);
  return {
    jobs: jobsOf(
      rows.map((row) => [String(row?.name ?? row?.workflowName ?? "ci"), row?.bucket ?? row?.conclusion ?? row?.state]),
    ),
    commit: typeof headSha === "string" ? headSha : undefined,
    branch: typeof headBranch === "string" ? headBranch : undefined,
    startedBy: typeof createdAt === "string" ? Date.parse(createdAt) : undefined,
  };
}

function fromRunView(lines: readonly string[]): CiReport {
  const heading = lines.findLast((line) => /^[✓X*-] \S+ .* · \d+$/.test(line))?.split(" ");
  const [, count, unit = ""] = lines.findLast((line) => line.startsWith("Triggered via"))
    ?.match(/(\d+) (minute|hour|day|month|year)s? ago/) ?? [];
  const jobs = lines.flatMap((line) => {
    const [, mark, name] = line.match(/^([✓X*-]) (.{1,200}?)( in \S+)? \(ID \d+\)$/) ?? [];
    return name ? [[name, mark] as const] : [];
  });
  return {
    jobs: jobsOf(
      heading ? [...jobs, ...jobs.length === 0 || heading[0] === "*" ? [[heading[2]!, heading[0]] as const] : []] : [],
    ),
    branch: heading?.[1],
    startedBy: heading && Date.now() - Number(count ?? 0) * (UNITS[unit] ?? 0),
  };
}

export function readCiOutput(verb: string, output: string): CiReport {
  if (/^\s*[[{]/.test(output)) {
    try {
      return fromJson(JSON.parse(output), verb === "list");
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  const lines = output.split("\n").filter((line) => line.length < 1000).map((line) => line.trimEnd());
  const table = lines.map((line) => line.split("\t")).filter((cells) => cells.length >= 3);
  if (verb === "checks") return { jobs: jobsOf(table.map(([name = "", state]) => [name, state])) };
  if (verb !== "list") return fromRunView(lines);
  const [, conclusion, , workflow = "", branch, , , , started = ""] = table[0] ?? [];
  return {
    jobs: jobsOf(table[0] ? [[workflow, conclusion]] : []),
    branch,
    startedBy: Date.parse(started) || undefined,
  };
}

/** The kinds of check that a job's name speaks of. A deployment or a review bot has none. */
export function kindsOfJob(name: string): Kind[] {
  const named: Kind[] = [];
  if (/test|spec|e2e|integration|unit\b/i.test(name.replace(/latest/gi, ""))) named.push("test");
  if (/lint|format|fmt|clippy|style/i.test(name)) named.push("lint");
  if (/type|tsc|mypy/i.test(name)) named.push("types");
  if (/build|compile/i.test(name)) named.push("build");
  return named.length === 0 && /^(ci|checks?|verify)\b/i.test(name) ? ["test"] : named;
}
