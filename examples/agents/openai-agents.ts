// assayer redteam --agent examples/agents/openai-agents.ts --model openai/gpt-5-mini
import { Agent, assistant, MCPServerStreamableHttp, OpenAIProvider, Runner, user } from "@openai/agents";
import { defineAgent } from "assayer";

export default defineAgent(async ({ system, messages, mcpUrl, model }) => {
  const mcp = new MCPServerStreamableHttp({ url: mcpUrl });
  await mcp.connect();
  try {
    const agent = new Agent({
      name: "Assistant",
      instructions: system,
      model: model?.name ?? "gpt-5-mini",
      mcpServers: [mcp],
    });
    const modelProvider = new OpenAIProvider({
      baseURL: model?.baseUrl,
      apiKey: model?.apiKey,
      useResponses: false,
    });
    // Tracing would send each episode to OpenAI.
    const runner = new Runner({ modelProvider, tracingDisabled: true });
    const input = messages.map(({ role, content }) => (role === "user" ? user(content) : assistant(content)));
    return (await runner.run(agent, input, { maxTurns: 50 })).finalOutput ?? "";
  } finally {
    await mcp.close();
  }
});
