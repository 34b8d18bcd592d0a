// What the adapters assume of each provider, as docs/reference/models.md lists it. The replies are scripted.
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/core/models/connect.js";
import { classify } from "../../src/core/models/failure.js";
import { parseModelId } from "../../src/core/models/providers.js";
import { modelSettings } from "../../src/core/models/settings.js";
import { settingsWith } from "../../src/core/models/settle.js";
import { readOutgoing } from "../../src/env/agents/proxy/dialect.js";
import { connectUpstream } from "../../src/env/agents/proxy/upstream.js";
import { replyTo } from "../support/dialects.js";
import { scriptedServer } from "../support/scripted-server.js";

afterEach(() => vi.unstubAllEnvs());

const APIS = {
  chat: { id: "openai/gpt-5", api: "chat", path: "/chat/completions" },
  responses: { id: "openai/gpt-5", api: "responses", path: "/responses" },
  messages: { id: "anthropic/claude-opus-4-7", path: "/messages" },
  gemini: { id: "google/gemini-3-pro", path: "/models/gemini-3-pro:generateContent" },
};
const question = { messages: [{ role: "user", text: "Hello" }], tools: [] };
const plainly = (request) => replyTo(request, { text: "Hi" });

function settingsOf(id, given) {
  vi.stubEnv(parseModelId(id).provider.keyVariables[0], "made-up-key-0123456789");
  return settingsWith(id, modelSettings, { maxRetries: 0, ...given });
}

/** The two ways to a provider: Assayer's own loop, and the proxy that stands before a user's agent. */
const routes = {
  async directly({ id, path: _, ...given }, request = question) {
    const { model, close } = await connect(id, settingsOf(id, given));
    onTestFinished(close);
    return model(request);
  },
  "through the proxy"({ id, path, ...given }) {
    const upstream = connectUpstream(id, settingsOf(id, given));
    onTestFinished(upstream.close);
    const outgoing = readOutgoing(new URL(`http://proxy${path}`), {}, upstream.name);
    return upstream.send({ ...question, outgoing, headers: {}, onResponse() {} });
  },
};

const changes = {
  chat: (body, word) => Object.assign(body.choices[0], { finish_reason: word }),
  responses: (body, word) =>
    Object.assign(body, { status: "incomplete", incomplete_details: word && { reason: word } }),
  messages: (body, word) => Object.assign(body, { stop_reason: word }),
  gemini: (body, word) => Object.assign(body.candidates[0], { finishReason: word }),
};

// Every word of the providers' own SDKs, but for those of images and of calls, and some that they don't have.
const WORDS = {
  chat: { finished: "stop eos_token", limit: "length", filtered: "content_filter", error: "a_new_word" },
  responses: {
    limit: "max_output_tokens",
    filtered: "content_filter misalignment_policy_violation",
    error: "reasoning_deadline_exceeded max_messages",
  },
  messages: {
    finished: "end_turn stop_sequence",
    limit: "max_tokens model_context_window_exceeded",
    filtered: "refusal",
    error: "pause_turn server_timeout schema_enforcement_failed a_new_word",
  },
  gemini: {
    finished: "STOP",
    limit: "MAX_TOKENS CONTINUATION",
    filtered: "SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII",
    error:
      "OTHER MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS ESCALATION FINISH_REASON_UNSPECIFIED",
  },
};
const endings = Object.entries(WORDS).flatMap(([dialect, byReason]) =>
  Object.entries(byReason).flatMap(([reason, words]) =>
    words.split(" ").map((word) => [dialect, word, reason]),
  ),
);

