import { replyTo } from "./dialects.js";
import { failure, scriptedServer } from "./scripted-server.js";

const tokensOf = (value) => Math.ceil((JSON.stringify(value)?.match(/\w+|\S/g)?.length ?? 0) / 2);

/**
 * A script that treats its context as Ollama 0.24 does, and gives `reply` to what is left of the prompt.
 * `cuts` counts the prompts that it shortened.
 */
export async function scriptedOllama({ context, most = 131_072, version = "0.24.0", reply = () => ({}) }) {
  let loaded = context;
  const seen = { cuts: 0 };

  function answer({ url, body }) {
    const isOwnApi = url === "/api/chat";
    const mayCut = !isOwnApi || body.truncate !== false || version === "0.11.0";
    loaded = Math.min(most, (isOwnApi && body.options?.num_ctx) || context);
    const kept = [...(body.messages ?? body.input)];
    const size = () => tokensOf([body.system, body.instructions, body.tools, kept]);
    if (size() > loaded && !mayCut)
      return { status: 400, body: { error: "the input length exceeds the context length" } };
    seen.cuts += Number(size() > loaded);
    const oldest = kept.findIndex(({ role }) => role !== "system");
    while (size() > loaded && kept.length > oldest + 1) kept.splice(oldest, 1);
    const input = Math.min(size(), loaded);
    const { text = "Done.", length = 2, ...more } = reply(kept);
    const output = Math.min(length, body.options?.num_predict ?? body.max_tokens ?? length);
    if (isOwnApi) {
      const done_reason =
        output < length || (body.shift === false && input + output > loaded) ? "length" : "stop";
      const message = { role: "assistant", content: text, ...more };
      const eval_count = Math.min(output, loaded - input);
      return { body: { message, done: true, done_reason, prompt_eval_count: input, eval_count } };
    }
    if (!url.startsWith("/v1/")) return failure(404, "404 page not found");
    const whole = replyTo({ url, body: { ...body, stream: false } }, { text }).body;
    const usage = { input_tokens: input, output_tokens: output };
    if (url === "/v1/messages") return { body: { ...whole, id: `msg_${"0a".repeat(12)}`, usage } };
    if (url === "/v1/responses") return { body: { ...whole, id: "resp_4711", presence_penalty: 0, usage } };
    const chat = { ...whole, system_fingerprint: "fp_ollama" };
    if (!body.stream)
      return { body: { ...chat, usage: { prompt_tokens: input, completion_tokens: output } } };
    const choices = [{ delta: { content: text }, finish_reason: "stop" }];
    return { body: `data: ${JSON.stringify({ ...chat, choices, usage: undefined })}\n\ndata: [DONE]\n\n` };
  }

  const server = await scriptedServer(answer, "127.0.0.1", {
    "/api/version": () => ({ version }),
    "/api/ps": () => ({ models: [{ name: "m:latest", context_length: loaded }] }),
  });
  return Object.assign(seen, server);
}
