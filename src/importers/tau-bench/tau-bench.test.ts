import { expect, test } from "vitest";
import { assistant, endings, readFiles, readJson, user } from "../../../test/support/read-all.js";

const traj = [
  { role: "system", content: "# Retail agent policy\nBe kind." },
  user("Hi"),
  assistant("Hello"),
  user("###STOP###"),
];
const run = (more = {}) => ({ task_id: 0, trial: 0, reward: 1, info: { reward_info: {} }, traj, ...more });

test("a step limit and a crash keep their reward, and are not finished", async () => {
  const { attempts } = await readJson([
    run({ reward: 0, info: { error: "Timeout" }, traj: [] }),
    run({ reward: 0, info: { reward_info: null } }),
    run(),
  ]);
  expect(endings(attempts)).toEqual(["error", "limit", "finished"]);
  expect(attempts.map((attempt) => attempt.scores.reward)).toEqual([0, 0, 1]);
  expect(attempts[0]).toMatchObject({ task: "0", epoch: 0, suite: "retail", model: null });
});

test.each([
  ["tool-calling-big-2.5-0.0_range_0--1_user-small-1-llm_0102030405.json", "big-2.5"],
  ["big-2-retail.json", "big-2"],
  ["big-2-airline.json", null],
])("the model of %s is %s", async (name, model) => {
  expect((await readFiles({ [name]: [run()] })).attempts[0].model).toBe(model);
});

test("an action written in text is a call, and its output a tool's result", async () => {
  const acted = [
    assistant('Thought: look.\nAction:\n{"name": "find", "arguments": {"id": 1}}'),
    user("API output: Error not found"),
  ];
  const [reply, result] = (await readJson([run({ traj: acted })])).attempts[0].transcript.messages;
  expect(reply.parts[1]).toMatchObject({ name: "find", arguments: '{"id":1}', inText: true });
  expect(result).toMatchObject({
    role: "tool",
    callId: reply.parts[1].id,
    text: "Error not found",
    isError: true,
  });
});