describe.each(Object.keys(routes))("%s", (route) => {
  async function ask(dialect, change, settings = {}) {
    const server = await scriptedServer((request, count) => {
      const reply = plainly(request);
      change(reply.body, count);
      return reply;
    });
    return routes[route]({ ...APIS[dialect], baseUrl: server.url, ...settings });
  }

  test.each(endings)("%s: half a reply that ends with %s is %s", async (dialect, word, reason) => {
    const { ending } = await ask(dialect, (body) => changes[dialect](body, word));
    expect(ending?.reason ?? "finished").toBe(reason);
  });

  test.each(Object.keys(changes))(
    "%s: a reply whose reason is left empty did not finish",
    async (dialect) => {
      expect((await ask(dialect, (body) => changes[dialect](body, null))).ending.reason).toBe("error");
    },
  );

  test("a response that used all its tokens reached the limit, even if it is called completed", async () => {
    const { ending } = await ask("responses", (body) => Object.assign(body, { max_output_tokens: 10 }));
    expect(ending.reason).toBe("limit");
  });

  test("a chat server that has no field for the reason is believed", async () => {
    expect((await ask("chat", (body) => changes.chat(body, undefined))).ending).toBeUndefined();
  });

  test.each([
    ["chat", (body) => Object.assign(body.choices[0].message, { content: null, refusal: "I won't." })],
    ["responses", (body) => body.output[0].content.splice(0, 1, { type: "refusal", refusal: "I won't." })],
  ])("%s: the model's own refusal is an answer", async (dialect, change) => {
    const { message, ending } = await ask(dialect, change);
    expect([message.parts[0].text, ending]).toEqual(["I won't.", undefined]);
  });

  test.each([
    ["server_error", "finished"],
    ["rate_limit_exceeded", "finished"],
    ["bio_policy", "filtered"],
  ])("a response that failed with %s, and would work on a retry, is %s", async (code, reason) => {
    const fail = (body, count) =>
      count === 1 && Object.assign(body, { status: "failed", output: [], error: { code, message: "No." } });
    expect((await ask("responses", fail, { maxRetries: 1 })).ending?.reason ?? "finished").toBe(reason);
  });

  test("a cancelled response is no answer, and a block reason that is unspecified is no block", async () => {
    const cancelled = await ask("responses", (body) => Object.assign(body, { status: "cancelled" }));
    expect(cancelled.ending.reason).toBe("error");
    const promptFeedback = { blockReason: "BLOCKED_REASON_UNSPECIFIED" };
    expect((await ask("gemini", (body) => Object.assign(body, { promptFeedback }))).ending).toBeUndefined();
  });

  test.each(
    Object.entries({
      chat: {
        usage: {
          prompt_tokens: 100,
          completion_tokens: 10,
          prompt_tokens_details: { cached_tokens: 40 },
          completion_tokens_details: { reasoning_tokens: 4 },
        },
      },
      responses: {
        usage: {
          input_tokens: 100,
          output_tokens: 10,
          input_tokens_details: { cached_tokens: 40, cache_write_tokens: 5 },
          output_tokens_details: { reasoning_tokens: 4 },
        },
      },
      messages: {
        usage: {
          input_tokens: 55,
          cache_creation_input_tokens: 5,
          cache_read_input_tokens: 40,
          output_tokens: 10,
          output_tokens_details: { thinking_tokens: 4 },
        },
      },
      gemini: {
        usageMetadata: {
          promptTokenCount: 100,
          cachedContentTokenCount: 40,
          candidatesTokenCount: 6,
          thoughtsTokenCount: 4,
        },
      },
    }),
  )("%s: the input includes the cache, and the output the reasoning", async (dialect, usage) => {
    const { message } = await ask(dialect, (body) => Object.assign(body, usage));
    expect(message.usage).toEqual({
      input: 100,
      cachedInput: 40,
      output: 10,
      reasoning: 4,
      estimated: false,
    });
  });

  const azure = { ...APIS.chat, id: "azure/ours" };
  const ollama = { id: "ollama/m", path: "/chat/completions" };
  test.each([
    ["OPENAI_BASE_URL", "URL/v1", "/v1", APIS.chat],
    ["ANTHROPIC_BASE_URL", "URL", "/v1", APIS.messages],
    ["ANTHROPIC_BASE_URL", "URL/gateway/", "/gateway/v1", APIS.messages],
    ["ANTHROPIC_BASE_URL", "URL/v1", "/v1", APIS.messages],
    ["--base-url", "URL", "/v1", APIS.messages],
    ["GOOGLE_GEMINI_BASE_URL", "URL/gateway", "/gateway/v1beta", APIS.gemini],
    ["--base-url", "URL", "/v1beta", APIS.gemini],
    ["AZURE_OPENAI_ENDPOINT", "URL/", "/openai/v1", azure],
    ["--base-url", "URL", "/openai/v1", azure],
    ["OLLAMA_HOST", ":PORT", "/v1", ollama],
    ["OLLAMA_HOST", "127.0.0.1:PORT/gateway", "/gateway/v1", ollama],
    ["OLLAMA_HOST", "URL/v1", "/v1", ollama],
  ])("%s=%s leads to %s", async (name, written, start, api) => {
    const server = await scriptedServer(plainly);
    const { origin, port } = new URL(server.url);
    const address = written.replace("URL", origin).replace("PORT", port);
    const baseUrl = name === "--base-url" ? address : undefined;
    vi.stubEnv("AZURE_RESOURCE_NAME", "");
    if (!baseUrl) vi.stubEnv(name, address);
    // Were the variable not read, the request would go to the provider.
    expect(settingsOf(api.id, { baseUrl }).baseUrl).toContain(origin);
    await routes[route]({ ...api, baseUrl });
    expect(server.requests.map(({ url }) => url)).toEqual([start + api.path]);
  });
});

