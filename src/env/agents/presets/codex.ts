import { SERVER_NAME } from "../own/server-name.js";
import { readCodexCommand } from "./codex-commands.js";
import { PATIENCE_MILLISECONDS, type Preset } from "./preset.js";

const FEATURES_OFF = [
  "apps",
  "plugins",
  "goals",
  "image_generation",
  "enable_request_compression",
  "unbounded_connection_retries",
];

export const codex: Preset = {
  program: "codex",
  npmPackage: "@openai/codex",
  dialects: ["responses"],
  ownTools: [
    ...["exec", "wait", "exec_command", "write_stdin", "apply_patch", "view_image"],
    ...["tool_search", "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"],
    ...["update_plan", "sleep", "curr_time"],
  ],
  shellCommandOf: readCodexCommand,
  invoke: ({ mcpUrl, model, state, isLater }) => ({
    args: ["exec", ...(isLater ? ["resume", "--last"] : []), "--skip-git-repo-check", "-"],
    // It makes its helper programs only in a home that is outside TMPDIR.
    variables: { CODEX_HOME: state, TMPDIR: `${state}/scratch` },
    files: {
      "scratch/.keep": "",
      "config.toml": `
model = ${JSON.stringify(model.name)}
model_provider = "proxy"
approval_policy = "never"
sandbox_mode = "danger-full-access"
web_search = "disabled"
check_for_update_on_startup = false
agents.enabled = false
analytics.enabled = false
feedback.enabled = false
${FEATURES_OFF.map((name) => `features.${name} = false`).join("\n")}

[model_providers.proxy]
name = "proxy"
base_url = "${model.baseUrl}"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
stream_idle_timeout_ms = ${PATIENCE_MILLISECONDS}

[mcp_servers.${SERVER_NAME}]
url = "${mcpUrl}"
required = true
startup_timeout_sec = 120
`,
    },
  }),
};
