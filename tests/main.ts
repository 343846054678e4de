// Runs `deno test` with a temporary folder of its own, which it removes afterwards.
import "./support/built.ts";

const scratch = Deno.makeTempDirSync({ prefix: "tezgah-" });
const args = ["test", "-A", "--no-check", ...Deno.args];
const { code } = await new Deno.Command(Deno.execPath(), { args, env: { TMPDIR: scratch } }).spawn().status;
Deno.removeSync(scratch, { recursive: true });
Deno.exit(code);
