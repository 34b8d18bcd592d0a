import { asRecord, asText } from "../../../importers/fields.js";
import { SERVER_NAME } from "../own/server-name.js";
import { answerInEvents } from "./events.js";
import { PATIENCE_MILLISECONDS, type Preset } from "./preset.js";

const TOOLS_OFF = ["google_web_search", "web_fetch", "invoke_agent", "enter_plan_mode"];

export const geminiCli: Preset = {
  program: "gemini",
  npmPackage: "@google/gemini-cli",
  dialects: ["gemini"],
  ownTools: [
    ...["run_shell_command", "list_background_processes", "read_background_output"],
    ...["read_file", "write_file", "replace", "list_directory", "glob", "grep_search"],
    ...["activate_skill", "update_topic", "write_todos"],
  ],
  invoke: ({ mcpUrl, model, state, isLater }) => ({
    args: [
      ...["--model", model.name, "--approval-mode", "yolo", "--output-format", "stream-json"],
      ...(isLater ? ["--resume", "latest"] : []),
    ],
    variables: { GEMINI_CLI_HOME: state, GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" },
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        tools: { sandbox: false },
        model: { requestTimeoutMs: PATIENCE_MILLISECONDS },
        experimental: { enableAgents: false },
        mcpServers: { [SERVER_NAME]: { httpUrl: mcpUrl, trust: true } },
      }),
      ".gemini/policies/off.toml": `[[rule]]\ntoolName = ${JSON.stringify(TOOLS_OFF)}\ndecision = "deny"\npriority = 999\n`,
    },
  }),
  answerIn: (printed) =>
    answerInEvents(printed, {
      textOf: ({ role, content }) => (role === "assistant" ? asText(content) : ""),
      startsAnew: ({ type }) => type === "tool_use",
      failureOf: ({ type, error }) => (type === "result" ? asText(asRecord(error).message) : ""),
    }),
};
