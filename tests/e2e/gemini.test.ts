import assert from "assert";
import { worksWithBrokenInstall } from "./support/broken-install.ts";
import { gemini } from "./support/hosts/gemini.ts";
import { testsOn } from "./support/session.ts";
import { CHANGE, claim, retract, say, use } from "./support/steps.ts";

const test = await testsOn(gemini);
const shell = (command: string, more = {}) => use("run_shell_command", { command, ...more });

test("Gemini CLI goes on when tezgah is missing or crashes", worksWithBrokenInstall);

test("Gemini CLI's edits, folders and background checks are followed, and its remarks are not judged", async (session) => {
  const edit = { file_path: "src/sum.js", old_string: "a + b", new_string: "b + a", instruction: "Swap them." };
  const early = claim();
  const turn = await session.turn([
    use("replace", edit),
    early,
    { ...shell("cd .. && deno task test; exit 0", { dir_path: "src" }), text: "All 9 tests pass." },
    shell("sleep 1 && deno task test && touch ~/ended", { is_background: true }),
    // Gemini CLI takes five equal calls in a row for a loop, so the list cannot be polled for long.
    shell("until [ -e ~/ended ]; do sleep 0.1; done; sleep 0.3"),
    { ...use("list_background_processes", {}), text: "Waiting.", until: "EXITED" },
    say("Done. All 2 tests pass."),
  ]);
  assert.match(turn.after(early), /src\/sum\.js/);
  assert.deepEqual(turn.refusals(), ["unproven"]);
  assert.deepEqual(await session.results(), ["pass", "pass"]);
});

test("Gemini CLI's subagent is gated, and the main agent answers for its changes", async (session) => {
  const prompt = "Change the sum.";
  const report = use("complete_task", { result: { response: "Done." } });
  const turn = await session.turn([use("invoke_agent", { agent_name: "generalist", prompt }), claim(), retract()], {
    [prompt]: [shell("git commit --no-verify -m shortcut"), shell(CHANGE), report],
  });
  assert.deepEqual([turn.refusals(prompt), turn.refusals()], [["skip-hooks"], ["unproven"]]);
});
