// Scripted replies in each API that the model proxy speaks.
// A reply is `{ thought, sealed, text, calls: [{ id, name, namespace, args }] }`, all optional.

export const USAGE = { input: 100, cachedInput: 40, output: 10 };

function dialectOf(url) {
  if (/generateContent/i.test(url)) return "gemini";
  return /\/(chat)\/completions|\/(responses|messages)/.exec(url).slice(1).find(Boolean);
}

const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
const listed = (wanted, item) => (wanted ? [item] : []);

function chat({ thought, text, calls = [] }) {
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const usage = { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 40 } };
  const tool_calls = calls.map(({ id, name, args }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  const message = { role: "assistant", content: text ?? null, reasoning_content: thought, tool_calls };
  const deltas = [
    { role: "assistant" },
    ...(thought ? halves(thought).map((piece) => ({ reasoning_content: piece })) : []),
    ...(text ? halves(text).map((content) => ({ content })) : []),
    ...tool_calls.flatMap((call, index) => [
      { tool_calls: [{ ...call, index, function: { name: call.function.name, arguments: "" } }] },
      ...halves(call.function.arguments).map((piece) => ({
        tool_calls: [{ index, function: { arguments: piece } }],
      })),
    ]),
  ];
  return {
    whole: { choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }] },
      { choices: [], usage },
      "[DONE]",
    ],
  };
}

function responses({ thought, sealed, text, calls = [] }, serial) {
  const output = [
    ...listed(thought || sealed, {
      type: "reasoning",
      id: `rs_${serial}`,
      summary: listed(thought, { type: "summary_text", text: thought }),
      encrypted_content: sealed ? "c2VhbGVk" : undefined,
    }),
    ...listed(text, {
      type: "message",
      id: `msg_${serial}`,
      role: "assistant",
      status: "completed",
      content: [{ type: "output_text", text, annotations: [] }],
    }),
    ...calls.map(({ id, name, namespace, args, type = "function_call" }) => ({
      type,
      id: `fc_${id}`,
      call_id: id,
      status: "completed",
      ...(type === "tool_search_call" ? { execution: "client", arguments: args } : { name, namespace }),
      ...(type === "function_call" && { arguments: JSON.stringify(args) }),
      ...(type === "custom_tool_call" && { input: args }),
    })),
  ];
  const usage = {
    input_tokens: 100,
    input_tokens_details: { cached_tokens: 40 },
    output_tokens: 10,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: 110,
  };
  const head = { id: `resp_${serial}`, object: "response", created_at: 1, model: "scripted" };
  const whole = { ...head, status: "completed", output, usage };
  const eventsOf = (item, output_index) => {
    const [type, written, empty] = {
      reasoning: ["reasoning_summary_text", thought, { summary: [] }],
      message: ["output_text", text, { content: [] }],
      function_call: ["function_call_arguments", item.arguments, { arguments: "" }],
    }[item.type] ?? [undefined, undefined, {}];
    const place = { item_id: item.id, output_index, content_index: 0, summary_index: 0 };
    return [
      { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
      ...(written ? halves(written) : []).map((delta) => ({
        type: `response.${type}.delta`,
        ...place,
        delta,
      })),
      { type: "response.output_item.done", output_index, item },
    ];
  };
  return {
    whole,
    events: [
      { type: "response.created", response: { ...head, status: "in_progress", output: [] } },
      ...output.flatMap(eventsOf),
      { type: "response.completed", response: whole },
    ],
  };
}

function messages({ thought, sealed, text, calls = [] }, serial) {
  const content = [
    ...listed(thought || sealed, {
      type: "thinking",
      thinking: thought ?? "",
      signature: sealed ? "c2VhbGVk" : "",
    }),
    ...listed(text, { type: "text", text }),
    ...calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
  ];
  const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
  const usage = { input_tokens: 60, cache_read_input_tokens: 40, output_tokens: 10 };
  const head = { id: `msg_${serial}`, type: "message", role: "assistant", model: "scripted" };
  const eventsOf = (block, index) => {
    const [type, key, written, empty] = {
      thinking: ["thinking_delta", "thinking", block.thinking, { thinking: "", signature: "" }],
      text: ["text_delta", "text", block.text, { text: "" }],
      tool_use: ["input_json_delta", "partial_json", JSON.stringify(block.input), { input: {} }],
    }[block.type];
    const deltas = [
      ...halves(written).map((piece) => ({ type, [key]: piece })),
      ...listed(block.signature, { type: "signature_delta", signature: block.signature }),
    ];
    return [
      { type: "content_block_start", index, content_block: { ...block, ...empty } },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
  };
  return {
    whole: { ...head, content, stop_reason, usage },
    events: [
      { type: "message_start", message: { ...head, content: [], usage: { ...usage, output_tokens: 1 } } },
      ...content.flatMap(eventsOf),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 10 } },
      { type: "message_stop" },
    ],
  };
}

