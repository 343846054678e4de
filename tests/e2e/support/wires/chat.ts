import type { Item, Wire } from "../wire.ts";

interface Message {
  readonly role: "system" | "developer" | "user" | "assistant" | "tool";
  readonly content?: string | null | readonly { readonly text?: string }[];
  readonly tool_calls?: readonly { readonly function?: { readonly name: string; readonly arguments: string } }[];
}

interface Body {
  readonly model: string;
  readonly stream?: boolean;
  readonly tools?: readonly { readonly function?: { readonly name: string } }[];
  readonly messages: readonly Message[];
}

function itemsOf({ role, content, tool_calls: calls = [] }: Message): Item[] {
  const own = role === "tool" ? "result" : role === "developer" ? "system" : role;
  const texts = typeof content === "string" ? [content] : (content ?? []).map((part) => part.text ?? "");
  return [
    ...texts.map((text): Item => ({ role: own, text })),
    ...calls.map((call): Item => ({ role: "call", text: `${call.function?.name} ${call.function?.arguments}` })),
  ];
}

/** OpenAI's Chat Completions API. */
export const chat: Wire = {
  path: /\/chat\/completions$/,
  read(body) {
    const { tools = [], messages } = body as Body;
    return { tools: tools.map((tool) => tool.function?.name ?? ""), items: messages.flatMap(itemsOf) };
  },
  write({ text, call, inputTokens = 100 }, id, body) {
    const { model, stream } = body as Body;
    const invoked = call && { name: call.tool, arguments: JSON.stringify(call.input) };
    const calls = invoked && [{ index: 0, id: `call_${id}`, type: "function", function: invoked }];
    const message = { role: "assistant", content: text ?? null, tool_calls: calls };
    const ending = { index: 0, finish_reason: call ? "tool_calls" : "stop" };
    const usage = { prompt_tokens: inputTokens, completion_tokens: 1, total_tokens: inputTokens + 1 };
    const head = { id: `chatcmpl-${id}`, created: Math.floor(Date.now() / 1000), model };
    if (!stream) return Response.json({ ...head, object: "chat.completion", choices: [{ ...ending, message }], usage });
    const chunks = [
      { choices: [{ index: 0, delta: message, finish_reason: null }] },
      { choices: [{ ...ending, delta: {} }], usage },
    ].map((chunk) => JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk }));
    const events = [...chunks, "[DONE]"].map((data) => `data: ${data}\n\n`);
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  },
};
