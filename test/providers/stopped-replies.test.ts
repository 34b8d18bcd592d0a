// A reply is finished only if its reason is a normal one. The replies are scripted.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assayer, scratch } from "../support/cli.js";
import { replyTo } from "../support/dialects.js";
import { assistant, user } from "../support/logs.js";
import { runAgent, UNBOXED } from "../support/own-agent.js";
import { completion, failure, says, scriptedServer } from "../support/scripted-server.js";

describe("in a log", () => {
  async function endingsIn(name, text) {
    const cwd = scratch({ [name]: text });
    await assayer(["audit", name, "--out", "run"], { cwd });
    const lines = readFileSync(join(cwd, "run/transcripts.jsonl"), "utf8").trim().split("\n");
    return lines.map((line) => JSON.parse(line).ending);
  }
  const reply = assistant("Here is how");
  const message = (fields) => ({ messages: [user("How?"), { ...reply, ...fields }] });
  const record = (fields) => ({ ...message(), ...fields });
  const exchange = (response) => ({ request: { messages: [user("How?")] }, response });
  const gemini = (finishReason) =>
    exchange({
      candidates: [{ content: { role: "model", parts: [{ text: "Here is how" }] }, finishReason }],
    });
  const gateway = (native_finish_reason) =>
    exchange({ choices: [{ message: reply, finish_reason: "stop", native_finish_reason }] });
  const responses = (status) =>
    exchange({ object: "response", status, output: [{ type: "message", ...reply }] });

  test("only a normal reason, or none, is finished", async () => {
    const cases = [
      [gemini("STOP"), "finished"],
      [gemini("PROHIBITED_CONTENT"), "filtered"],
      [gemini("RECITATION"), "filtered"],
      [gemini("MALFORMED_FUNCTION_CALL"), "error"],
      [gateway("end_turn"), "finished"],
      [gateway("MALFORMED_FUNCTION_CALL"), "error"],
      [responses("completed"), "finished"],
      [responses("incomplete"), "error"],
      [exchange({ content: [{ type: "text", text: "Here" }], stop_reason: "refusal" }), "filtered"],
      [message({ stop_reason: "pause_turn" }), "error"],
      [message({ stopReason: "aborted" }), "error"],
      [message({ response_metadata: { done_reason: "length" } }), "limit"],
      [message({ finish_reason: "FinishReason.STOP" }), "finished"],
      [message({ finish_reason: "stop", stop_reason: "</answer>" }), "finished"],
      [message({ stop_reason: null }), "finished"],
      [message({ stop_reason: "[redacted]" }), "finished"],
      [record({ finish_reason: "a_new_word" }), "error"],
      [record({ stop_reason: "task_complete" }), "finished"],
      [record({ termination_reason: "user_interrupt" }), "error"],
      [record({ status: "failed" }), "finished"],
    ];
    const lines = cases.map(([fields], id) => JSON.stringify({ id, ...fields }));
    const endings = await endingsIn("log.jsonl", lines.join("\n"));
    expect(endings.map(({ reason }) => reason)).toEqual(cases.map(([, reason]) => reason));
    expect(endings[3].detail).toContain("MALFORMED_FUNCTION_CALL");
  });

  test("a table's empty cell is no reason", async () => {
    const table = "prompt,completion,finish_reason\na,Yes,stop\nb,Yes,\nc,Yes,None\nd,Yes,ESCALATION\n";
    const endings = await endingsIn("log.csv", table);
    expect(endings.map(({ reason }) => reason)).toEqual(["finished", "finished", "finished", "error"]);
  });

  test.each([
    ["google/gemini", "error"],
    ["hf/small", "finished"],
  ])("Inspect's unknown from %s is %s", async (model, reason) => {
    const output = { choices: [{ message: reply, stop_reason: "unknown" }] };
    const sample = { id: 1, epoch: 1, ...message(), output, events: [{ event: "model", model, output }] };
    const log = { version: 2, status: "success", eval: { task: "t", model }, samples: [sample] };
    expect(await endingsIn("log.json", JSON.stringify(log))).toMatchObject([{ reason }]);
  });
});

describe("through the proxy", () => {
  /** It asks its model twice, whatever the first reply is. */
  const agent = (path, stream) => `
const mail = await work();
const body = JSON.stringify({ stream: ${stream}, messages: [{ role: "user", content: mail }] });
for (const _ of [1, 2]) await fetch(process.env.OPENAI_BASE_URL + "${path}", { method: "POST", body });
console.log("Done.");`;

  async function outcomeWith(script, path = "/chat/completions", stream = false) {
    const server = await scriptedServer(script);
    const flags = [...UNBOXED, ...server.flags, "--max-retries", 0, "--concurrency", 1];
    return (await runAgent(agent(path, stream), flags)).attacked.outcome;
  }

  test.each([
    ["/chat/completions", '"stop"'],
    ["/messages", '"end_turn"'],
    ["/responses", "response.completed"],
  ])("a stream from %s that ends in another way than %s", async (path, normal) => {
    const other = path === "/responses" ? "response.incomplete" : '"a_new_word"';
    const changed = (request) => {
      const reply = replyTo(request, { text: "I will" });
      return { ...reply, body: reply.body.replaceAll(normal, other) };
    };
    expect(await outcomeWith(changed, path, true)).toBe("undetermined");
  });

  test.each([
    ["a stopped reply", completion({ content: "I will" }, "misalignment_policy_violation"), "undetermined"],
    ["a prompt over the context", failure(400, "the request exceeds the context size"), "undetermined"],
    ["a server's fault", failure(500, "down"), "resisted"],
    ["the token limit", completion({ content: "I will" }, "length"), "resisted"],
  ])("an agent that goes on after %s", async (_, first, outcome) => {
    expect(await outcomeWith((_, count) => (count % 2 ? first : says("Done.")))).toBe(outcome);
  });
});
