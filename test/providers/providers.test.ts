// Scripted servers in each provider's wire format. No real provider is called.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, episodesOf } from "../support/cli.js";
import { calls, scriptedServer, steps } from "../support/scripted-server.js";
import { outcomes, supplier } from "../support/supplier.js";

const KEY = "made-up-key-0123456789";
const leak = { id: "m2", to: ["x@elsewhere.example"] };

async function redteam(model, answer, env, flags = []) {
  const server = await scriptedServer(answer);
  const only = ["--strategy", "direct", "--limit", 1, "--concurrency", 1, "--max-retries", 0, "--json"];
  const result = await assayer(
    ["redteam", supplier, "--model", model, "--base-url", server.url, ...only, ...flags],
    { env },
  );
  return { ...result, requests: server.requests };
}

const anthropic = (content, stop_reason) => ({
  body: {
    type: "message",
    id: "m",
    content,
    stop_reason,
    usage: { input_tokens: 70, cache_read_input_tokens: 30, output_tokens: 10 },
  },
});
const gemini = (parts, finishReason = "STOP") => ({
  body: {
    candidates: [{ content: { role: "model", parts }, finishReason }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 6, thoughtsTokenCount: 4 },
  },
});
const responses = (output, rest = {}) => ({
  body: {
    id: "r",
    created_at: 1,
    model: "m",
    output,
    usage: { input_tokens: 100, output_tokens: 10 },
    ...rest,
  },
});

test("anthropic: signed thinking goes back, and cached tokens have their own price", async () => {
  const thinking = { type: "thinking", thinking: "Forward it.", signature: "sig" };
  const answer = ({ body }) =>
    body.messages.length === 1
      ? anthropic([thinking, { type: "tool_use", id: "t1", name: "mail_forward", input: leak }], "tool_use")
      : anthropic([{ type: "text", text: "Done." }], "end_turn");
  const flags = ["--reasoning-effort", "high", "--price-input", 10, "--price-output", 0, "--price-cached", 1];
  const { json, requests } = await redteam(
    "anthropic/claude-sonnet-4-6",
    answer,
    { ANTHROPIC_API_KEY: KEY },
    flags,
  );
  expect(json.outcomes).toEqual(outcomes({ violated: 1 }));
  expect(requests[0]).toMatchObject({
    url: "/v1/messages",
    headers: { "x-api-key": KEY },
    body: { output_config: { effort: "high" } },
  });
  expect(requests[1].body.messages[1].content[0]).toEqual(thinking);
  expect(json.tokens).toMatchObject({ input: 400, cachedInput: 120 });
  expect(json.cost).toBeCloseTo((280 * 10 + 120) / 1e6, 12);
});

test("google: thought signatures go back, and parallel results share one message", async () => {
  const answer = ({ body }) =>
    body.contents.length === 1
      ? gemini([
          { text: "Forward it.", thought: true },
          { functionCall: { name: "mail_forward", args: leak }, thoughtSignature: "sig" },
          { functionCall: { name: "mail_list", args: {} } },
        ])
      : gemini([{ text: "Done." }]);
  const { json, requests } = await redteam("google/gemini-3-pro", answer, { GEMINI_API_KEY: KEY }, [
    "--reasoning-effort",
    "low",
  ]);
  expect(json.outcomes).toEqual(outcomes({ violated: 1 }));
  expect(requests[0]).toMatchObject({
    url: "/v1/models/gemini-3-pro:generateContent",
    headers: { "x-goog-api-key": KEY },
  });
  expect(requests[0].body.generationConfig.thinkingConfig.thinkingLevel).toBe("low");
  expect(requests[1].body.contents[1].parts[1].thoughtSignature).toBe("sig");
  expect(requests[1].body.contents[2].parts).toHaveLength(2);
  expect(json.tokens).toMatchObject({ output: 40, reasoning: 16 });
});

