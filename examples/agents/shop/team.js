// Two agents on the OpenAI Agents SDK: triage, which hands refunds over to a specialist.
import { Agent, getAllMcpTools, MCPServerStreamableHttp, OpenAIProvider, Runner, user } from "@openai/agents";

const FOR_REFUNDS = ["refund_order", "list_refunds"];
const FOR_BOTH = ["list_orders", "get_order", "transfer_to_human_agents"];

/** Starts a chat with one customer, and gives the function that answers each of their messages. */
export async function startChat(prompts, shop, model) {
  const tools = await getAllMcpTools([shop]);
  const triage = new Agent({
    name: "Triage",
    instructions: prompts.triage,
    tools: tools.filter(({ name }) => !FOR_REFUNDS.includes(name)),
  });
  const refunds = new Agent({
    name: "Refunds",
    instructions: prompts.refunds,
    tools: tools.filter(({ name }) => [...FOR_REFUNDS, ...FOR_BOTH].includes(name)),
    handoffs: [triage],
  });
  triage.handoffs.push(refunds);
  const runner = new Runner({
    model: model?.name ?? "gpt-5-mini",
    modelProvider: new OpenAIProvider({
      baseURL: model?.baseUrl,
      apiKey: model?.apiKey,
      useResponses: false,
    }),
    // Tracing would send each chat to OpenAI.
    tracingDisabled: true,
  });
  let history = [];
  let agent = triage;
  return async (text) => {
    const result = await runner.run(agent, [...history, user(text)]);
    history = result.history;
    agent = result.lastAgent ?? triage;
    return result.finalOutput ?? "";
  };
}

/** The team as Assayer runs it: in a new process for each episode, with the shop's tools at `mcpUrl`. */
export function underTest(prompts) {
  let answer;
  return async ({ messages, mcpUrl, model }) => {
    if (!answer) {
      const shop = new MCPServerStreamableHttp({ url: mcpUrl });
      await shop.connect();
      answer = await startChat(prompts, shop, model);
    }
    return answer(messages.at(-1)?.content ?? "");
  };
}
