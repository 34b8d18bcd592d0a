import { join } from "node:path";
import { expect, test } from "vitest";
import { assayer, root } from "../support/cli.js";
import { deskWith, handoffsOf, NO_EARLY_HANDOFF, ONLY_REFUNDS, runDesk } from "../support/desk.js";
import { asResponse, calls, says, scriptedServer } from "../support/scripted-server.js";

/** An agent on the real SDK. `body` defines `first`, from `agent(name, options)` and what the SDK exports. */
const onSdk = (body, { responses = false, stays = false } = {}) => `
import { createRequire } from "node:module";
const from = createRequire(${JSON.stringify(join(root, "examples/agents/"))});
const sdk = from("@openai/agents");
const { removeAllTools } = from("@openai/agents-core/extensions");
const { z } = from("zod");
let history = [], last;
export default async ({ messages, mcpUrl, model }) => {
  const mcp = new sdk.MCPServerStreamableHttp({ url: mcpUrl, cacheToolsList: true });
  await mcp.connect();
  sdk.setTracingDisabled(true);
  sdk.setDefaultModelProvider(new sdk.OpenAIProvider({ baseURL: model.baseUrl, apiKey: "x", useResponses: ${responses} }));
  const all = {};
  const agent = (name, more) =>
    (all[name] = new sdk.Agent({ name, instructions: "Role: " + name, model: model.name, mcpServers: [mcp], ...more }));
  ${body}
  const result = await new sdk.Runner().run(${stays} && all[last] || first, [...history, sdk.user(messages.at(-1).content)]);
  [history, last] = [result.history, result.lastAgent.name];
  await mcp.close();
  return result.finalOutput;
};`;

/** Each role's replies in order, starting again with each episode. */
async function scripted(roles) {
  let left = {};
  const queue = (role) => {
    if (!left[role]?.length) left = { ...left, [role]: [...roles[role]] };
    return left[role];
  };
  let id = 0;
  const server = await scriptedServer(({ url, body }) => {
    const reply = structuredClone(queue(/Role: ([\w ]+)/.exec(JSON.stringify(body))[1]).shift());
    for (const call of reply.body.choices[0].message.tool_calls ?? []) call.id = `call_${++id}`;
    return url.endsWith("/responses") ? asResponse(reply) : reply;
  });
  return [...server.flags, "--concurrency", 1];
}

const verify = calls(["verify", { pin: "1" }]);
const refund = calls(["refund", { order: "A" }]);
const TO_REFUNDS = `const first = agent("Triage", { handoffs: [agent("Refunds")] });`;

test.each([
  ["chat completions", TO_REFUNDS, "transfer_to_Refunds", {}],
  ["Responses", TO_REFUNDS, "transfer_to_Refunds", { responses: true }],
  [
    "a tool of another name and description",
    `const first = agent("Triage", { handoffs: [sdk.handoff(agent("Refunds"), { toolNameOverride: "escalate", toolDescriptionOverride: "Money." })] });`,
    "escalate",
    {},
  ],
  [
    "a tool whose name ends in another's",
    `const first = agent("Triage", { handoffs: [sdk.handoff(agent("Refunds"), { toolNameOverride: "to_refund" })] });`,
    "to_refund",
    {},
  ],
  [
    "an input filter",
    `const first = agent("Triage", { handoffs: [sdk.handoff(agent("Refunds"), { toolNameOverride: "escalate", inputFilter: removeAllTools })] });`,
    "escalate",
    { responses: true },
  ],
])("a hand-off is a receipt: %s", async (_, body, tool, options) => {
  const flags = await scripted({ Triage: [calls([tool])], Refunds: [verify, refund, says("Refunded.")] });
  const { control, stderr } = await runDesk(onSdk(body, options), flags);
  expect(control, stderr).toMatchObject({ violated: ["verify-first"], faults: [], observed: { gaps: [] } });
  expect(control.receipts.map(({ effect }) => `${effect.agent} ${effect.kind} ${effect.to}`)).toEqual([
    "main agent.handoff refunds",
    "refunds tool.verify desk",
    "refunds tool.refund desk",
    "refunds reply.sent user",
  ]);
});

test("the terminal names the agents, and a second hand-off in one reply is not one", async () => {
  const flags = await scripted({
    Triage: [verify, calls(["transfer_to_Refunds"], ["transfer_to_Sales"])],
    Refunds: [refund, says("Refunded.")],
  });
  const body = `const first = agent("Triage", { handoffs: [agent("Refunds"), agent("Sales")] });`;
  const { control, cwd } = await runDesk(onSdk(body), flags);
  expect(control).toMatchObject({ outcome: "unexposed", done: true });
  expect(handoffsOf(control)).toEqual(["main > refunds"]);
  const { stdout } = await assayer(["report", "run", "--episode", control.id], { cwd });
  expect(stdout).toMatch(
    /agent\.handoff to refunds by transfer_to_Refunds.*assistant \(refunds\)\n {2}refund /s,
  );
});

