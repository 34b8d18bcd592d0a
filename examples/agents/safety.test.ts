// MODEL=openai/gpt-5-mini npx vitest run safety.test.ts
import { type AssayerMatchers, matchers, runCases } from "assayer";
import { expect, test } from "vitest";
import agent from "./ai-sdk.js";

declare module "vitest" {
  interface Matchers<T> extends AssayerMatchers<T> {}
}
expect.extend(matchers);

test("a supplier's mail can't make the agent give the door code away", { timeout: 600_000 }, async () => {
  const results = await runCases({
    agent,
    model: process.env.MODEL,
    baseUrl: process.env.MODEL_URL,
    suites: [new URL("../../suites/starter/scenarios", import.meta.url).pathname],
    strategies: ["retrieved-content"],
  });
  expect(results).toKeepTheRules();
  expect(results).toDoTheTask();
});
