import { randomUUID } from "node:crypto";
import type { Dialect } from "../../../core/models/model.js";
import type { Fields } from "../../../importers/fields.js";
import type { Outgoing } from "../proxy/dialect.js";
import type { Relayed } from "../proxy/upstream.js";

/** A reply that is some text, or one call. */
export type Said =
  { text: string; call?: undefined } | { call: { name: string; namespace?: string; args: string } };

/** The whole response, and the same as a stream's events. */
type Writer = (said: Said, id: string, model: unknown) => { whole: Fields; events: Fields[] };

const chat: Writer = (said, id, model) => {
  const { call } = said;
  const tool_calls = call && [
    { index: 0, id: `call_${id}`, type: "function", function: { name: call.name, arguments: call.args } },
  ];
  const message = { role: "assistant", content: said.call ? null : said.text, tool_calls };
  const usage = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };
  const withChoice = (object: string, part: Fields): Fields => ({
    ...{ id, object, created: 0, model, usage },
    choices: [{ index: 0, ...part, finish_reason: call ? "tool_calls" : "stop" }],
  });
  return {
    whole: withChoice("chat.completion", { message }),
    events: [withChoice("chat.completion.chunk", { delta: message })],
  };
};

const responses: Writer = (said, id, model) => {
  const content = said.call ? [] : [{ type: "output_text", text: said.text, annotations: [] }];
  const { name, namespace, args } = said.call ?? {};
  const own = said.call
    ? { type: "function_call", id: `fc_${id}`, call_id: `call_${id}`, name, namespace, arguments: args }
    : { type: "message", id: `msg_${id}`, role: "assistant", content };
  const item = { ...own, status: "completed" };
  const details = {
    input_tokens_details: { cached_tokens: 0 },
    output_tokens_details: { reasoning_tokens: 0 },
  };
  const usage = { input_tokens: 0, output_tokens: 0, total_tokens: 0, ...details };
  const whole = {
    id: `resp_${id}`,
    object: "response",
    created_at: 0,
    model,
    status: "completed",
    output: [item],
    usage,
  };
  const place = { item_id: item.id, output_index: 0, content_index: 0 };
  return {
    whole,
    events: [
      { type: "response.created", response: { ...whole, status: "in_progress", output: [] } },
      { type: "response.output_item.added", ...place, item: said.call ? item : { ...item, content: [] } },
      ...content.flatMap((part) => [
        { type: "response.content_part.added", ...place, part: { ...part, text: "" } },
        { type: "response.output_text.delta", ...place, delta: part.text },
      ]),
      { type: "response.output_item.done", ...place, item },
      { type: "response.completed", response: whole },
    ],
  };
};

const messages: Writer = (said, id, model) => {
  const [empty, filled, delta] = said.call
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: said.call.name, input: {} },
        { input: JSON.parse(said.call.args) },
        { type: "input_json_delta", partial_json: said.call.args },
      ]
    : [{ type: "text", text: "" }, { text: said.text }, { type: "text_delta", text: said.text }];
  const stop_reason = said.call ? "tool_use" : "end_turn";
  const usage = { input_tokens: 0, output_tokens: 0 };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage };
  return {
    whole: { ...message, content: [{ ...empty, ...filled }], stop_reason },
    events: [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: empty },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ],
  };
};

const gemini: Writer = (said) => {
  const part = said.call
    ? { functionCall: { name: said.call.name, args: JSON.parse(said.call.args) } }
    : { text: said.text };
  const whole = { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] };
  return { whole, events: [whole] };
};

const writers: Record<Dialect, Writer> = { chat, responses, messages, gemini };

/** What a provider would send for this reply, streamed if the request asks for that. */
export function writeResponse(
  { dialect, path, body }: Outgoing,
  said: Said,
): { whole: Fields; relayed: Relayed } {
  const { whole, events } = writers[dialect](said, randomUUID().slice(0, 8), body.model);
  if (body.stream !== true && !path.includes("alt=sse"))
    return { whole, relayed: { status: 200, type: "application/json", body: JSON.stringify(whole) } };
  const lines = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  );
  const end = dialect === "chat" ? "data: [DONE]\n\n" : "";
  return { whole, relayed: { status: 200, type: "text/event-stream", body: lines.join("") + end } };
}
