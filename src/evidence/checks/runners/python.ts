import { resolve } from "pathe";
import { type Arguments, valuesOf } from "../../../shell/options.ts";
import { type Job, withFilter } from "../job.ts";
import { readName } from "../names.ts";
import type { Launcher, Summary } from "../output/summary.ts";
import { listSetting, manifestText } from "../packages.ts";
import { type Runner, wholeTestFolder } from "../runner.ts";

const UNITTEST: Summary = {
  stream: "stderr",
  closing: /^(OK|FAILED)( \([a-z ]+=\d+(, [a-z ]+=\d+)*\))?$/,
  tallies: /^Ran \d+ tests? in [\d.]+s$/,
  wordFirst: true,
  failed: /^FAILED \([a-z ]+=\d/,
  empty: /^NO TESTS RAN/,
};

const TOX: Launcher = {
  program: "tox",
  passed: /^congratulations :\)/,
  failed: /^evaluation failed :\(/,
  alarm: "  evaluation failed :( (1 seconds)",
};

const NOX: Launcher = {
  program: "nox",
  failed: /^nox > (?:Session \S+ failed|\* \S+: failed)/,
  alarm: "nox > Session tests failed.",
};

function pytestReach(job: Job): Job {
  if (job.paths.length > 0 || job.reach) return job;
  const settings = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];
  const text = settings.map((name) => manifestText(job.folder, name)).join("\n");
  return { ...job, reach: listSetting(text, "testpaths")?.map((path) => resolve(job.folder, path)) };
}

/** Each environment or session is a check of the kind that its name gives; `py312` runs the tests. */
function sessions(launcher: Launcher, options: string): Runner["adjust"] {
  return (base: Job, parsed: Arguments): Job[] => {
    const names = valuesOf(parsed, options).flatMap((value) => value.split(","));
    const job = { ...base, opaque: true, own: true, several: true, launchers: [launcher] };
    if (names.length === 0) return [job];
    return names.flatMap((name) => {
      if (/^(py|3\.|ALL$)/.test(name) && name !== "pyright" && name !== "pylint") return [job];
      const named = readName(name);
      if (!named) return [];
      const one = { ...job, kind: named.kind, suite: named.suite, rewrites: named.rewrites };
      return [named.part ? withFilter(one, named.part) : one];
    });
  };
}

const RUFF = {
  kind: "lint",
  ecosystem: "python",
  valued: "--config= --output-format= --target-version= --line-length= --extend-select= --cache-dir=",
  narrows: "--select= --ignore= --exclude= --extend-exclude=",
} as const;

