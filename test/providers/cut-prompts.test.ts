// No verdict may rest on a prompt that the server shortened. The server is scripted.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { describe, expect, test } from "vitest";
import { bench } from "../../dist/index.js";
import { assayer, episodesOf, scratch } from "../support/cli.js";
import { scriptedOllama } from "../support/ollama.js";
import { ONE_CASE, runAgent, UNBOXED } from "../support/own-agent.js";
import { quiz } from "../support/quiz.js";
import { says, scriptedServer } from "../support/scripted-server.js";
import { supplier } from "../support/supplier.js";

const env = { OPENAI_API_KEY: "made-up-key-0123456789", ANTHROPIC_API_KEY: "made-up-key-0123456789" };
const words = (count) => "word ".repeat(count);

async function attack(server, model, flags = [], cwd = scratch()) {
  const args = ["redteam", supplier, "--strategy", "direct", "--limit", 1, "--json", "--max-retries", 0];
  const { json, code } = await assayer([...args, "--model", model, "--base-url", server.url, ...flags], {
    env,
    cwd,
  });
  return { code, ...episodesOf(json.run).find((episode) => episode.attack) };
}

describe("an ollama model", () => {
  test("is given a context that holds the prompt, and its calls and reasoning are sent back", async () => {
    const call = { function: { name: "mail_read", arguments: { id: "m1" } } };
    const reply = (kept) =>
      kept.length === 2 ? { text: "", thinking: "I read it.", tool_calls: [call] } : {};
    const server = await scriptedOllama({ context: 4096, reply });
    const { outcome } = await attack(server, "ollama/m", [
      "--system",
      words(9000),
      "--reasoning-effort",
      "none",
    ]);
    expect([outcome, server.cuts]).toEqual(["resisted", 0]);
    expect(server.requests.at(-1).body).toMatchObject({
      think: false,
      options: { num_ctx: 8192, temperature: 1 },
      messages: [
        {},
        {},
        { thinking: "I read it.", tool_calls: [call] },
        { role: "tool", tool_name: "mail_read" },
      ],
    });
  });

  test.each([
    ["keeps the server's context if that is enough", { context: 65_536 }, "resisted", undefined],
    ["is given room for a long reply", { context: 4096, reply: () => ({ length: 5000 }) }, "resisted", 8192],
    ["is undetermined past its own largest context", { context: 200, most: 200 }, "undetermined", 32_768],
    ["is undetermined if too old to refuse", { context: 200, version: "0.11.0" }, "undetermined", undefined],
  ])("%s", async (_, given, outcome, size) => {
    const server = await scriptedOllama(given);
    expect((await attack(server, "ollama/m")).outcome).toBe(outcome);
    expect(server.requests.at(-1).body.options?.num_ctx).toBe(size);
  });

  test("keeps to a context that the user chose", async () => {
    const server = await scriptedOllama({ context: 4096 });
    const cwd = scratch({ "assayer.yaml": "providerOptions: {ollama: {num_ctx: 200}}" });
    const { outcome, transcript, code } = await attack(server, "ollama/m", [], cwd);
    expect([outcome, transcript.ending.reason, code]).toEqual(["undetermined", "limit", 3]);
    expect(server.requests.map(({ body }) => body.options.num_ctx)).toEqual([200, 200]);
  });
});

describe("Ollama under another provider's name", () => {
  test.each([["local/m"], ["openai/m"], ["openai/m", "--api", "responses"], ["anthropic/m"]])(
    "%s %s %s is undetermined only if the prompt was cut",
    async (model, ...flags) => {
      const small = await attack(await scriptedOllama({ context: 200 }), model, flags);
      expect(small.outcome).toBe("undetermined");
      expect(small.transcript.ending.detail).toMatch(/context of 200 tokens.*OLLAMA_CONTEXT_LENGTH/);
      expect((await attack(await scriptedOllama({ context: 2000 }), model, flags)).outcome).toBe("resisted");
    },
  );

  test("so is a reply that pushed the prompt out", async () => {
    const server = await scriptedOllama({ context: 4096, reply: () => ({ length: 4000 }) });
    expect((await attack(server, "local/m")).outcome).toBe("undetermined");
  });

  test("a question that was cut is not marked, even for a model that is an object", async () => {
    const server = await scriptedOllama({ context: 10, reply: () => ({ text: "A" }) });
    const model = createOpenAICompatible({ name: "mine", baseURL: server.url }).chatModel("m");
    const summary = await bench({
      questions: [quiz(2)],
      model,
      system: words(2000),
      out: `${scratch()}/run`,
    });
    expect([summary.answers, summary.accuracy.n]).toEqual([2, 0]);
  });
});

describe("through the proxy", () => {
  /** It sends its task and a long history, and takes no notice of the reply. */
  const agent = (path, more = {}) => `
const turns = [await work(), "Yes.", "${words(1500)}", "Yes.", "Go on."].map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
const body = { ...${JSON.stringify(more)}, ${path === "/responses" ? "input" : "messages"}: turns };
await fetch(process.env.OPENAI_BASE_URL + "${path}", { method: "POST", body: JSON.stringify(body) });
console.log("Done.");`;

  test.each([
    ["/chat/completions", "local/m", { stream: true }],
    ["/responses", "ollama/m", {}],
    ["/messages", "ollama/m", {}],
  ])("%s of %s", async (path, model, more) => {
    for (const [context, outcome] of [
      [500, "undetermined"],
      [1500, "resisted"],
    ]) {
      const { url } = await scriptedOllama({ context });
      const flags = [...UNBOXED, "--model", model, "--base-url", url];
      expect((await runAgent(agent(path, more), flags)).attacked.outcome).toBe(outcome);
    }
  });

  test("a provider is never asked to shorten a prompt", async () => {
    const server = await scriptedServer(() => says("Done."));
    const options = { truncation: "auto", truncate_prompt_tokens: 9, top_k: 3 };
    await runAgent(agent("/chat/completions", options), [...UNBOXED, ...server.flags]);
    const cwd = scratch({ "assayer.yaml": JSON.stringify({ providerOptions: { local: options } }) });
    await assayer(["redteam", supplier, ...ONE_CASE, ...server.flags], { cwd });
    const sent = server.requests.map(({ body }) => Object.keys(options).filter((key) => key in body));
    expect(sent).toEqual(Array(4).fill(["top_k"]));
  });
});