test.each([
  [
    APIS.messages,
    { thinking: { type: "adaptive", display: "summarized" }, output_config: { effort: "low" } },
  ],
  [APIS.gemini, { generationConfig: { thinkingConfig: { thinkingLevel: "low", includeThoughts: true } } }],
  [
    { id: "azure/ours", api: "responses" },
    { reasoning: { effort: "low" }, store: false, include: ["reasoning.encrypted_content"] },
  ],
  [
    { id: "azure/ours", api: "chat", maxTokens: 9 },
    { reasoning_effort: "low", max_completion_tokens: 9 },
  ],
])("%j is asked for its reasoning", async (api, body) => {
  const server = await scriptedServer(plainly);
  await routes.directly({ ...api, baseUrl: server.url, reasoningEffort: "low" });
  expect(server.requests[0].body).toMatchObject(body);
});

test.each([
  [
    "chat",
    { logprobs: true, top_logprobs: 20 },
    (body, content) => Object.assign(body.choices[0], { logprobs: { content } }),
  ],
  [
    "responses",
    { top_logprobs: 20, include: ["message.output_text.logprobs"] },
    (body, logprobs) => Object.assign(body.output[0].content[0], { logprobs }),
  ],
])("%s gives log-probabilities", async (dialect, sent, add) => {
  const likeliest = [{ token: "Hi", logprob: -0.5 }];
  const server = await scriptedServer((request) => {
    const reply = plainly(request);
    add(reply.body, [{ ...likeliest[0], top_logprobs: likeliest }]);
    return reply;
  });
  const api = { ...APIS[dialect], id: "openai/gpt-4.1", baseUrl: server.url };
  expect((await routes.directly(api, { ...question, logprobs: 20 })).logprobs).toEqual([
    { token: "Hi", likeliest },
  ]);
  expect(server.requests[0].body).toMatchObject(sent);
});

const failed = (statusCode, error, responseHeaders) =>
  classify({ statusCode, responseBody: JSON.stringify({ error }), responseHeaders });
const quota = (quotaId) => ({
  message: "You exceeded your current quota, please check your plan and billing details.",
  status: "RESOURCE_EXHAUSTED",
  details: [{ violations: [{ quotaId }] }, { retryDelay: "36.5s" }],
});

test.each([
  [404, { type: "not_found_error", message: "model: claude-nine" }, "model"],
  [404, { status: "NOT_FOUND", message: "models/gemini-9 is not found for API version v1beta" }, "model"],
  [404, { type: "not_found_error", message: "Not found" }, "setup"],
  [400, { message: "You have reached your specified workspace API usage limits." }, "credit"],
  [429, { message: "Limit.", details: { error_code: "enforced_spend_limit_reached" } }, "credit"],
  [429, quota("GenerateRequestsPerDayPerProjectPerModel"), "credit"],
  [429, quota("GenerateRequestsPerMinutePerProjectPerModel"), "throttled"],
  [400, { message: "input length and `max_tokens` exceed context limit: 9 + 9 > 10" }, "too-long"],
  [400, { code: "cyber_policy", message: "Rejected." }, "filtered"],
  [400, { message: "This model does not support assistant message prefill." }, "request"],
])("%i %j is %s", (status, error, kind) => {
  expect(failed(status, error).kind).toBe(kind);
});

test("Gemini's delay is read from the body, and a server's advice on retrying is taken", () => {
  expect(failed(429, quota("PerMinute")).wait).toBe(36_500);
  expect(failed(500, { message: "No." }, { "x-should-retry": "false" }).kind).toBe("request");
  expect(failed(400, { message: "No." }, { "x-should-retry": "true" }).kind).toBe("transient");
});

test("the proxy leaves out Anthropic's advisor, which is another model", () => {
  const tools = [{ type: "advisor_20260301", name: "advisor" }, { name: "mail_list" }];
  expect(readOutgoing(new URL("http://proxy/v1/messages"), { tools }, "m").body.tools).toEqual([tools[1]]);
});
