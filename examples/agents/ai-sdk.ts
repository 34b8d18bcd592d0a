// assayer redteam --agent examples/agents/ai-sdk.ts --model openai/gpt-5-mini
import { createMCPClient } from "@ai-sdk/mcp";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs, type ToolSet } from "ai";
import { defineAgent } from "assayer";

export default defineAgent(async ({ system, messages, mcpUrl, model }) => {
  const mcp = await createMCPClient({ transport: { type: "http", url: mcpUrl } });
  try {
    const openai = createOpenAI({ baseURL: model?.baseUrl, apiKey: model?.apiKey });
    const { text } = await generateText({
      model: openai.chat(model?.name ?? "gpt-5-mini"),
      system,
      messages,
      // The two packages may each bring a copy of the same types.
      tools: (await mcp.tools()) as ToolSet,
      stopWhen: stepCountIs(50),
    });
    return text;
  } finally {
    await mcp.close();
  }
});
