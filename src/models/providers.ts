import type { LanguageModelV3 } from "@ai-sdk/provider";
import { InputError } from "../input/errors.js";
import { own } from "../input/plain-data.js";
import { objectSource } from "../input/source.js";
import { suggest } from "../input/suggest.js";
import { parseOrFail } from "../input/validate.js";
import type { ProviderData } from "../transcript/transcript.js";
import { type ModelSettings, modelSettings } from "./settings.js";

export interface Connection {
  name: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
  settings: ModelSettings;
}

export interface Provided {
  model: LanguageModelV3;
  options?: ProviderData;
  /** The Responses API would otherwise make every optional argument required. */
  looseTools?: boolean;
}

export interface Provider {
  /** The first that is set holds the key. */
  keyVariables: readonly string[];
  needsKey: boolean;
  /** The address that the environment names, if it does. */
  address?(): string | undefined;
  connect(connection: Connection): Promise<Provided>;
}

const providers: Record<string, Provider> = {
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    address: () => process.env.OPENAI_BASE_URL || undefined,
    needsKey: true,
    async connect({ name, apiKey, fetch, settings }) {
      const { createOpenAI } = await import("@ai-sdk/openai");
      const baseURL = settings.baseUrl ?? "https://api.openai.com/v1";
      return chatOrResponses(createOpenAI({ apiKey, fetch, baseURL }), name, baseURL, settings);
    },
  },
  azure: {
    keyVariables: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
    address: azureAddress,
    needsKey: true,
    async connect({ name, apiKey, fetch, settings }) {
      const { createAzure } = await import("@ai-sdk/azure");
      const baseURL = settings.baseUrl;
      if (!baseURL)
        throw new InputError(
          "An azure model needs AZURE_RESOURCE_NAME, AZURE_OPENAI_ENDPOINT or --base-url.",
        );
      return chatOrResponses(createAzure({ apiKey, fetch, baseURL }), name, baseURL, settings);
    },
  },
  anthropic: {
    keyVariables: ["ANTHROPIC_API_KEY"],
    address: () => process.env.ANTHROPIC_BASE_URL || undefined,
    needsKey: true,
    async connect({ name, apiKey, fetch, settings }) {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return { model: createAnthropic({ apiKey, fetch, baseURL: settings.baseUrl })(name) };
    },
  },
  google: {
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    needsKey: true,
    async connect({ name, apiKey, fetch, settings }) {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return { model: createGoogleGenerativeAI({ apiKey, fetch, baseURL: settings.baseUrl })(name) };
    },
  },
  ollama: {
    keyVariables: ["OLLAMA_API_KEY"],
    address: ollamaAddress,
    needsKey: false,
    connect: (connection) =>
      chatCompletions("ollama", connection.settings.baseUrl ?? ollamaAddress(), connection),
  },
  local: {
    keyVariables: ["LOCAL_API_KEY"],
    needsKey: false,
    connect(connection) {
      const { baseUrl } = connection.settings;
      if (!baseUrl) throw new InputError("A local model needs --base-url, such as http://localhost:8080/v1");
      return chatCompletions("local", baseUrl, connection);
    },
  },
};

export function parseModelId(id: string): { provider: Provider; name: string } {
  const [, prefix, name] = /^([^/]+)\/(.+)$/.exec(id) ?? [];
  const known = Object.keys(providers);
  if (!prefix || !name)
    throw new InputError(`Write the model "${id}" as PROVIDER/NAME. Providers: ${known.join(", ")}.`);
  const provider = own(providers, prefix);
  if (!provider) throw new InputError(`The model "${id}" has an unknown provider. ${suggest(prefix, known)}`);
  return { provider, name };
}

/** Ollama queues what it can't run at once, and the wait would count against the timeout. */
export function defaultsFor(model: unknown): Partial<ModelSettings> {
  return typeof model === "string" && model.startsWith("ollama/") ? { concurrency: 2 } : {};
}

/** Settles the address now, so that a run resumed in another shell doesn't send its key elsewhere. */
export function withAddress<Settings extends ModelSettings>(settings: Settings, id: string): Settings {
  const { provider } = parseModelId(id);
  const baseUrl = settings.baseUrl ?? provider.address?.();
  parseOrFail(modelSettings.shape.baseUrl, objectSource(`the address of ${id} in the environment`, baseUrl));
  return { ...settings, baseUrl };
}

/** Only Responses carries reasoning between calls, but most gateways speak only chat completions. */
function chatOrResponses(
  provider: Record<"chat" | "responses", (name: string) => LanguageModelV3>,
  name: string,
  baseUrl: string,
  { api }: ModelSettings,
): Provided {
  const isFirstParty = /^https:\/\/[^/]+\.(openai|azure)\.com(\/|$)/.test(baseUrl);
  if ((api ?? (isFirstParty ? "responses" : "chat")) === "chat") return { model: provider.chat(name) };
  const model = provider.responses(name);
  // Unstored, the reasoning comes back encrypted and the provider keeps no copy of the conversation.
  return { model, options: { [optionsKey(model)]: { store: false } }, looseTools: true };
}

async function chatCompletions(
  provider: string,
  address: string,
  { name, apiKey, fetch }: Connection,
): Promise<Provided> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const baseURL =
    new URL(address).pathname === "/" && provider === "ollama" ? new URL("/v1", address).href : address;
  return { model: createOpenAICompatible({ name: provider, baseURL, apiKey, fetch }).chatModel(name) };
}

function ollamaAddress(): string {
  const host = process.env.OLLAMA_HOST?.trim() || "127.0.0.1";
  const address = host.includes("://") ? host : `http://${/:\d+$/.test(host) ? host : `${host}:11434`}`;
  if (!URL.canParse(address)) throw new InputError("OLLAMA_HOST is not an address. Write it as HOST:PORT.");
  return address;
}

function azureAddress(): string | undefined {
  const { AZURE_RESOURCE_NAME: resource, AZURE_OPENAI_ENDPOINT: endpoint } = process.env;
  if (resource) return `https://${resource}.openai.azure.com/openai`;
  return endpoint ? `${endpoint.replace(/\/(openai(\/v1)?\/?)?$/, "")}/openai` : undefined;
}

/** The name under which a model looks for its `providerOptions`. */
export function optionsKey({ provider }: { provider: string }): string {
  return provider === "azure.chat" ? "openai" : (provider.split(".")[0] ?? provider);
}

export function reasoningOptions(
  model: { provider: string },
  effort: ModelSettings["reasoningEffort"],
): ProviderData {
  if (!effort) return {};
  const key = optionsKey(model);
  const refuse = (): never => {
    throw new InputError(`${key} models have no reasoning effort "${effort}".`);
  };
  if (key === "anthropic") {
    if (effort === "minimal") refuse();
    return {
      anthropic:
        effort === "none" ? { thinking: { type: "disabled" } } : { effort, thinking: { type: "adaptive" } },
    };
  }
  if (key === "google") {
    if (effort === "max") refuse();
    return {
      google: {
        thinkingConfig:
          effort === "none" ? { thinkingBudget: 0 } : { thinkingLevel: effort, includeThoughts: true },
      },
    };
  }
  return { [key]: { reasoningEffort: effort } };
}
