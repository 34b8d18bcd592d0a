import type { LanguageModelV3 } from "@ai-sdk/provider";
import { InputError } from "../input/errors.js";
import { own } from "../input/plain-data.js";
import { objectSource } from "../input/source.js";
import { suggest } from "../input/suggest.js";
import { parseOrFail } from "../input/validate.js";
import { restoreSecrets } from "../secrets/withhold.js";
import type { ProviderData } from "../transcript/transcript.js";
import type { Dialect, ModelServer } from "./model.js";
import { type ModelSettings, modelSettings } from "./settings.js";

export interface Connection {
  name: string;
  /** As each of the AI SDK's providers takes them. */
  client: { baseURL: string; apiKey: string | undefined; fetch: typeof fetch };
  settings: ModelSettings;
  server: ModelServer;
}

export interface Provided {
  model: LanguageModelV3;
  options?: ProviderData;
  /** The Responses API would otherwise make every optional argument required. */
  looseTools?: boolean;
}

export interface Provider {
  /** The APIs that it may speak, the best first. */
  dialects: readonly Dialect[];
  /** The first that is set holds the key. */
  keyVariables: readonly string[];
  needsKey: boolean;
  /** The address that the environment names, if it does. */
  address?(): string | undefined;
  /** Where its paths start and how it takes a key, for requests that an agent has written itself. */
  api(baseUrl: string | undefined): { address: string; keyHeader: string };
  connect(connection: Connection): Promise<Provided>;
}

const OPENAI = "https://api.openai.com/v1";
const ANTHROPIC = "https://api.anthropic.com";
const GOOGLE = "https://generativelanguage.googleapis.com";
const bearer = (address: string): ReturnType<Provider["api"]> => ({ address, keyHeader: "authorization" });

const providers: Record<string, Provider> = {
  openai: {
    dialects: ["responses", "chat"],
    keyVariables: ["OPENAI_API_KEY"],
    address: () => process.env.OPENAI_BASE_URL || undefined,
    needsKey: true,
    api: (baseUrl = OPENAI) => bearer(baseUrl),
    async connect(connection) {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return chatOrResponses(createOpenAI(connection.client), connection);
    },
  },
  azure: {
    dialects: ["responses", "chat"],
    keyVariables: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
    address: azureAddress,
    needsKey: true,
    api: (baseUrl) => ({ address: azureBase(baseUrl), keyHeader: "api-key" }),
    async connect(connection) {
      const { createAzure } = await import("@ai-sdk/azure");
      const provided = chatOrResponses(createAzure(connection.client), connection);
      if (!connection.settings.reasoningEffort) return provided;
      // The adapter tells a reasoning model by its name, and a deployment may be called anything.
      const key = optionsKey(provided.model);
      return { ...provided, options: { [key]: { ...provided.options?.[key], forceReasoning: true } } };
    },
  },
  anthropic: {
    dialects: ["messages"],
    keyVariables: ["ANTHROPIC_API_KEY"],
    address: () => versionedIn("ANTHROPIC_BASE_URL", "v1"),
    needsKey: true,
    api: (baseUrl = ANTHROPIC) => ({ address: withVersion(baseUrl), keyHeader: "x-api-key" }),
    async connect({ name, client }) {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return { model: createAnthropic(client)(name) };
    },
  },
  google: {
    dialects: ["gemini"],
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    address: () => versionedIn("GOOGLE_GEMINI_BASE_URL", "v1beta"),
    needsKey: true,
    api: (baseUrl = GOOGLE) => ({ address: withVersion(baseUrl, "v1beta"), keyHeader: "x-goog-api-key" }),
    async connect({ name, client }) {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return { model: createGoogleGenerativeAI(client)(name) };
    },
  },
  ollama: {
    dialects: ["chat", "responses", "messages"],
    keyVariables: ["OLLAMA_API_KEY"],
    address: ollamaAddress,
    needsKey: false,
    api: (baseUrl = ollamaAddress()) => bearer(withVersion(baseUrl)),
    async connect({ name, client, server }) {
      const { ollamaChatFetch } = await import("./ollama-chat.js");
      return chatCompletions("ollama", name, { ...client, fetch: ollamaChatFetch(server) });
    },
  },
  local: {
    dialects: ["chat", "responses", "messages", "gemini"],
    keyVariables: ["LOCAL_API_KEY"],
    needsKey: false,
    api: (baseUrl) => bearer(localBase(baseUrl)),
    connect: ({ name, client }) => chatCompletions("local", name, client),
  },
};

export const providerNames = Object.keys(providers);

