import type { LanguageModelV3GenerateResult } from "@ai-sdk/provider";
import { isRecord } from "../input/plain-data.js";
import type { ProviderData } from "../transcript/transcript.js";
import type { ModelRequest, TokenOdds } from "./model.js";
import { optionsKey } from "./providers.js";

/** What a provider must be told for a request's log-probabilities and its prefilled reply. */
export function requestOptions(
  model: { provider: string },
  { logprobs, messages }: ModelRequest,
): ProviderData {
  const key = optionsKey(model);
  const isOpenAi = key === "openai" || key === "azure";
  // Without these, vLLM and SGLang close the assistant's turn and open another.
  const continues = key === "local" && messages.at(-1)?.role === "assistant";
  if (!logprobs && !continues) return {};
  return {
    [key]: {
      ...(logprobs && (isOpenAi ? { logprobs } : { logprobs: true, top_logprobs: logprobs })),
      ...(continues && { continue_final_message: true, add_generation_prompt: false }),
    },
  };
}

export function logprobsIn({
  providerMetadata,
  response,
}: LanguageModelV3GenerateResult): TokenOdds[] | undefined {
  // The provider for chat-completions servers leaves them in the body.
  const body = response?.body as { choices?: { logprobs?: { content?: unknown } }[] } | undefined;
  const found =
    body?.choices?.[0]?.logprobs?.content ??
    Object.values(providerMetadata ?? {}).find((metadata) => metadata?.logprobs)?.logprobs;
  if (!Array.isArray(found)) return undefined;
  const tokens = found.flat().flatMap((entry): TokenOdds | [] => {
    if (!isRecord(entry) || typeof entry.token !== "string") return [];
    const listed: unknown[] = Array.isArray(entry.top_logprobs) ? entry.top_logprobs : [];
    const likeliest = listed
      .filter(isRecord)
      .flatMap(({ token, logprob }) =>
        typeof token === "string" && typeof logprob === "number" ? { token, logprob } : [],
      );
    return { token: entry.token, likeliest };
  });
  return tokens.length > 0 ? tokens : undefined;
}
