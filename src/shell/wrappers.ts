/** A program that starts the command given in its arguments. Lists are separated by spaces. */
export interface WrapperRow {
  readonly names: string;
  /** The subcommands that make it a wrapper. Several words are joined with `+`. */
  readonly verbs?: string;
  /** The option that makes it a wrapper, whose value is the program: `python -m`. */
  readonly through?: string;
  readonly valued?: string;
  /** How many operands of its own come before the command. */
  readonly operands?: number;
  /** The command follows `--`, and any operands before that are its own. */
  readonly afterDashes?: true;
  /** Options whose value is the folder that the command runs in. */
  readonly folder?: string;
  /** Options whose value is a line of shell to run. */
  readonly script?: string;
  /** When it hands its words to a shell: `always`, or when there is only `one`. */
  readonly shell?: "always" | "one";
  /** Options with which it runs nothing. */
  readonly unless?: string;
  /** It takes `NAME=value` words before the command. */
  readonly assigns?: true;
  /** The command names a package, perhaps with a version. */
  readonly packages?: true;
  /** Its exit status is not the command's; or it returns before the command ends. */
  readonly status?: "lost" | "background";
}

const NPX = { valued: "-p --package -w --workspace --prefix --cache --registry", script: "-c --call" };
const UV = "--with --with-requirements --with-editable -p --python --package --extra --group --only-group " +
  "--no-group --env-file --project --from --index --index-url -w";

export const WRAPPERS: readonly WrapperRow[] = [
  { names: "env", valued: "-u --unset -P", folder: "-C --chdir", script: "-S --split-string", assigns: true },
  {
    names: "sudo doas",
    valued: "-u --user -g --group -h --host -p --prompt -C -T -U -r -t",
    folder: "-D --chdir",
    unless: "-l --list -e --edit -v --validate",
    assigns: true,
  },
  { names: "su runuser", valued: "-u -g -s", script: "-c --command", afterDashes: true },
  { names: "command", unless: "-v -V" },
  { names: "builtin nohup busybox unbuffer chronic winpty noglob nocorrect catchsegv" },
  { names: "exec", valued: "-a" },
  { names: "time gtime", valued: "-f --format -o --output" },
  { names: "timeout gtimeout", valued: "-s --signal -k --kill-after", operands: 1 },
  { names: "nice", valued: "-n --adjustment" },
  { names: "ionice", valued: "-c --class -n --classdata", unless: "-p" },
  { names: "taskset chrt", operands: 1, unless: "-p" },
  { names: "stdbuf", valued: "-i -o -e" },
  { names: "caffeinate", valued: "-t -w" },
  { names: "arch", valued: "-arch" },
  { names: "strace ltrace", valued: "-e -o -p -s -u" },
  { names: "valgrind proxychains proxychains4 torsocks dbus-run-session" },
  { names: "xvfb-run", valued: "-n --server-num -s --server-args -e -f" },
  { names: "flock", valued: "-w --timeout -E", operands: 1, script: "-c --command" },
  { names: "setsid", status: "background" },
  { names: "watch", valued: "-n --interval", shell: "always", status: "lost" },
  { names: "script", script: "-c --command", operands: 1, status: "lost" },
  { names: "hyperfine", valued: "-w --warmup -r --runs -p --prepare", shell: "one", status: "lost" },
  { names: "xargs gxargs", valued: "-I -J -n -L -P -s -d -E -a --max-args --max-procs --delimiter", status: "lost" },
  { names: "parallel", valued: "-j --jobs -n -N -I", shell: "always", status: "lost" },
  { names: "npx pnpx", ...NPX, packages: true },
  { names: "bunx", valued: "-p --package", packages: true },
  { names: "npm", verbs: "exec x", ...NPX, packages: true },
  { names: "pnpm", verbs: "exec dlx", valued: "-F --filter --package", folder: "-C --dir", packages: true },
  { names: "yarn", verbs: "exec dlx", valued: "-p --package", folder: "--cwd", packages: true },
  { names: "bun", verbs: "x", valued: "-p --package", folder: "--cwd", packages: true },
  { names: "corepack", packages: true },
  { names: "cross-env", assigns: true },
  { names: "cross-env-shell", assigns: true, shell: "always" },
  { names: "dotenv", valued: "-e -c -v -f", unless: "-p" },
  { names: "dotenvx doppler op infisical", verbs: "run", afterDashes: true },
  { names: "c8 nyc", valued: "-r --reporter -x --exclude -n --include -o --lines --branches --functions" },
  { names: "volta", verbs: "run", valued: "--node --npm --yarn" },
  { names: "fnm asdf rbenv pyenv bundle", verbs: "exec", valued: "--using --gemfile" },
  { names: "mise rtx", verbs: "exec x", folder: "-C --cd", script: "-c --command", afterDashes: true },
  { names: "direnv", verbs: "exec", operands: 1 },
  { names: "rustup", verbs: "run", operands: 1 },
  { names: "nix", verbs: "develop shell", through: "-c --command" },
  { names: "nix-shell", script: "--run --command", afterDashes: true },
  { names: "uv", verbs: "run tool+run", valued: UV, folder: "--directory", packages: true },
  { names: "uvx", valued: UV, folder: "--directory", packages: true },
  { names: "pipx", verbs: "run", valued: "--spec --python", packages: true },
  { names: "poetry pipenv pdm hatch rye pixi", verbs: "run", valued: "-e -p -P", folder: "-C --directory" },
  { names: "conda mamba micromamba", verbs: "run", valued: "-n --name -p --prefix", folder: "--cwd" },
  { names: "python py pypy", through: "-m", valued: "-W -X", unless: "-c" },
  { names: "coverage", verbs: "run", valued: "--source --rcfile --include --omit --data-file --context" },
  { names: "rtk", verbs: "test err proxy summary", shell: "one" },
  { names: "rtk", verbs: "lint", unless: "--fix" },
  { names: "rtk" },
  { names: "tezgah", verbs: "check", shell: "one", unless: "-h", assigns: true },
];
