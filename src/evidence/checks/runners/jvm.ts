import { basename, join, resolve } from "pathe";
import { isFolder } from "../../../platform/files.ts";
import { type Arguments, has, isListed, valuesOf } from "../../../shell/options.ts";
import type { Kind } from "../check.ts";
import { type Job, unresolved, withFilter } from "../job.ts";
import { suiteNamed, wordsOf } from "../names.ts";
import type { Summary } from "../output/summary.ts";
import { findFolder, holding } from "../packages.ts";
import { readRunner, type Runner } from "../runner.ts";

const MAVEN_BUILD: Summary = {
  closing: /^(\[INFO\] )?BUILD SUCCESS$/,
  failed: /^(\[INFO\] BUILD FAILURE$|\[ERROR\] Failed to execute goal )/,
  uncounted: true,
};

const MAVEN_TEST: Summary = {
  ...MAVEN_BUILD,
  tallies: /^(\[[A-Z]+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(, Flakes: \d+)?$/,
  wordFirst: true,
  empty: /^\[INFO\] (No tests to run|Tests are skipped)/,
};

const GRADLE_BUILD: Summary = { closing: /^BUILD SUCCESSFUL\b/, failed: /^BUILD FAILED\b/, uncounted: true };

const GRADLE_TEST: Summary = {
  ...GRADLE_BUILD,
  failed: /^(BUILD FAILED\b|\d+ tests? completed, \d+ failed)/,
  empty: /^(> Task )?(:\S+)?:test (NO-SOURCE|SKIPPED)$/,
  ran: /^(> Task )?(:\S+)?:(test|\w+Test)( UP-TO-DATE| FROM-CACHE)?$/,
};

function inModules(job: Job, names: readonly string[], folderOf: (name: string) => string | undefined): Job {
  if (names.length === 0) return job;
  const packages = names.flatMap((name) => folderOf(name) ?? []);
  return packages.length > 0 ? { ...job, packages, reach: [] } : unresolved(job, names.join(","));
}

function mavenGoals(base: Job, parsed: Arguments): Job[] {
  const moduleFolder = (name: string): string | undefined => {
    if (name.includes(":")) return findFolder(base.folder, (folder) => basename(folder) === name.split(":")[1]);
    return isFolder(resolve(base.folder, name)) ? resolve(base.folder, name) : undefined;
  };
  const modules = valuesOf(parsed, "-pl --projects").flatMap((value) => value.split(","));
  const job = inModules(has(parsed, "-N --non-recursive") ? { ...base, reach: [] } : base, modules, moduleFolder);
  const runs = (goals: string): boolean => parsed.operands.some((goal) => isListed(goals, goal));
  const skips = has(parsed, "-DskipTests -Dmaven.test.skip -Dmaven.test.skip.exec");
  const packages = runs("package verify install integration-test");
  const tests = packages || runs("test surefire:test");
  const other = { ...job, summaries: [MAVEN_BUILD], filters: job.filters.filter(({ picks }) => !picks) };
  return [
    ...tests && !skips ? [job] : [],
    ...packages || (tests && skips) || runs("compile test-compile") ? [{ ...other, kind: "build" as const }] : [],
    ...runs("checkstyle:check pmd:check spotbugs:check") ? [{ ...other, kind: "lint" as const }] : [],
    ...runs("spotless:check spotless:apply")
      ? [{ ...other, kind: "lint" as const, suite: "format", rewrites: runs("spotless:apply") }]
      : [],
  ];
}

function gradleKinds(task: string): Kind[] {
  if (task === "build") return ["test", "build"];
  if (/^(assemble|compile|jar$|bootJar$|classes$|testClasses$)/.test(task)) return ["build"];
  if (/^(lint|ktlint|detekt|checkstyle|spotless|pmd|spotbugs)/.test(task)) return ["lint"];
  return /^(check|test(?!Fixtures)\w*|(?!clean)\w+Tests?)$/.test(task) ? ["test"] : [];
}

function gradleTasks(base: Job, parsed: Arguments): Job[] {
  const root = holding(base.folder, "settings.gradle settings.gradle.kts") ?? base.folder;
  const skips = valuesOf(parsed, "-x --exclude-task").some((task) => /(^|:)(test|check)$/.test(task));
  return parsed.operands.flatMap((path) => {
    const project = path.split(":");
    const task = project.pop()!;
    const folder = join(project[0] === "" ? root : base.folder, ...project);
    const job = inModules(base, project.length > 0 ? [path] : [], () => isFolder(folder) ? folder : undefined);
    return gradleKinds(task).flatMap((kind): Job[] => {
      if (kind !== "test") {
        const suite = task.startsWith("spotless") ? "format" : undefined;
        return [{ ...job, kind, suite, summaries: [GRADLE_BUILD], rewrites: /(Apply|Format|Fix)$/.test(task) }];
      }
      const suite = suiteNamed(wordsOf(task));
      return skips ? [] : [suite ? withFilter({ ...job, suite }, task) : job];
    });
  });
}

export const JVM: readonly Runner[] = [
  {
    name: "maven",
    commands: "mvn mvnw mvnd",
    kind: "test",
    ecosystem: "jvm",
    summaries: [MAVEN_TEST],
    singleDash: true,
    operands: "own",
    climbs: true,
    valued: "-pl= --projects= -P= -s= --settings= -T= --threads= -l= -D=",
    picks: "-Dtest -Dit.test -Dgroups",
    narrows: "-DexcludedGroups -rf= --resume-from=",
    idle: "-v -version",
    masks: "-fn --fail-never -Dmaven.test.failure.ignore -DtestFailureIgnore",

    folder: "-f= --file=",
    env: "MAVEN_ARGS",
    adjust: (job, parsed, run) => {
      const joined = run.args.flatMap((arg, at) => arg === "-D" ? [] : run.args[at - 1] === "-D" ? `-D${arg}` : arg);
      return joined.length < run.args.length ? readRunner(JVM, { ...run, args: joined })! : mavenGoals(job, parsed);
    },
  },
  {
    name: "gradle",
    commands: "gradle gradlew",
    kind: "test",
    ecosystem: "jvm",
    summaries: [GRADLE_TEST],
    operands: "own",
    climbs: true,
    valued: "-x= --exclude-task= -P= -D= -I= --console= --max-workers= --warning-mode= -g=",
    picks: "--tests=",
    idle: "help tasks -m -t --continuous -v --status --stop --test-dry-run",
    folder: "-p= --project-dir=",
    adjust: gradleTasks,
  },
];
