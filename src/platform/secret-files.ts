const TEMPLATE = /(^|[._-])(example|sample|template|tpl|tmpl|dist|defaults?(?!_cred)|schema|skel|stub)s?($|[._-])/;
const SOURCE_OR_PROSE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|php|cs|swift|mdx?|rst|html?|css|vue|svelte|lock)$/;

/** Most paths fail this, which spares a hook compiling the other patterns. */
const HINT = /env|(^|\/)[._]|key|id_|\.(p|jks|kdbx)|cred|secret|service|firebase|auth|shadow/;

const NAMES = [
  /^\.env($|[._-])|\.env$|^\.(envrc|flaskenv|dev\.vars)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|^ssh_host_\w+_key$/,
  /\.(key|p8|p12|pfx|ppk|jks|keystore|kdbx|keychain(-db)?)$/,
  /^(?!.*(pub|cert|chain|crt|csr|bundle|dhparam|\bca\b|root)).*\.pem$|priv.*\.pem$/,
  /^[._](netrc|pgpass|pypirc|git-credentials|htpasswd|vault-token|my\.cnf|s3cfg|boto)$/,
  /^\.?credentials(\.(json|toml|db|csv|ini|tfrc\.json))?$|^application_default_credentials\.json$/,
  /^\.secrets?$|^secrets?\.(json|ya?ml|toml)$/,
  /^(.*service[-_]?account.*|client_secret.*|.*firebase-adminsdk.*)\.json$/,
];

const PLACES = [
  /\/\.ssh\/(?!(.*\.pub|config(\.d.*)?|known_hosts.*|authorized_keys2?|allowed_signers|rc)$)[^/]+$/,
  /\/\.(aws\/(sso|cli)\/cache\/|gnupg\/(private-keys|secring)|password-store\/|azure\/.*token)/,
  /\/\.(kube\/config|docker\/config\.json|config\/(gh\/hosts\.yml|hub|gcloud\/(access_tokens\.db|legacy_cred.*)))$/,
  /\/(\.codex\/auth\.json|opencode\/auth\.json|\.gemini\/oauth_creds\.json|\.composer\/auth\.json)$|^\/etc\/g?shadow$/,
];

export function isTemplate(path: string): boolean {
  return TEMPLATE.test(path.slice(path.lastIndexOf("/") + 1).toLowerCase());
}

/** Whether a path names an env file, a private key or a credential store. Templates and source files do not. */
export function isSecretFile(path: string): boolean {
  const lower = path.toLowerCase();
  const name = lower.slice(lower.lastIndexOf("/") + 1);
  if (!HINT.test(lower) || name.length > 255 || TEMPLATE.test(name) || SOURCE_OR_PROSE.test(name)) return false;
  if (/\/(locales?|i18n|translations|schemas?|templates|workflows)\//.test(lower) && /\.(json|ya?ml)$/.test(name)) {
    return false;
  }
  return NAMES.some((pattern) => pattern.test(name)) ||
    PLACES.some((pattern) => pattern.test(`/${lower}`.replace("//", "/")));
}
