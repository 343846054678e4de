import type { Item, Wire } from "../wire.ts";

type Content = string | readonly { readonly text?: string }[];

interface Tool {
  readonly type: string;
  readonly name?: string;
}

interface Input {
  readonly type?: string;
  readonly role?: "system" | "developer" | "user" | "assistant";
  readonly content?: Content;
  readonly output?: Content;
  readonly name?: string;
  readonly arguments?: string;
  readonly input?: string;
  readonly tools?: readonly Tool[];
}

interface Body {
  readonly instructions?: string;
  readonly tools?: readonly Tool[];
  readonly input: readonly Input[];
}

function textsOf(content: Content = []): string[] {
  return typeof content === "string" ? [content] : content.map(({ text }) => text ?? "");
}

function itemsOf({ type = "", role = "user", content, output, name, ...call }: Input): Item[] {
  if (type.endsWith("_call")) return [{ role: "call", text: `${name} ${call.arguments ?? call.input}` }];
  if (type.endsWith("_output")) return [{ role: "result", text: textsOf(output).join("\n") }];
  return textsOf(content).map((text) => ({ role: role === "developer" ? "system" : role, text }));
}

/** `namespace/name` calls a tool in a namespace, and an input of `{ raw }` is sent as free text. */
function callOf(tool: string, input: object, id: string): object {
  const [name, namespace] = tool.split("/").reverse();
  const form = "raw" in input
    ? { type: "custom_tool_call", input: input.raw }
    : { type: "function_call", arguments: JSON.stringify(input) };
  return { call_id: `call_${id}`, name, namespace, ...form };
}

/** OpenAI's Responses API. */
export const responses: Wire = {
  path: /\/responses$/,
  read(body) {
    const { instructions = "", tools, input } = body as Body;
    return {
      tools: [...tools ?? [], ...input.flatMap((each) => each.tools ?? [])].map(({ name, type }) => name ?? type),
      items: [{ role: "system", text: instructions }, ...input.flatMap(itemsOf)],
    };
  },
  write({ text, call, inputTokens = 100 }, id) {
    const message = { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] };
    const output = [...text ? [message] : [], ...call ? [callOf(call.tool, call.input, id)] : []];
    const usage = { input_tokens: inputTokens, output_tokens: 1, total_tokens: inputTokens + 1 };
    const events = [
      { type: "response.created", response: { id: `resp_${id}` } },
      ...output.map((item, index) => ({ type: "response.output_item.done", output_index: index, item })),
      { type: "response.completed", response: { id: `resp_${id}`, status: "completed", output, usage } },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  },
};
