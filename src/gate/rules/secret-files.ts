import { basename, dirname, join } from "pathe";
import { exists, isFolder, listFolder } from "../../platform/files.ts";
import { homeFolder } from "../../platform/paths.ts";
import { isSecretFile, isTemplate } from "../../platform/secret-files.ts";
import { gitArguments } from "../../shell/git.ts";
import type { Run } from "../../shell/line.ts";
import { has, isListed, parseArguments } from "../../shell/options.ts";
import { resolvePath } from "../../shell/state.ts";
import { isGlob } from "../../shell/touch.ts";
import { type Access, type Call, shown } from "../call.ts";
import { currentText } from "../revisions.ts";
import type { Rule } from "../rule.ts";

const CREDENTIAL_FOLDER = /\/\.(ssh|aws|gnupg|kube|password-store|config\/gcloud)(\/\*)?$/;
const SEARCHERS = "grep egrep fgrep rg ag ack";

/** By its name, and for the names that may or may not hold a secret, by its content. */
function isSecret(path: string): boolean {
  if (path.endsWith("/.npmrc")) {
    const text = currentText(path);
    return text === undefined
      ? dirname(path) === homeFolder()
      : /^[^#;\n]*_(auth|authToken|password)\s*=\s*[^$\s]/m.test(text);
  }
  // A virtualenv can be called `.env`.
  if (!isSecretFile(path) || isFolder(path)) return false;
  const text = /\.(pem|key)$/.test(path) ? currentText(path) ?? "" : "";
  return text.includes("PRIVATE KEY") || !/BEGIN (CERTIFICATE|(RSA |PGP )?PUBLIC KEY)/.test(text);
}

function touchesSecret(access: Access, matched: ReadonlySet<string | undefined>): boolean {
  const { path, named, pattern, run, mode } = access;
  if (mode === "alter" || run?.program === "wc") return false;
  const searches = isListed(SEARCHERS, run?.program ?? "grep");
  if (mode === "read" && (access.deep || searches || path.endsWith("*")) && CREDENTIAL_FOLDER.test(named)) return true;
  // A search over `*` shows only the lines that match, and was not aimed at the secret.
  if (pattern?.endsWith("/*") && (searches || mode === "delete")) return false;
  if (isGlob(basename(path)) && !pattern) return !matched.has(path) && isSecretFile(path.replace(/\*+$/, ""));
  return isSecret(path) || (named !== path && isSecret(named));
}

/** The runs whose output ends up in this one's, and the run itself. */
function feeding(run: Run, depth = 0): Run[] {
  return [
    run,
    ...run.stdin.type === "pipe" && depth < 8 ? run.stdin.writers.flatMap((each) => feeding(each, depth + 1)) : [],
  ];
}

/** A write that makes a missing secret file from its template, or from another secret file that stays as it is. */
function isCreation(access: Access, { runs, accesses }: Call): boolean {
  const { path, from, run, text } = access;
  const isGuarded = run !== undefined && (
    (isListed("cp rsync", run.program) && has(parseArguments(run.args), "-n --no-clobber --ignore-existing")) ||
    runs.slice(0, 64).some((each) =>
      isListed("test [ [[", each.program) && each.args.some((arg) => resolvePath(each.folder, arg) === access.named)
    )
  );
  if (exists(path) && !isGuarded) return false;
  if (from !== undefined) return isTemplate(from) || isSecretFile(from);
  const sources = run ? feeding(run) : [];
  if (
    accesses.slice(0, 256).some((each) => each.mode === "read" && sources.includes(each.run!) && isTemplate(each.path))
  ) return true;
  const templates = text
    ? listFolder(dirname(path)).filter(({ name }) => name.includes("env") && isTemplate(name))
    : [];
  return templates.some(({ name }) => currentText(join(dirname(path), name))?.trim() === text!.trim());
}

function staged({ gits }: Call): string | undefined {
  return gits.filter(({ name }) => name === "add")
    .flatMap((git) => gitArguments(git).operands.map((operand) => resolvePath(git.folder, operand))).find(isSecret);
}

export const secretFiles: Rule = {
  id: "secret-files",
  mode: "block",
  summary: "reading or writing `.env` files, private keys and credential stores",
  briefed: true,
  judge(call) {
    const matched = new Set(call.accesses.map(({ pattern }) => pattern));
    const access = call.accesses.find((each) => {
      if (!touchesSecret(each, matched)) return false;
      // A copy under another secret name shows nothing. Its write is judged by itself.
      if (each.mode === "read") return each.to === undefined || !isSecretFile(each.to);
      return each.mode === "delete" || !isCreation(each, call);
    });
    if (access?.mode === "read") {
      return `${
        shown(access.named, call)
      } holds secrets, and reading it would put them in this conversation. Read its ` +
        "template or list only its names (`cut -d= -f1`), or ask the user for what you need.";
    }
    if (access) {
      return `${
        shown(access.named, call)
      } holds the user's secrets, so only they change it. Edit its template, or tell them what to set.`;
    }
    const added = staged(call);
    return added && !call.isExempt?.(added)
      ? `${shown(added, call)} holds secrets and does not belong in git. Ignore it, and commit a template instead.`
      : undefined;
  },
};
