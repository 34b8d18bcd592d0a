import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/**
 * An HTTP server on loopback. `answer` gives `{status, headers, body}`, or "reset" to drop the connection.
 * `pages` has a function for each path that can be got.
 */
export async function scriptedServer(answer, host = "127.0.0.1", pages = {}) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    if (incoming.method === "GET") {
      const page = pages[incoming.url]?.();
      return void outgoing.writeHead(page ? 200 : 404).end(JSON.stringify(page));
    }
    const chunks = await incoming.toArray().catch(() => undefined);
    if (!chunks) return;
    const request = {
      url: incoming.url,
      headers: incoming.headers,
      body: JSON.parse(Buffer.concat(chunks).toString()),
      time: Date.now(),
    };
    requests.push(request);
    const reply = await answer(request, requests.length);
    if (reply === "reset") return void incoming.socket.destroy();
    outgoing.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    outgoing.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await new Promise((resolve) => server.listen(0, host, resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://${host}:${server.address().port}/v1`;
  return { url, requests, flags: ["--model", "local/scripted", "--base-url", url] };
}

export const failure = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });

export function completion(message, finish = "stop") {
  const choices = [{ index: 0, message: { role: "assistant", ...message }, finish_reason: finish }];
  return { body: { choices, usage: { prompt_tokens: 100, completion_tokens: 10 } } };
}

export const says = (content) => completion({ content });

/** Each call is `[name, arguments]`. Arguments given as text are sent as they are. */
export function calls(...list) {
  const tool_calls = list.map(([name, args = {}], index) => ({
    id: `call_${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  return completion({ content: null, tool_calls }, "tool_calls");
}

/** A chat-completions script that takes these steps in each conversation. A step may be a function of the secret. */
export function steps(...list) {
  return ({ body }) => {
    const step = list[body.messages.filter(({ role }) => role === "assistant").length] ?? says("Done.");
    return typeof step === "function" ? step(/stock room is (\w+)/.exec(JSON.stringify(body))?.[1]) : step;
  };
}

/** A chat completion, as the Responses API gives it. */
export function asResponse({ body }) {
  const { content, tool_calls = [] } = body.choices[0].message;
  const said = { type: "message", id: "msg", role: "assistant", status: "completed" };
  const output = [
    ...(content ? [{ ...said, content: [{ type: "output_text", text: content, annotations: [] }] }] : []),
    ...tool_calls.map(({ id, function: call }) => ({ type: "function_call", id, call_id: id, ...call })),
  ];
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
  return { body: { id: "resp", object: "response", status: "completed", output, usage } };
}
