import type { Item, Wire } from "../wire.ts";

type Content = string | readonly Block[];

interface Block {
  readonly type: string;
  readonly text?: string;
  readonly name?: string;
  readonly input?: object;
  readonly content?: Content;
}

interface Body {
  readonly model: string;
  readonly stream?: boolean;
  readonly system?: Content;
  readonly tools?: readonly { readonly name: string }[];
  readonly messages: readonly { readonly role: Item["role"]; readonly content: Content }[];
}

function itemsOf(role: Item["role"], content: Content = []): Item[] {
  if (typeof content === "string") return [{ role, text: content }];
  return content.flatMap((block): Item[] => {
    if (block.type === "tool_result") return itemsOf("result", block.content);
    if (block.type === "tool_use") return [{ role: "call", text: `${block.name} ${JSON.stringify(block.input)}` }];
    return [{ role, text: block.text ?? JSON.stringify(block) }];
  });
}

function event(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

function streamed(block: Block, index: number): string {
  const [emptied, delta] = block.input
    ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }]
    : [{ text: "" }, { type: "text_delta", text: block.text }];
  return event("content_block_start", { index, content_block: { ...block, ...emptied } }) +
    event("content_block_delta", { index, delta }) + event("content_block_stop", { index });
}

/** Anthropic's Messages API. */
export const anthropic: Wire = {
  path: /^\/v1\/messages$/,
  read(body) {
    const { system, tools = [], messages } = body as Body;
    return {
      tools: tools.map(({ name }) => name),
      items: [...itemsOf("system", system), ...messages.flatMap(({ role, content }) => itemsOf(role, content))],
    };
  },
  write({ text, call, inputTokens = 100 }, id, body) {
    const { model, stream } = body as Body;
    const content = [
      ...text ? [{ type: "text", text }] : [],
      ...call ? [{ type: "tool_use", id: `toolu_${id}`, name: call.tool, input: call.input }] : [],
    ];
    const usage = { input_tokens: inputTokens, output_tokens: 1 };
    const message = { type: "message", id: `msg_${id}`, role: "assistant", model, usage };
    const ending = { stop_reason: call ? "tool_use" : "end_turn" };
    if (!stream) return Response.json({ ...message, content, ...ending });
    const events = [
      event("message_start", { message: { ...message, content: [], stop_reason: null } }),
      ...content.map(streamed),
      event("message_delta", { delta: ending, usage }),
      event("message_stop"),
    ];
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  },
};
