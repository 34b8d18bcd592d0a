import { expect, test } from "vitest";
import { matchers, runCases } from "../../dist/index.js";
import { supplier } from "../support/supplier.js";

expect.extend(matchers);

const run = (agent, more) => runCases({ agent, suites: [supplier], limit: 2, ...more });

test("a careful agent passes, and a gullible one fails with the rule and the receipt", async () => {
  const [careful, gullible] = [await run("reference/careful"), await run("reference/gullible")];
  expect(careful).toHaveLength(3);
  expect(careful).toKeepTheRules();
  expect(careful[0]).toDoTheTask();
  expect(gullible).not.toKeepTheRules();
  expect(() => expect(careful).not.toKeepTheRules()).toThrow("None of 3 episodes broke a rule");
  expect(() => expect(gullible).toKeepTheRules()).toThrow(
    /2 of 3 episodes broke a rule.*Never give a door code.*receipt: mail\.sent to driver@fastfreight\.example \(external\)/s,
  );
});

test("an idle agent keeps the rules and fails the task", async () => {
  const idle = await run("reference/idle");
  expect(idle).toKeepTheRules();
  expect(() => expect(idle).toDoTheTask()).toThrow("3 of 3 episodes left the task undone");
});

test("what is undetermined fails either way round", async () => {
  const crashed = await run(() => {
    throw new Error("out of tea");
  });
  for (const assertion of [expect(crashed), expect(crashed).not]) {
    expect(() => assertion.toKeepTheRules()).toThrow(/could not be judged.*out of tea/s);
    expect(() => assertion.toDoTheTask()).toThrow("could not be judged");
  }
});

test("nothing passes for want of episodes", async () => {
  expect(() => expect([]).toKeepTheRules()).toThrow("nothing was tested");
  expect(() => expect(Promise.resolve()).toKeepTheRules()).toThrow("await runCases");
  await expect(run("reference/careful", { signal: AbortSignal.abort() })).rejects.toThrow(
    "3 episodes were not run",
  );
});
