import type { Ending } from "../transcript/transcript.js";

// Gemini has most of the words. Anthropic's `refusal` is its classifier's, not the model's own.
const FILTERED =
  /^(content_filter|refusal|language|blocklist|spii|(image_)?(safety|recitation|prohibited_content))$/i;
// Ollama, vLLM and gateways have their own words for giving up on a reply.
const BROKEN_OFF =
  /error|abort|cancel|timeout|insufficient|malformed|unexpected|failed|^(other|too_many_tool_calls|pause_turn)$/i;

export const TOKEN_LIMIT: Ending = { reason: "limit", detail: "a reply reached the token limit" };

export function stoppedByFilter(word?: string): Ending {
  return { reason: "filtered", detail: `the provider's filter stopped the reply${word ? ` (${word})` : ""}` };
}

export function brokenOff(word: string): Ending {
  return { reason: "error", detail: `the server broke off the reply (${word})` };
}

/** What a provider's own word for a reply's end means, where it is that the provider stopped the reply. */
export function stoppedByProvider(word = ""): Ending | undefined {
  if (FILTERED.test(word)) return stoppedByFilter(word);
  return BROKEN_OFF.test(word) ? brokenOff(word) : undefined;
}
