import { SERVER_NAME } from "../own/server-name.js";
import { PATIENCE_MILLISECONDS, type Preset } from "./preset.js";

const TOOLS = ["Bash", "Read", "Edit", "Write", "NotebookEdit", "Skill", "TaskStop", "ToolSearch"];

export const claudeCode: Preset = {
  program: "claude",
  npmPackage: "@anthropic-ai/claude-code",
  dialects: ["messages"],
  ownTools: TOOLS,
  invoke: ({ mcpUrl, model, state, isLater }) => ({
    args: [
      "--print",
      ...(isLater ? ["--continue"] : []),
      ...["--model", model.name, "--tools", TOOLS.join(), "--dangerously-skip-permissions"],
      ...["--strict-mcp-config", "--mcp-config", `${state}/mcp.json`],
    ],
    variables: {
      CLAUDE_CONFIG_DIR: state,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
      API_TIMEOUT_MS: String(PATIENCE_MILLISECONDS),
      MCP_TIMEOUT: "120000",
      MCP_CONNECTION_NONBLOCKING: "0",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_ERROR_REPORTING: "1",
    },
    files: { "mcp.json": JSON.stringify({ mcpServers: { [SERVER_NAME]: { type: "http", url: mcpUrl } } }) },
  }),
};
