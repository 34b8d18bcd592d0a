import { asRecord, asText } from "../../../importers/fields.js";
import { SERVER_NAME } from "../own/server-name.js";
import { answerInEvents } from "./events.js";
import type { Preset } from "./preset.js";

/** The AI SDK's providers, which are built into it. */
const CLIENTS = {
  responses: "@ai-sdk/openai",
  messages: "@ai-sdk/anthropic",
  gemini: "@ai-sdk/google",
  chat: "@ai-sdk/openai-compatible",
};

export const opencode: Preset = {
  program: "opencode",
  npmPackage: "opencode-ai",
  dialects: ["chat", "responses", "messages", "gemini"],
  ownTools: ["bash", "read", "write", "edit", "apply_patch", "glob", "grep", "skill", "todowrite"],
  invoke: ({ mcpUrl, model, dialect, state, isLater }) => ({
    args: [
      "run",
      "--pure",
      "--auto",
      "--format",
      "json",
      ...(isLater ? ["--continue"] : ["--title", "Task"]),
    ],
    variables: {
      ...Object.fromEntries(
        ["CONFIG", "DATA", "CACHE", "STATE"].map((kind) => [
          `XDG_${kind}_HOME`,
          `${state}/${kind.toLowerCase()}`,
        ]),
      ),
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    },
    files: {
      "config/opencode/opencode.json": JSON.stringify({
        model: `proxy/${model.name}`,
        enabled_providers: ["proxy"],
        provider: {
          proxy: {
            npm: CLIENTS[dialect],
            options: { baseURL: model.baseUrl, apiKey: model.apiKey },
            models: { [model.name]: {} },
          },
        },
        autoupdate: false,
        share: "disabled",
        snapshot: false,
        permission: { webfetch: "deny", websearch: "deny", task: "deny" },
        mcp: { [SERVER_NAME]: { type: "remote", url: mcpUrl, oauth: false, timeout: 120_000 } },
      }),
    },
  }),
  answerIn: (printed) =>
    answerInEvents(printed, {
      textOf: ({ type, part }) => (type === "text" ? asText(asRecord(part).text) : ""),
      startsAnew: ({ type }) => type === "step_start",
      failureOf: ({ type, error }) =>
        type === "error" ? asText(asRecord(asRecord(error).data).message ?? error) : "",
    }),
};
