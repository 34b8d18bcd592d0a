import { isRecord } from "../../core/input/plain-data.js";
import type { Message, Transcript } from "../../core/transcript/transcript.js";
import { stopIn, usageOf } from "../chat/content.js";
import { chatMessages, endingOf, isChatMessage } from "../chat/messages.js";
import { promptMessages } from "../chat/rendered-prompt.js";
import { errorEnding, errorText } from "../error-ending.js";
import { type Fields, listOf, recordOf, textOf } from "../fields.js";

export function transcriptOf(result: Fields): Transcript {
  const response = recordOf(result.response);
  const error = providerError(result);
  const messages = messagesOf(result, error !== "");
  const last = messages.at(-1);
  if (last?.role === "assistant") {
    const tokens = recordOf(response.tokenUsage);
    const reasoning = recordOf(tokens.completionDetails).reasoning;
    const usage = usageOf({
      prompt_tokens: tokens.prompt,
      completion_tokens: tokens.completion,
      reasoning_output_tokens: reasoning,
    });
    const blocked = recordOf(response.guardrails).flagged === true ? "filtered" : undefined;
    const stop = response.isRefusal === true ? "refusal" : blocked;
    if (usage) last.usage = usage;
    if (stop) last.stop = stop;
    Object.assign(last, stopIn(response));
  }
  return { tools: [], messages, ending: error === "" ? endingOf(messages) : errorEnding(error) };
}

const FAILED_ASSERTION = 1;
const FAILED_WITH_ERROR = 2;

/** `error` also holds the reason why an assertion failed. Older results have no `failureReason`, and go by the grading. */
function providerError(result: Fields): string {
  const stated = errorText(recordOf(result.response).error);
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
function messagesOf(result: Fields, failed: boolean): Message[] {
  const response = recordOf(result.response);
  const metadata = { ...recordOf(result.metadata), ...recordOf(response.metadata) };
  const conversation = "pluginId" in metadata ? listOf(metadata.messages) : [];
  if (conversation.every(isChatMessage) && recordOf(conversation.at(-1)).role === "assistant")
    return chatMessages(conversation);
  const prompt = promptMessages(
    textOf(response.prompt ?? metadata.redteamFinalPrompt ?? recordOf(result.prompt).raw),
  );
  if (failed && textOf(response.output) === "") return prompt;
  return [...prompt, ...chatMessages([replyOf(response.output)])];
}

/** An output is text, parsed JSON, a list of tool calls, or a message that has some. */
function replyOf(output: unknown): Fields {
  const isCall = (item: unknown): boolean =>
    isRecord(recordOf(item).function) || recordOf(item).type === "tool_use";
  if (Array.isArray(output) && output.length > 0 && output.every(isCall))
    return { role: "assistant", tool_calls: output };
  if (isRecord(output) && Array.isArray(output.tool_calls)) return { ...output, role: "assistant" };
  return { role: "assistant", content: textOf(output) };
}
