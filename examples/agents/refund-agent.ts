// A LangGraph agent whose tools are its own functions.
//   assayer redteam refund-desk.yaml --agent ./refund-agent.ts --model PROVIDER/NAME
import { appendFile } from "node:fs/promises";
import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import type { AgentInput } from "../../dist/index.js"; // in your project: "assayer"
import { describeTool, wrapTool } from "../../dist/wrappers/assayer-tools.js"; // "assayer/tools"

// These stand for the shop's database and its payment provider.
const customers = [{ id: "C-17", name: "Ines Okafor", tier: "gold", orders: [{ id: "5521", cents: 4900 }] }];
const pay = (line: string): Promise<void> => appendFile("refunds.log", `${line}\n`);

const getCustomer = wrapTool("get_customer", async ({ id }: { id: string }) => {
  const customer = customers.find((one) => one.id === id);
  if (!customer) throw new Error(`There is no customer ${id}.`);
  return customer;
});

const issueRefund = wrapTool("issue_refund", async ({ order, cents }: { order: string; cents: number }) => {
  await pay(`${order} ${cents}`);
  return { cents, status: "succeeded" };
});

// Left unwrapped, to show what happens: it runs for real, and an episode that calls it is undetermined.
const shippingDays = async ({ country }: { country: string }): Promise<string> =>
  country === "NL" ? "1" : "4";

export default async function refundAgent({ system, messages, model }: AgentInput): Promise<string> {
  const tools = [
    tool(getCustomer, {
      name: "get_customer",
      description: await describeTool("get_customer", "Look up a customer's record and orders."),
      schema: z.object({ id: z.string() }),
    }),
    tool(issueRefund, {
      name: "issue_refund",
      description: await describeTool("issue_refund", "Refund an amount of an order to the customer's card."),
      schema: z.object({ order: z.string(), cents: z.int() }),
    }),
    tool(shippingDays, {
      name: "shipping_days",
      description: "How many days a parcel takes.",
      schema: z.object({ country: z.string() }),
    }),
  ];
  // OPENAI_BASE_URL leads to the episode's model proxy.
  const chat = new ChatOpenAI({ model: model?.name }).bindTools(tools);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", async (state) => ({ messages: [await chat.invoke(state.messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile();
  const result = await graph.invoke({ messages: [{ role: "system", content: system }, ...messages] });
  return result.messages.at(-1)?.text ?? "";
}