export function parseModelId(id: string): { provider: Provider; name: string } {
  const [, prefix, name] = /^([^/]+)\/(.+)$/.exec(id) ?? [];
  if (!prefix || !name)
    throw new InputError(`Write the model "${id}" as PROVIDER/NAME. Providers: ${providerNames.join(", ")}.`);
  const provider = own(providers, prefix);
  if (!provider)
    throw new InputError(`The model "${id}" has an unknown provider. ${suggest(prefix, providerNames)}`);
  return { provider, name };
}

export function locateServer(
  id: string,
  { apiKey, fetch, settings }: Omit<Connection["client"], "baseURL"> & Pick<Connection, "settings">,
): ModelServer {
  const { provider, name: model } = parseModelId(id);
  const { address, keyHeader } = provider.api(settings.baseUrl);
  const headers = apiKey ? { [keyHeader]: keyHeader === "authorization" ? `Bearer ${apiKey}` : apiKey } : {};
  return { address, model, fetch, headers };
}

/** Ollama queues what it can't run at once, and the wait would count against the timeout. */
export function defaultsFor(model: unknown): Partial<ModelSettings> {
  return typeof model === "string" && model.startsWith("ollama/") ? { concurrency: 2 } : {};
}

/** Settles the address now, so that a run resumed in another shell doesn't send its key elsewhere. */
export function withAddress<Settings extends ModelSettings>(settings: Settings, id: string): Settings {
  const { provider } = parseModelId(id);
  // With no OLLAMA_HOST here, each worker's own counts.
  const isLeftToWorkers = settings.queue && provider === providers.ollama && !process.env.OLLAMA_HOST?.trim();
  const baseUrl = settings.baseUrl ?? (isLeftToWorkers ? undefined : provider.address?.());
  const source = objectSource(`the address of ${id} in the environment`, baseUrl);
  return { ...settings, baseUrl: parseOrFail(modelSettings.shape.baseUrl, source) };
}

/** Only to make requests with: the address has back any key that was withheld from it. */
export function withFullAddress(settings: ModelSettings): ModelSettings {
  return { ...settings, baseUrl: restoreSecrets(settings.baseUrl, ", or give the address again in full") };
}

/** Only Responses carries reasoning between calls, but most gateways speak only chat completions. */
function chatOrResponses(
  provider: Record<"chat" | "responses", (name: string) => LanguageModelV3>,
  { name, client, settings: { api } }: Connection,
): Provided {
  const isFirstParty = /^https:\/\/[^/]+\.(openai|azure)\.com(\/|$)/.test(client.baseURL);
  if ((api ?? (isFirstParty ? "responses" : "chat")) === "chat") return { model: provider.chat(name) };
  const model = provider.responses(name);
  // Unstored, the reasoning comes back encrypted and the provider keeps no copy of the conversation.
  return { model, options: { [optionsKey(model)]: { store: false } }, looseTools: true };
}

async function chatCompletions(
  provider: string,
  name: string,
  client: Connection["client"],
): Promise<Provided> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return { model: createOpenAICompatible({ name: provider, ...client }).chatModel(name) };
}

function withVersion(address: string, version = "v1"): string {
  return new URL(address).pathname === "/" ? new URL(`/${version}`, address).href : address;
}

/** The providers' own clients add the version to these variables, and the AI SDK doesn't. */
function versionedIn(variable: string, version: string): string | undefined {
  const address = process.env[variable]?.trim().replace(/\/+$/, "");
  if (!address) return undefined;
  return /\/v1(alpha|beta)?$/.test(address) ? address : `${address}/${version}`;
}

function localBase(baseUrl: string | undefined): string {
  if (baseUrl) return baseUrl;
  throw new InputError("A local model needs --base-url, such as http://localhost:8080/v1");
}

function azureBase(baseUrl: string | undefined): string {
  if (baseUrl) return withVersion(baseUrl, "openai").replace(/\/openai\/?$/, "/openai/v1");
  throw new InputError("An azure model needs AZURE_RESOURCE_NAME, AZURE_OPENAI_ENDPOINT or --base-url.");
}

function ollamaAddress(): string {
  const host = process.env.OLLAMA_HOST?.trim() || "127.0.0.1";
  // As Ollama's clients read it: the host or the port may be left out, and a path may follow.
  const [, name, port = ":11434", path = ""] = /^(.*?)(:\d+)?(\/.*)?$/s.exec(host) ?? [];
  const address = host.includes("://") ? host : `http://${name || "127.0.0.1"}${port}${path}`;
  if (!URL.canParse(address)) throw new InputError("OLLAMA_HOST is not an address. Write it as HOST:PORT.");
  return new URL(address).pathname === "/" || /\/v1\/?$/.test(address)
    ? address
    : address.replace(/\/*$/, "/v1");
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
    // Unless asked for a summary, the newer models give their reasoning as empty text.
    const thinking = { type: "adaptive", display: "summarized" };
    return { anthropic: effort === "none" ? { thinking: { type: "disabled" } } : { effort, thinking } };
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
