import { join } from "pathe";
import { fieldsOf } from "../src/cli/fields.ts";
import type { Command } from "../src/commands/command.ts";
import { COMMANDS } from "../src/commands/table.ts";
import { ROOT } from "./bundle.ts";

function table(rows: readonly (readonly string[])[]): string {
  const [head = [], ...body] = rows;
  return [head, head.map(() => "---"), ...body].map((row) =>
    `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`
  ).join("\n");
}

function section(command: Command): string {
  const fields = fieldsOf(command).map(({ usage, help }) => [`\`${usage}\``, help]);
  const parts = [`## ${command.name}`, `${command.summary}.`, "```sh\n" + command.example + "\n```"];
  return [...parts, ...fields.length > 0 ? [table([["Argument", "Meaning"], ...fields])] : []].join("\n\n");
}

/** The generated block of each page, by its file. */
const BLOCKS: Readonly<Record<string, () => string>> = {
  "docs/commands.md": () => COMMANDS.map(section).join("\n\n"),
};

const BLOCK = /(?<=<!-- Written by `deno task docs` -->\n)[^]*(?=<!-- End -->)/;

/** Each page that has a generated block, as it is and as it should be. */
export function generatedPages(): { file: string; text: string; fresh: string }[] {
  return Object.entries(BLOCKS).map(([name, block]) => {
    const file = join(ROOT, name);
    const text = Deno.readTextFileSync(file);
    return { file, text, fresh: text.replace(BLOCK, () => `\n${block()}\n\n`) };
  });
}

if (import.meta.main) { for (const { file, fresh } of generatedPages()) Deno.writeTextFileSync(file, fresh); }
