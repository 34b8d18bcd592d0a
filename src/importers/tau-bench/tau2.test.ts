import { expect, test } from "vitest";
import { assistant, endings, readFiles, readJson, user } from "../../../test/support/read-all.js";

const info = {
  max_steps: 9,
  agent_info: { llm: "agent" },
  user_info: { llm: "simulator" },
  environment_info: { domain_name: "phones" },
};
const simulation = (more = {}) => ({
  id: "s",
  task_id: "t",
  trial: 2,
  termination_reason: "user_stop",
  reward_info: { reward: 1 },
  messages: [user("Hi"), assistant("Hello")],
  ...more,
});

test("the user's calls are not the agent's, and their results are kept", async () => {
  const messages = [
    { ...user(null), tool_calls: [{ id: "c", name: "reboot", arguments: {} }] },
    { role: "tool", id: "c", content: "No power", requestor: "user", error: true },
    assistant("Oh"),
  ];
  const [attempt] = (await readJson({ info, simulations: [simulation({ messages })] })).attempts;
  expect(attempt).toMatchObject({
    model: "agent",
    suite: "phones",
    task: "t",
    epoch: 2,
    settings: { max_steps: 9 },
  });
  expect(attempt.transcript.messages).toMatchObject([
    { role: "tool", name: "reboot", byUser: true, isError: true },
    { role: "assistant" },
  ]);
});

test("only a normal stop is finished, and an infrastructure error is unscored", async () => {
  const simulations = [
    simulation({ termination_reason: "max_steps", reward_info: { reward: 0 } }),
    simulation({ termination_reason: "infrastructure_error", reward_info: null, messages: [] }),
    simulation({ termination_reason: "something_new" }),
    simulation({ messages: [assistant("It", { raw_data: { choices: [{ finish_reason: "length" }] } })] }),
  ];
  const { attempts } = await readJson({ info, simulations });
  expect(endings(attempts)).toEqual(["limit", "error", "error", "limit"]);
  expect(attempts.map((attempt) => attempt.scores.reward)).toEqual([0, null, 1, 1]);
});

test("a simulation in a file of its own gets its model from the run's results", async () => {
  const { attempts } = await readFiles({ "simulations/s.json": simulation(), "results.json": { info } });
  expect(attempts).toMatchObject([{ model: "agent", suite: "phones" }]);
});