export const PYTHON: readonly Runner[] = [
  {
    name: "pytest",
    commands: "pytest py.test pytest-3",
    kind: "test",
    ecosystem: "python",
    summaries: [{
      closing:
        /^(=+ )?(\d+ (x?passed|x?failed|skipped|deselected|warnings?|errors?)(, \d+ [a-z ]+)*|no tests ran) in [\d.]+(s| seconds)( \(.*\))?( =+)?$/,
      failed: /^(!+ (Interrupted|KeyboardInterrupt|_pytest)|INTERNALERROR>|FAIL Required test coverage)/,
    }],
    valued: "-c= -p= -n= -r= -o= -W= --tb= --maxfail= --cov= --cov-report= --cov-config= --durations= --rootdir= " +
      "--junitxml= --junit-xml= --timeout= --color= --capture= --log-level= --log-cli-level= --dist= --reruns= " +
      "--numprocesses= --import-mode= --basetemp= --ds= --asyncio-mode= --override-ini=",
    picks: "-k= --lf --last-failed --sw --stepwise --testmon",
    narrows: "-m= --deselect= --ignore= --ignore-glob=",
    idle: "--collect-only --co --collectonly --fixtures --markers --setup-only --setup-plan -V -f --looponfail",
    writes: "--snapshot-update --force-regen",
    strict: "--cov-fail-under=",
    env: "PYTEST_ADDOPTS",
    adjust: (job) => [pytestReach(wholeTestFolder(job))],
  },
  {
    name: "unittest",
    commands: "unittest+discover unittest",
    kind: "test",
    ecosystem: "python",
    summaries: [UNITTEST],
    valued: "-t= --top-level-directory= -s= --start-directory=",
    picks: "-k=",
    narrows: "-p= --pattern=",
    adjust: (job, parsed) => {
      const paths = valuesOf(parsed, "-s --start-directory").map((word) => ({ word, value: resolve(job.folder, word) }))
        .filter(({ value }) => !job.packages.includes(value));
      return [wholeTestFolder({ ...job, paths: [...job.paths, ...paths] })];
    },
  },
  {
    name: "django",
    commands: "manage.py+test python+manage.py+test python3+manage.py+test django-admin+test django+test",
    kind: "test",
    ecosystem: "python",
    summaries: [UNITTEST],
    valued: "--settings= -v= --verbosity= --parallel= --testrunner=",
    picks: "-k= --tag=",
    narrows: "--exclude-tag= -p= --pattern=",
  },
  {
    name: "tox",
    commands: "tox+run tox+r tox+run-parallel tox+p tox",
    kind: "test",
    ecosystem: "python",
    climbs: true,
    valued: "-e= -c= --workdir= -p=",
    narrows: "-m= -f=",
    idle: "list l config c devenv d exec e quickstart depends -l -a --listenvs --showconfig --notest",
    adjust: sessions(TOX, "-e"),
  },
  {
    name: "nox",
    commands: "nox",
    kind: "test",
    ecosystem: "python",
    valued: "-s= --session= --sessions= -e= -f= -p= --python=",
    narrows: "-k= -t= --tags=",
    idle: "-l --list-sessions --install-only",
    adjust: sessions(NOX, "-s -e --session --sessions"),
  },
  {
    name: "ruff format",
    commands: "ruff+format",
    suite: "format",
    ...RUFF,
    summaries: [{
      closing: /^\d+ files? already formatted$/,
      failed: /^(\d+ files? would be reformatted|error: Failed to parse)/,
    }],
    verifies: "--check --diff",
  },
  {
    name: "ruff",
    commands: "ruff+check ruff",
    ...RUFF,
    summaries: [{
      closing: /^All checks passed!$/,
      failed: /^Found \d+ errors?\.$/,
      empty: /^warning: No Python files found/,
    }],
    idle: "rule config linter clean server analyze version help -w -V --show-files --show-settings --diff",
    writes: "--fix --fix-only --add-noqa",
    masks: "-e --exit-zero",
  },
  {
    name: "black",
    commands: "black",
    kind: "lint",
    suite: "format",
    ecosystem: "python",
    summaries: [{
      stream: "stderr",
      closing: /^\d+ files? would be left unchanged\.$/,
      failed: /^\d+ files? would (be reformatted|fail to reformat)|, \d+ files? would fail to reformat/,
      empty: /^No Python files are present/,
    }],
    valued: "-l= --line-length= -t= --target-version= --config= --exclude=",
    idle: "-c= --code=",
    verifies: "--check",
  },
  {
    name: "isort",
    commands: "isort",
    kind: "lint",
    suite: "format",
    ecosystem: "python",
    valued: "--profile= --settings-path= -l= --skip=",
    verifies: "-c --check --check-only",
  },
  {
    name: "flake8",
    commands: "flake8",
    kind: "lint",
    ecosystem: "python",
    summaries: [{ failed: /^\S+\.py:\d+:\d+: [EFW]\d{3} /, generic: true }],
    valued: "--config= --max-line-length= --max-complexity= --format= -j=",
    narrows: "--select= --ignore= --extend-ignore= --exclude=",
    masks: "--exit-zero",
  },
  {
    name: "pylint",
    commands: "pylint",
    kind: "lint",
    ecosystem: "python",
    valued: "--rcfile= -j= --jobs= -f= --output-format= --fail-under=",
    narrows: "-d= --disable= -E --errors-only --ignore=",
    idle: "--list-msgs --generate-rcfile",
    masks: "--exit-zero",
  },
  {
    name: "mypy",
    commands: "mypy dmypy+run",
    kind: "types",
    ecosystem: "python",
    summaries: [{
      closing: /^Success: no issues found in \d+ source file/,
      failed: /^Found \d+ errors? in \d+ files? \(/,
    }],
    valued: "--config-file= --python-version= --cache-dir= --follow-imports= --platform=",
    narrows: "-p= --package= -m= --module= --exclude=",
    idle: "-V -c=",
  },
  {
    name: "pyright",
    commands: "pyright basedpyright",
    kind: "types",
    ecosystem: "python",
    summaries: [{
      closing: /^\d+ errors?, \d+ warnings?, \d+ (informations?|notes?)$/,
      empty: /^No source files found/,
    }],
    valued: "--pythonversion= --pythonpath= --level= --venvpath=",
    idle: "-w --createstub=",
    strict: "--warnings",
    folder: "-p= --project=",
  },
  { name: "ty", commands: "ty+check pyrefly+check", kind: "types", ecosystem: "python", folder: "--project=" },
];
