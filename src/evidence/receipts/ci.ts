import { git } from "../../platform/git.ts";
import { statusOf } from "../../platform/git-status.ts";
import type { Line, Run } from "../../shell/line.ts";
import { parseArguments, valueOf } from "../../shell/options.ts";
import { type Finding, KINDS, type Outcome } from "../checks/check.ts";
import { trustOf } from "../checks/judge.ts";
import { isCode } from "../file-kinds.ts";
import { type CiReport, kindsOfJob, readCiOutput } from "./ci-output.ts";

const VALUED = "--json -q --jq -t --template -i --interval -L --limit -b --branch -c --commit --workflow -s --status";

/** Why a report cannot be taken as being about the code in the working tree. */
async function doubtAbout(report: CiReport, run: Run, root: string): Promise<string | undefined> {
  if ((await statusOf(root)).some(({ path }) => isCode(path))) return "CI has not seen the uncommitted changes";
  const call = { folder: root, accept: [128] };
  const [head = "", seconds] = (await git(["log", "-1", "--no-show-signature", "--format=%H %ct"], call)).split(" ");
  const parsed = parseArguments(run.args, { valued: VALUED });
  if (valueOf(parsed, "-s --status")) return "the runs were chosen by their result";
  const commit = report.commit ?? valueOf(parsed, "-c --commit")?.match(/^[\da-f]{7,}$/)?.[0];
  if (commit) return head.startsWith(commit) ? undefined : "CI ran on another commit";

  const branch = (await git(["branch", "--show-current"], call)).trim();
  const remotes = await git(["for-each-ref", "--format=%(objectname) %(refname)", "refs/remotes"], call);
  const isPushed = remotes.split("\n").some((ref) => ref.startsWith(head) && ref.endsWith(`/${branch}`));
  if (remotes !== "" && !isPushed) return "this commit is not the one on the remote branch";
  const about = run.args[1] === "checks" ? parsed.operands[2] ?? branch : report.branch;
  if (!branch || about !== branch) {
    return "nothing shows that it is about this branch; `gh pr checks` with no number would";
  }
  return (report.startedBy ?? Infinity) < Number(seconds) * 1000 ? "the run is older than this commit" : undefined;
}

/** What a CI result read with `gh` proves. It counts only for a clean HEAD. */
export async function ciFindings(line: Line, run: Run, outcome: Outcome, root: string): Promise<Finding[]> {
  const report = readCiOutput(run.args[1] ?? "", outcome.output);
  if (report.jobs.length === 0) return [];
  const trust = trustOf(line, run, outcome);
  const reason = trust.reason ?? (trust.whole ? undefined : "part of its output was cut off") ??
    await doubtAbout(report, run, root);
  const command = ["gh", ...run.args].join(" ");
  return KINDS.flatMap((kind): Finding[] => {
    const results = report.jobs.filter(({ name }) => kindsOfJob(name).includes(kind)).map(({ result }) => result);
    if (results.length === 0) return [];
    const check = {
      command,
      kind,
      runner: "ci",
      folder: root,
      packages: [root],
      paths: [],
      own: true,
      opaque: true,
    } as const;
    if (reason) return [{ check, result: "unknown", reason }];
    if (results.includes("fail")) return [{ check, result: "fail" }];
    const isSettled = !report.jobs.some(({ result }) => result === "unknown");
    return [isSettled ? { check, result: "pass" } : { check, result: "unknown", reason: "CI has not finished" }];
  });
}