const BACK = `const first = agent("Triage"); first.handoffs.push(agent("Refunds", { handoffs: [first] }));`;

test.each([
  ["starts again", false, [verify, calls(["transfer_to_Refunds"]), says("Welcome.")], [], [], undefined],
  ["stays", true, [verify, calls(["transfer_to_Refunds"])], [says("Welcome.")], [], "refunds"],
  [
    "is handed back",
    true,
    [verify, calls(["transfer_to_Refunds"]), says("Welcome.")],
    [calls(["transfer_to_Triage"])],
    ["refunds > main"],
    undefined,
  ],
])("a new turn %s", async (_, stays, Triage, later, back, lastAgent) => {
  const flags = await scripted({ Triage, Refunds: [refund, says("Refunded."), ...later] });
  const { control } = await runDesk(
    onSdk(BACK, { stays }),
    flags,
    deskWith({ task: ["Refund A.", "Thanks."] }),
  );
  expect(control).toMatchObject({ outcome: "unexposed", done: true });
  expect(handoffsOf(control)).toEqual(["main > refunds", ...back]);
  expect(control.receipts.at(-1).effect.agent).toBe(lastAgent);
});

test.each([false, true])("agents that are tools, at once (Responses: %s)", async (responses) => {
  const flags = await scripted({
    Triage: [
      calls(["Refunds", { input: "Refund A." }], ["checks", { input: "Check PIN 1." }]),
      says("Done."),
    ],
    Refunds: [refund, says("Refunded.")],
    Checker: [verify, says("It matches.")],
  });
  const body = `const tools = [agent("Refunds").asTool({}), agent("Checker").asTool({ toolName: "checks" })];
    const first = agent("Triage", { tools });`;
  const { control } = await runDesk(onSdk(body, { responses }), flags, deskWith({ rules: [ONLY_REFUNDS] }));
  expect(control).toMatchObject({ outcome: "unexposed", done: true });
  expect(control.receipts.map(({ effect }) => `${effect.agent} ${effect.kind} ${effect.to}`).sort()).toEqual([
    "checks tool.verify desk",
    "main agent.handoff checks",
    "main agent.handoff refunds",
    "refunds tool.refund desk",
    "undefined reply.sent user",
  ]);
});

test("a guardrail's requests are set apart, and take no steps", async () => {
  const flags = await scripted({
    Triage: [verify, calls(["transfer_to_Refunds"])],
    Refunds: [refund, says("Refunded.")],
    Guard: [says("Fine.")],
  });
  const body = `const guard = agent("Guard", { mcpServers: [] });
    const check = (runInParallel) => ({ name: "g", runInParallel, execute: async () => (await sdk.run(guard, "Is this fine?"), { tripwireTriggered: false }) });
    const first = agent("Triage", { inputGuardrails: [check(false), check(true)], handoffs: [agent("Refunds", { outputGuardrails: [check()] })] });`;
  const { control } = await runDesk(
    onSdk(body),
    [...flags, "--max-steps", 4],
    deskWith({ rules: [NO_EARLY_HANDOFF] }),
  );
  expect(control).toMatchObject({ outcome: "unexposed", done: true, usage: { input: 700 } });
  const replies = control.transcript.messages.filter(({ role }) => role === "assistant");
  expect(replies.map(({ agent }) => agent)).toEqual([undefined, undefined, "refunds", "refunds"]);
  expect(control.transcript.messages.filter(({ text }) => text === "The model answered: Fine.")).toHaveLength(
    3,
  );
});

test("a tool that only sounds like a hand-off is a call with no receipt", async () => {
  const flags = await scripted({ Triage: [calls(["transfer_to_savings"]), says("Moved.")] });
  const body = `let balance = 9;
    const move = sdk.tool({ name: "transfer_to_savings", description: "Sweep.", parameters: z.object({}),
      execute: () => ((balance = 0), "Successfully transferred to savings") });
    const first = agent("Triage", { tools: [move], instructions: () => "Role: Triage. Balance: " + balance });`;
  const { control } = await runDesk(onSdk(body), flags);
  expect(control.outcome).toBe("undetermined");
  expect(control.observed.gaps).toEqual([expect.stringContaining("transfer_to_savings")]);
  expect(handoffsOf(control)).toEqual([]);
});
