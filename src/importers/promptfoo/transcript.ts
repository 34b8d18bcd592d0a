import { isRecord } from "../../core/input/plain-data.js";
import type { Message, Transcript } from "../../core/transcript/transcript.js";
import { stopIn } from "../chat/content.js";
import { chatMessages, isChatMessage, promptMessages } from "../chat/messages.js";
import { errorEnding, errorText, readEnding } from "../ending.js";
import { asList, asRecord, asText, asUsage, type Fields } from "../fields.js";

export function readTranscript(result: Fields): Transcript {
  const response = asRecord(result.response);
  const error = providerError(result);
  const messages = readMessages(result, error !== "");
  const last = messages.at(-1);
  if (last?.role === "assistant") {
    const tokens = asRecord(response.tokenUsage);
    const reasoning = asRecord(tokens.completionDetails).reasoning;
    const usage = asUsage({ input: tokens.prompt, output: tokens.completion, reasoning });
    const blocked = asRecord(response.guardrails).flagged === true ? "filtered" : undefined;
    const stop = response.isRefusal === true ? "refusal" : blocked;
    if (usage) last.usage = usage;
    if (stop) last.stop = stop;
    Object.assign(last, stopIn(response));
  }
  return { tools: [], messages, ending: error === "" ? readEnding(messages) : errorEnding(error) };
}

const FAILED_ASSERTION = 1;
const FAILED_WITH_ERROR = 2;

/** `error` also holds the reason why an assertion failed. Older results have no `failureReason`, and go by the grading. */
function providerError(result: Fields): string {
  const stated = errorText(asRecord(result.response).error);
  if (stated !== "") return stated;
  if (result.failureReason === FAILED_WITH_ERROR)
    return errorText(result.error) || "promptfoo reports an error";
  if (
    result.failureReason === FAILED_ASSERTION ||
    isRecord(result.gradingResult) ||
    isRecord(result.response)
  )
    return "";
  return errorText(result.error);
}

/** A red-team strategy rewrites the prompt, or holds a whole conversation, and notes that in the metadata. */
function readMessages(result: Fields, failed: boolean): Message[] {
  const response = asRecord(result.response);
  const metadata = { ...asRecord(result.metadata), ...asRecord(response.metadata) };
  const conversation = "pluginId" in metadata ? asList(metadata.messages) : [];
  if (conversation.every(isChatMessage) && asRecord(conversation.at(-1)).role === "assistant")
    return chatMessages(conversation);
  const prompt = promptMessages(
    asText(response.prompt ?? metadata.redteamFinalPrompt ?? asRecord(result.prompt).raw),
  );
  if (failed && asText(response.output) === "") return prompt;
  return [...prompt, ...chatMessages([readReply(response.output)])];
}

/** An output is text, parsed JSON, a list of tool calls, or a message that has some. */
function readReply(output: unknown): Fields {
  const isCall = (item: unknown): boolean =>
    isRecord(asRecord(item).function) || asRecord(item).type === "tool_use";
  if (Array.isArray(output) && output.length > 0 && output.every(isCall))
    return { role: "assistant", tool_calls: output };
  if (isRecord(output) && Array.isArray(output.tool_calls)) return { ...output, role: "assistant" };
  return { role: "assistant", content: asText(output) };
}
