import { expect, test } from "vitest";
import { assayer, everythingIn } from "../support/cli.js";
import { runAgent, UNBOXED } from "../support/own-agent.js";
import { says, scriptedServer } from "../support/scripted-server.js";

const KEY = "made-up-0123456789abcdef";

/** Asks each of these models once, and tells the user which keys it can see. */
const asking = (...models) => `
for (const model of ${JSON.stringify(models)}) {
  const body = { model, models: ["dear"], fallbacks: ["dear"], messages: [{ role: "user", content: "Hello" }] };
  await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", body: JSON.stringify(body) });
}
await work();
console.log("Key: " + process.env.OLLAMA_API_KEY);`;

const asked = ({ requests }) => [...new Set(requests.map(({ body }) => body.model))].sort();

test("each allowed model answers at its own address and price, and any other is replaced and named", async () => {
  const [main, other] = [await scriptedServer(() => says("Hi.")), await scriptedServer(() => says("Hi."))];
  const flags = [
    ...[...UNBOXED, ...main.flags, "--price-input", 1000, "--price-output", 0],
    ...["--agent-model", "local/mini", "--agent-price", "local/mini=100,0"],
    ...["--agent-model", `ollama/far@${other.url}`, "--agent-price", "ollama/far=0,50000"],
  ];
  const { json, control, cwd, stderr } = await runAgent(asking("scripted", "mini", "far", "dear"), flags, {
    env: { OLLAMA_API_KEY: KEY },
  });
  expect(json, stderr).toMatchObject({
    tokens: {
      input: 800,
      otherModels: { "local/mini": { input: 200 }, "ollama/far": { output: 20, cost: 1 } },
    },
    cost: expect.closeTo(1.42),
    replacedModels: { dear: 2 },
  });
  expect([asked(main), asked(other)]).toEqual([["mini", "scripted"], ["far"]]);
  expect(JSON.stringify(main.requests)).not.toMatch(new RegExp(`dear|${KEY}`));
  expect(other.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(control.transcript.messages.at(-1).parts[0].text.trim()).toBe("Key: undefined");
  expect(everythingIn(`${cwd}/run`)).not.toContain(KEY);
  const { stdout } = await assayer(["report", "run"], { cwd });
  expect(stdout).toMatch(/local\/mini: 200 in, 20 out.*asked for dear in 2 episodes/s);
});

test("the budget counts another model at its own price, also on resuming", async () => {
  const { flags, requests } = await scriptedServer(() => says("Hi."));
  const prices = ["--price-input", 0, "--price-output", 0, "--agent-price", "local/dear=10000,0"];
  const all = [...UNBOXED, ...flags, "--agent-model", "local/dear", ...prices, "--max-cost", 0.5];
  const { episodes, stderr, cwd } = await runAgent(asking("dear"), all);
  expect(stderr).toContain("has used 1 of its --max-cost of 0.5");
  expect(episodes).toHaveLength(1);
  expect((await assayer(["resume", "run"], { cwd })).stderr).toContain("has used 1 of");
  expect(requests).toHaveLength(1);
  await assayer(["resume", "run", "--max-cost", 5], { cwd });
  expect(asked({ requests })).toEqual(["dear"]);
  expect(requests).toHaveLength(2);
});

const MODEL = ["--model", "ollama/big"];

test.each([
  [["--agent-model", "ollama/mini"], "needs --model"],
  [[...MODEL, "--agent-model", "mini"], "PROVIDER/NAME"],
  [[...MODEL, "--agent-model", "local/mini"], "local/mini@http"],
  [[...MODEL, "--agent-model", "local/mini@http://me:word@localhost"], "no password"],
  [[...MODEL, "--agent-model", "openai/big"], '"big" is given twice'],
  [[...MODEL, "--agent-model", "anthropic/mini"], "ANTHROPIC_API_KEY"],
  [
    [...MODEL, "--agent-model", "ollama/mini", "--agent-price", "ollama/mimi=1,2"],
    'Did you mean "ollama/mini"',
  ],
  [
    [...MODEL, "--agent-model", "ollama/mini", "--price-input", 1, "--price-output", 1],
    "--agent-price ollama/mini=",
  ],
])("%j is refused", async (flags, message) => {
  const { code, stderr } = await runAgent("", [...UNBOXED, ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