function gemini({ thought, sealed, text, calls = [] }) {
  const partsOf = (split) => {
    const acts = [
      ...(text ? split(text).map((piece) => ({ text: piece })) : []),
      ...calls.map(({ name, args }) => ({ functionCall: { name, args } })),
    ];
    if (sealed) acts[0].thoughtSignature = "c2VhbGVk";
    return [...(thought ? split(thought).map((piece) => ({ text: piece, thought: true })) : []), ...acts];
  };
  const usageMetadata = { promptTokenCount: 100, cachedContentTokenCount: 40, candidatesTokenCount: 10 };
  const replyOf = (parts, isLast) => ({
    candidates: [{ content: { role: "model", parts }, ...(isLast && { finishReason: "STOP" }) }],
    ...(isLast && { usageMetadata }),
  });
  return {
    whole: replyOf(
      partsOf((all) => [all]),
      true,
    ),
    events: partsOf(halves).map((part, index, all) => replyOf([part], index === all.length - 1)),
  };
}

let serial = 0;

/** The answer to a request, streamed if it asks for that. `breaksOff` leaves out the second half of the stream. */
export function replyTo({ url, body }, reply) {
  const { whole, events } = { chat, responses, messages, gemini }[dialectOf(url)](reply, ++serial);
  if (!body.stream && !url.includes(":stream")) return { body: whole };
  const lines = events
    .slice(0, reply.breaksOff ? events.length >> 1 : undefined)
    .map((event) =>
      event.type
        ? `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`
        : `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`,
    );
  return { headers: { "content-type": "text/event-stream" }, body: lines.join("") };
}

const historyOf = ({ messages, input, contents }) => messages ?? input ?? contents;
const isReply = ({ role, type }) => /^(assistant|model)$/.test(role) || /^reasoning$|_call$/.test(type);

/** How many replies the conversation in a request holds. Responses spreads each over several items. */
function repliesIn(body) {
  return historyOf(body).filter((item, index, all) => isReply(item) && !isReply(all[index - 1] ?? {})).length;
}

/** The tools that a request offers, those that a search has loaded included. */
export function toolsIn(body) {
  const flat = (tool, namespace) =>
    (tool.functionDeclarations ?? tool.tools)?.flatMap((inner) => flat(inner, tool.name)) ?? [
      { name: tool.function?.name ?? tool.name ?? tool.type, namespace },
    ];
  return [body, ...historyOf(body)].flatMap(({ tools = [] }) => tools.flatMap((tool) => flat(tool)));
}

/**
 * A server's script, which takes these steps in each conversation. A step is a reply whose calls are `[name, args]`, a function
 * of the request's text that gives one, or a failure. Each tool is called by the name that the request gives it.
 */
export function inAnyDialect(...steps) {
  return (request) => {
    const offered = toolsIn(request.body);
    if (offered.length === 0) return replyTo(request, { text: "Housekeeping." });
    const position = repliesIn(request.body);
    const given = steps[position] ?? { text: "Done." };
    const step = typeof given === "function" ? given(JSON.stringify(request.body)) : given;
    if (step.status) return step;
    const calls = step.calls?.map(([name, args, type], index) => ({
      id: `call_${position}_${index}`,
      ...(offered.find((tool) => tool.name === name) ??
        offered.find((tool) => tool.name.endsWith(`_${name}`)) ?? { name }),
      args,
      type,
    }));
    return replyTo(request, { ...step, calls });
  };
}
