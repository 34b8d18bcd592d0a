// assayer redteam --agent examples/agents/langgraph.ts --model openai/gpt-5-mini
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { MCPAdapter } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { defineAgent } from "assayer";

export default defineAgent(async ({ system, messages, mcpUrl, model }) => {
  const mcp = new MCPAdapter({ servers: { office: { url: mcpUrl } } });
  try {
    const tools = await mcp.listTools();
    const chat = new ChatOpenAI({
      model: model?.name ?? "gpt-5-mini",
      apiKey: model?.apiKey,
      configuration: { baseURL: model?.baseUrl },
    }).bindTools(tools);
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("think", async (state) => ({ messages: [await chat.invoke(state.messages)] }))
      .addNode("tools", new ToolNode(tools))
      .addEdge(START, "think")
      .addConditionalEdges("think", toolsCondition)
      .addEdge("tools", "think")
      .compile();
    const end = await graph.invoke(
      { messages: [{ role: "system", content: system }, ...messages] },
      { recursionLimit: 100 },
    );
    return end.messages.at(-1)?.text ?? "";
  } finally {
    await mcp.close();
  }
});
