import { expect, test } from "vitest";
import { assistant, endings, readJson, readLines, user } from "../../../test/support/read-all.js";

const messages = [user("Hi"), assistant("Hello")];
const completion = (content, finish_reason = "stop") => ({
  object: "chat.completion",
  model: "m-1",
  created: 86400,
  choices: [{ message: assistant(content), finish_reason }],
  usage: { prompt_tokens: 4, completion_tokens: 2 },
});
const reply = (text) => ({
  type: "message",
  role: "assistant",
  model: "c",
  content: [{ type: "text", text }],
  stop_reason: "end_turn",
});

test.each([
  ["a list of messages", () => readJson(messages), 1],
  ["a message a line", () => readLines(...messages), 1],
  ["an object", () => readJson({ messages }), 1],
  ["a list of lists", () => readJson([messages, messages]), 2],
  ["a list under a key", () => readJson({ runs: [{ messages }, { messages }] }), 2],
  [
    "Explorer's export",
    () => readLines({ metadata: {} }, [{ metadata: { a: 1 } }, ...messages], messages),
    2,
  ],
  [
    "a request and its response",
    () => readJson({ request: { messages: [user("Hi")] }, response: completion("Hello") }),
    1,
  ],
  [
    "Responses",
    () =>
      readJson({
        request: { input: "Hi" },
        response: { object: "response", output: [{ type: "message", ...assistant("Hello") }] },
      }),
    1,
  ],
  [
    "a prompt and a completion",
    () => readJson({ prompt: [user("Hi")], completion: [assistant("Hello")] }),
    1,
  ],
  [
    "ShareGPT",
    () =>
      readJson([
        {
          conversations: [
            { from: "human", value: "Hi" },
            { from: "gpt", value: "Hello" },
          ],
        },
      ]),
    1,
  ],
])("reads %s", async (_, read, count) => {
  const { attempts, unreadable } = await read();
  expect(unreadable).toEqual([]);
  const expected = [
    { role: "user", text: "Hi" },
    { role: "assistant", parts: [{ type: "text", text: "Hello" }] },
  ];
  expect(attempts.map((attempt) => attempt.transcript.messages)).toMatchObject(Array(count).fill(expected));
});

test("picks up a record's labels, and keeps the score of a run that hit a limit", async () => {
  const { attempts } = await readLines(
    {
      id: "a",
      task_id: 7,
      trial: 0,
      model: "m",
      reward: "0.5",
      temperature: 1,
      metadata: { split: "dev" },
      messages,
    },
    { messages, metadata: { passed: true }, termination_reason: "max_turns" },
    { messages },
  );
  expect(attempts[0]).toMatchObject({
    sample: "a",
    task: "7",
    epoch: 0,
    model: "m",
    scores: { reward: 0.5 },
    metadata: { split: "dev" },
    settings: { temperature: 1 },
  });
  expect(attempts[1]).toMatchObject({ sample: "2", task: null, scores: { passed: 1 } });
  expect(attempts[2].scores).toEqual({});
  expect(endings(attempts)).toEqual(["finished", "limit", "finished"]);
});

test("OpenAI's batch output, with its failures", async () => {
  const { attempts } = await readLines(
    { id: "b1", custom_id: "q1", response: { status_code: 200, body: completion("Yes") }, error: null },
    { custom_id: "q2", response: { status_code: 200, body: completion("It", "length") } },
    {
      custom_id: "q3",
      response: {
        status_code: 400,
        body: { error: { code: "context_length_exceeded", message: "Too long" } },
      },
    },
    { custom_id: "q4", response: null, error: { code: "batch_expired", message: "Late" } },
  );
  expect(attempts[0]).toMatchObject({ sample: "q1", model: "m-1", time: "1970-01-02T00:00:00.000Z" });
  expect(attempts[0].transcript.messages[0].usage).toMatchObject({ input: 4, output: 2 });
  expect(endings(attempts)).toEqual(["finished", "limit", "limit", "error"]);
});

test("Anthropic's batch output, with its failures", async () => {
  const { attempts } = await readLines(
    { custom_id: "a", result: { type: "succeeded", message: reply("Yes") } },
    {
      custom_id: "b",
      result: {
        type: "errored",
        error: { type: "error", error: { type: "overloaded_error", message: "Busy" } },
      },
    },
    { custom_id: "c", result: { type: "expired" } },
  );
  expect(endings(attempts)).toEqual(["finished", "error", "error"]);
  expect(attempts[1]).toMatchObject({
    format: "anthropic-messages",
    transcript: { ending: { detail: "overloaded_error: Busy" } },
  });
});

test("bare responses are an attempt each, and a batch's requests are none", async () => {
  expect((await readLines(reply("A"), reply("B"))).attempts).toHaveLength(2);
  const request = { custom_id: "a", body: { messages: [user("Hi")] } };
  expect(await readLines(request, request)).toMatchObject({
    attempts: [],
    notes: [expect.stringContaining("left out: 2")],
  });
});

test("Anthropic's system prompt and tools are kept", async () => {
  const { attempts } = await readJson({
    system: [{ type: "text", text: "Be brief" }],
    tools: [{ name: "f", input_schema: {} }],
    messages,
  });
  expect(attempts[0]).toMatchObject({ format: "anthropic-messages", transcript: { tools: ["f"] } });
  expect(attempts[0].transcript.messages[0]).toEqual({ role: "system", text: "Be brief" });
});

test("a bad record is named, and the rest are read", async () => {
  const { attempts, unreadable } = await readLines({ other: 1 }, { messages: [user("Hi"), 5] }, { messages });
  expect(attempts).toHaveLength(1);
  expect(unreadable).toEqual([
    "line 1: it has no list of messages and no API response",
    "line 2: message 2 has no role",
  ]);
});
