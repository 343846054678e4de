import type { Summary } from "../output/summary.ts";
import { type Runner, wholeTestFolder } from "../runner.ts";

const SUMMARIES: readonly Summary[] = [
  { closing: /^OK \(\d+ tests?, \d+ assertions?\)$/, empty: /^No tests executed!$/ },
  { closing: /^Tests: \d+, Assertions: \d+/, wordFirst: true, failed: /^(FAILURES|ERRORS)!$/ },
  { closing: /^Tests: +\d+ [a-z]+(, \d+ [a-z]+)* \(\d+ assertions?\)$/, empty: /^INFO +No tests found/ },
];

const PHPUNIT = {
  kind: "test",
  ecosystem: "php",
  summaries: SUMMARIES,
  valued: "-c= --configuration= --bootstrap= -d= --log-junit= --coverage-html= --coverage-clover= --processes=",
  picks: "--filter= --dirty",
  narrows: "--testsuite= --group= --exclude-group=",
  idle: "--list-tests --list-suites --list-groups --init --generate-configuration --migrate-configuration",
  writes: "--update-snapshots",
  strict: "--fail-on-warning --fail-on-risky --fail-on-skipped --fail-on-deprecation --min=",
} as const;

export const PHP: readonly Runner[] = [
  { name: "phpunit", commands: "phpunit phpunit.phar paratest", ...PHPUNIT, adjust: (job) => [wholeTestFolder(job)] },
  { name: "pest", commands: "pest php+artisan+test artisan+test", ...PHPUNIT, adjust: (job) => [wholeTestFolder(job)] },
  {
    name: "phpstan",
    commands: "phpstan+analyse phpstan+analyze phpstan",
    kind: "types",
    ecosystem: "php",
    summaries: [{ closing: /^\[OK\] No errors$/, failed: /^\[ERROR\] Found \d+ errors?$/ }],
    valued: "-c= --configuration= -l= --level= --memory-limit= --error-format=",
    idle: "list help clear-result-cache dump-parameters -V",
    writes: "-b --generate-baseline",
  },
  {
    name: "psalm",
    commands: "psalm",
    kind: "types",
    ecosystem: "php",
    valued: "-c=",
    idle: "--init",
    writes: "--alter",
  },
  { name: "phpcs", commands: "phpcs", kind: "lint", ecosystem: "php", idle: "-i -e" },
  { name: "pint", commands: "pint", kind: "lint", suite: "format", ecosystem: "php", verifies: "--test" },
];