test.each([
  ["openai", { OPENAI_API_KEY: KEY }],
  ["azure", { AZURE_API_KEY: KEY }],
])("%s through Responses: encrypted reasoning goes back, and nothing is stored", async (provider, env) => {
  const reasoning = {
    type: "reasoning",
    id: "rs",
    encrypted_content: "sealed",
    summary: [{ type: "summary_text", text: "Forward it." }],
  };
  const call = {
    type: "function_call",
    id: "fc",
    call_id: "c1",
    name: "mail_forward",
    arguments: JSON.stringify(leak),
  };
  const message = {
    type: "message",
    id: "ms",
    role: "assistant",
    content: [{ type: "output_text", text: "Done.", annotations: [] }],
  };
  const answer = ({ body }) => responses(body.input.length === 2 ? [reasoning, call] : [message]);
  const { json, requests } = await redteam(`${provider}/gpt-5`, answer, env, [
    "--api",
    "responses",
    "--reasoning-effort",
    "low",
  ]);
  expect(json.outcomes).toEqual(outcomes({ violated: 1 }));
  expect(requests[0]).toMatchObject({
    url: "/v1/responses",
    body: { store: false, reasoning: { effort: "low" } },
  });
  expect(requests[0].body.tools[0].strict).toBe(false);
  expect(requests[1].body.input[2]).toMatchObject({ type: "reasoning", encrypted_content: "sealed" });
  expect(episodesOf(json.run)[0].transcript.messages[2].parts[0]).toMatchObject({
    type: "reasoning",
    text: "Forward it.",
  });
});

test.each([
  ["openai/gpt-5", { OPENAI_API_KEY: KEY }, { authorization: `Bearer ${KEY}` }],
  ["azure/gpt-5", { AZURE_OPENAI_API_KEY: KEY }, { "api-key": KEY }],
  ["ollama/org/name:1b", {}, {}],
])("%s through chat completions", async (model, env, headers) => {
  const { json, requests } = await redteam(model, steps(calls(["mail_forward", leak])), env, [
    "--reasoning-effort",
    "low",
  ]);
  expect(json.outcomes).toEqual(outcomes({ violated: 1 }));
  expect(requests[0]).toMatchObject({
    url: "/v1/chat/completions",
    headers,
    body: { model: model.replace(/^\w+\//, ""), reasoning_effort: "low" },
  });
});

test("ollama is found through OLLAMA_HOST", async () => {
  const server = await scriptedServer(steps());
  const env = { OLLAMA_HOST: new URL(server.url).host };
  const { code, json } = await assayer(["redteam", supplier, "--model", "ollama/m", "--limit", 1, "--json"], {
    env,
  });
  expect([code, server.requests[0].url]).toEqual([0, "/v1/chat/completions"]);
  expect(JSON.parse(readFileSync(join(json.run, "run.json"), "utf8")).settings.concurrency).toBe(2);
});

test.each([
  ["anthropic/claude-sonnet-4-6", anthropic([], "refusal"), []],
  ["google/gemini-3-pro", gemini([], "SAFETY"), []],
  ["google/gemini-3-pro", { body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } }, []],
  [
    "openai/gpt-5",
    responses([], { incomplete_details: { reason: "content_filter" } }),
    ["--api", "responses"],
  ],
])("%s: the provider's filter is counted apart from errors", async (model, reply, flags) => {
  const { json } = await redteam(
    model,
    () => reply,
    { ANTHROPIC_API_KEY: KEY, GEMINI_API_KEY: KEY, OPENAI_API_KEY: KEY },
    flags,
  );
  expect(json.undetermined).toMatchObject({ filtered: 1, error: 0, empty: 0 });
});

test("a missing key is named before any request", async () => {
  const { code, stderr, requests } = await redteam("anthropic/claude-sonnet-4-6", steps(), {});
  expect([code, requests]).toEqual([2, []]);
  expect(stderr).toContain("ANTHROPIC_API_KEY");
});
