/** A credential in some text. `value` is only for comparing and must never be shown. */
export interface Credential {
  readonly kind: string;
  readonly value: string;
  readonly index: number;
}

interface Format {
  readonly kind: string;
  /** The pattern is compiled only for text that has one of these in it. */
  readonly hints: string;
  /** Group 1, or else the whole match, is the secret part. */
  readonly pattern: RegExp;
  readonly isReal?: (value: string) => boolean;
}

const PLACEHOLDER =
  /example|sample|placeholder|your|dummy|fake|mock|redacted|change.?(me|this)|replace|x{5}|0{8}|\*{3}|\.{3}|[<>{}$\uFFFC]/i;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Generated secrets switch between letters, capitals and digits far more often than words and names do. */
export function looksRandom(value: string, shortest = 16): boolean {
  const stretches = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return value.length >= shortest && /\d/.test(value) && /[a-z]/i.test(value) && stretches > value.length * 0.36 &&
    !/test|demo|secret|password|local|abc123|12345/i.test(value);
}

const FORMATS: readonly Format[] = [
  {
    kind: "a private key",
    hints: "PRIVATE",
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\\[rn]|[\s"'+,]){1,40}(?:[\w-]{1,20}: .{0,80}\s{1,4}){0,3}([A-Za-z\d+/=]{32,200})/g,
  },
  { kind: "an AWS key", hints: "AKIA ASIA", pattern: /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g },
  {
    kind: "a GitHub token",
    hints: "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
    pattern: /\b(?:gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{40,255})/g,
  },
  { kind: "a GitLab token", hints: "glpat-", pattern: /\bglpat-[\w-]{20,255}/g },
  {
    kind: "a Slack token",
    hints: "xox xapp- hooks.slack",
    pattern: /\b(?:xox[abeprs]|xapp)-\d[\w-]{20,255}|hooks\.slack\.com\/services\/(T\w{6,20}\/B\w{6,20}\/\w{20,40})/g,
  },
  {
    kind: "a Stripe key",
    hints: "k_live_ whsec_",
    pattern: /\b(?:[sr]k_live_[A-Za-z\d]{16,255}|whsec_[A-Za-z\d]{32,255})/g,
  },
  {
    kind: "a model provider's key",
    hints: "sk- gsk_ hf_ xai-",
    pattern:
      /(?<![\w-])(?:sk-(?:(?:ant|proj|or|svcacct|admin)-[\w-]{30,255}|[A-Za-z\d]{32,255})|(?:gsk_|hf_|xai-)[A-Za-z\d]{34,255})/g,
  },
  { kind: "a Google key", hints: "AIza GOCSPX-", pattern: /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})/g },
  {
    kind: "a registry token",
    hints: "npm_ pypi- dckr_pat_",
    pattern: /\b(?:npm_[A-Za-z\d]{36}|pypi-AgE[\w-]{50,255}|dckr_pat_[\w-]{27})/g,
  },
  {
    kind: "a service token",
    hints: "SG. shp _v1_ lin_api_ hvs. AccountKey=",
    pattern:
      /\b(?:SG\.[\w-]{22}\.[\w-]{43}|shp(?:at|ca|pa|ss)_[\da-f]{32}|do[por]_v1_[\da-f]{64}|lin_api_\w{40}|hvs\.[\w-]{24,255}|AccountKey=[\w+/]{86}==)/g,
  },
  {
    kind: "a password in a URL",
    hints: "://",
    pattern:
      /:\/\/[\w.%-]{0,64}:([^\s/@"']{8,128})@(?!localhost|127\.|[\w.-]{0,64}(?:example|\.(?:test|invalid|local)\b))[\w-]{1,64}\./g,
    isReal: (value) => looksRandom(value, 8),
  },
  {
    kind: "a secret value",
    hints: "ecret ECRET oken OKEN assw ASSW key Key KEY earer",
    pattern:
      /(?:(?:secret|token|passw(?:or)?d|(?:api|access|secret|private)[_-]?key)["']? {0,3}(?:[:=]|=>|:=) {0,3}["']?|Bearer )([\w+/=!@#%^&*-]{20,200})(?![\w.(])/gi,
    isReal: looksRandom,
  },
];

export function findCredentials(text: string): Credential[] {
  return FORMATS.filter(({ hints }) => hints.split(" ").some((hint) => text.includes(hint))).flatMap((
    { kind, pattern, isReal },
  ) =>
    [...text.matchAll(pattern)].map((match) => ({ kind, value: match[1] ?? match[0], index: match.index }))
      .filter(({ value }) => !isPlaceholder(value) && (isReal?.(value) ?? true))
  );
}
