import type { LanguageModelV3, SharedV3ProviderOptions, SharedV3Warning } from "@ai-sdk/provider";
import { InputError } from "../input/errors.js";
import { limitedWarner } from "../runner/limited-warner.js";
import type { ProviderData } from "../transcript/transcript.js";
import { logprobsIn, requestOptions } from "./logprobs.js";
import { withArgumentsAsText } from "./mend-reply.js";
import type { AiSdkModel, Model } from "./model.js";
import { type Provided, parseModelId, reasoningOptions } from "./providers.js";
import { errorCleaner, keyHider } from "./redact.js";
import { remoteModel } from "./remote-model.js";
import { type OnWorker, retrying } from "./retrying.js";
import { fromSdkResult, toSdkPrompt, toSdkTools } from "./sdk-messages.js";
import type { ModelSettings } from "./settings.js";

export interface ConnectedModel {
  model: Model;
  close(): Promise<void>;
}

export function modelLabel(model: string | AiSdkModel): string {
  return typeof model === "string" ? model : `${model.provider}/${model.modelId}`;
}

/** Makes a model ready to call. It sends no request. */
export async function connect(
  chosen: string | AiSdkModel,
  given: ModelSettings,
  onWarning?: (message: string) => void,
  onWorker?: OnWorker,
): Promise<ConnectedModel> {
  if (given.queue) return remoteModel(chosen, { ...given, queue: given.queue }, onWarning);
  const warn = limitedWarner(onWarning);
  const label = modelLabel(chosen);
  const settings = onWorker?.settle(given, label) ?? given;
  const { provided, keyHint, close } =
    typeof chosen === "string"
      ? await fromProvider(chosen, settings)
      : {
          provided: { model: chosen as LanguageModelV3 },
          keyHint: "the model's key",
          close: async () => undefined,
        };
  const { model, options = {}, looseTools = false }: Provided = provided;
  const providerOptions = merge(
    options,
    reasoningOptions(model, settings.reasoningEffort),
    settings.providerOptions ?? {},
  );

  const send: Model = async (request) => {
    const result = await model.doGenerate({
      prompt: toSdkPrompt(request.messages),
      tools: request.tools.length > 0 ? toSdkTools(request.tools, looseTools) : undefined,
      temperature: settings.temperature,
      topP: settings.topP,
      maxOutputTokens: settings.maxTokens ?? request.maxTokens,
      providerOptions: merge(requestOptions(model, request), providerOptions),
      abortSignal: request.signal,
    });
    for (const warning of result.warnings ?? []) warn(`${label}: ${describe(warning)}`);
    const reply = fromSdkResult(result, request);
    return request.logprobs ? { ...reply, logprobs: logprobsIn(result) } : reply;
  };
  const hide = errorCleaner();
  const sharedTurns = onWorker?.turnsFor(label, settings);
  return { model: retrying(send, { ...settings, label, keyHint, hide, warn, sharedTurns }), close };
}

async function fromProvider(
  id: string,
  settings: ModelSettings,
): Promise<{ provided: Provided; keyHint: string; close(): Promise<void> }> {
  const { provider, name } = parseModelId(id);
  const { apiKey, keyHint } = keyOf(id);
  // A server may echo the key, in an error or even in a reply.
  const hideKey = keyHider([apiKey]);
  const { httpClient } = await import("./http-fetch.js");
  const { fetch, close } = httpClient((body) => withArgumentsAsText(hideKey(body)));
  const provided = await provider.connect({ name, apiKey, fetch, settings });
  return { provided, keyHint, close };
}

/** The model's key from the environment, and where the user should look if it is refused. */
export function keyOf(id: string): { apiKey: string | undefined; keyHint: string } {
  const { provider } = parseModelId(id);
  const variable = provider.keyVariables.find((candidate) => process.env[candidate]?.trim());
  if (!variable && provider.needsKey)
    throw new InputError(`${id} needs a key. Set ${provider.keyVariables.join(" or ")}.`);
  const apiKey = variable && process.env[variable]?.trim();
  if (apiKey && /[^\x21-\x7e]/.test(apiKey))
    throw new InputError(`${variable} holds a space or another character that no key has.`);
  return { apiKey, keyHint: variable ?? provider.keyVariables.join(" or ") };
}

function merge(...layers: ProviderData[]): SharedV3ProviderOptions {
  const merged: ProviderData = {};
  for (const [provider, options] of layers.flatMap((layer) => Object.entries(layer))) {
    merged[provider] = { ...merged[provider], ...options };
  }
  return merged as SharedV3ProviderOptions;
}

function describe(warning: SharedV3Warning): string {
  if ("message" in warning) return warning.message;
  return warning.details ?? `${warning.feature} is not supported, and was left out`;
}
