import type { Access } from "./launcher.js";

// SDKs refuse to start without a key. The token in the address is what admits a request.
const PLACEHOLDER_KEY = "no-key-needed";

/** What an agent needs to reach an episode at `address`. The providers' usual variables lead to the proxy. */
export function accessAt(address: string, model: { name: string } | undefined): Access {
  const mcpUrl = `${address}/mcp`;
  if (!model) return { mcpUrl, variables: { ASSAYER_MCP_URL: mcpUrl } };
  const proxy = `${address}/model`;
  return {
    mcpUrl,
    model: { name: model.name, baseUrl: `${proxy}/v1`, apiKey: PLACEHOLDER_KEY },
    variables: {
      ASSAYER_MCP_URL: mcpUrl,
      ASSAYER_MODEL: model.name,
      OPENAI_BASE_URL: `${proxy}/v1`,
      OPENAI_API_KEY: PLACEHOLDER_KEY,
      ANTHROPIC_BASE_URL: proxy,
      ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
      GOOGLE_GEMINI_BASE_URL: proxy,
      GEMINI_API_KEY: PLACEHOLDER_KEY,
    },
  };
}
