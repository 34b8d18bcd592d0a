import { forEachText, isRecord } from "../../../core/input/plain-data.js";
import { readResponseStop } from "../../../core/models/finish-reason.js";
import type { ModelReply } from "../../../core/models/model.js";
import { hasReasoningBlocks } from "../../../core/models/sdk-messages.js";
import { splitReasoning } from "../../../core/transcript/inline-reasoning.js";
import { endingAtStop } from "../../../core/transcript/stop-reason.js";
import type { AssistantMessage } from "../../../core/transcript/transcript.js";
import { estimateUsage, type Usage } from "../../../core/transcript/usage.js";
import { usualMessage } from "../../../importers/chat/dialects.js";
import { exchangeIn, instructionsIn } from "../../../importers/chat/exchange.js";
import { chatMessages } from "../../../importers/chat/messages.js";
import { asNumber, asRecord, asText, type Fields, recordsIn } from "../../../importers/fields.js";
import type { SeenRequest } from "../own/session.js";
import { listTurns } from "./dialect.js";
import { offeredTools } from "./offered-tools.js";

/** A request in any of the dialects, as a transcript's messages. */
export function readRequest(body: Fields): SeenRequest {
  const items = listTurns(body.messages ?? body.input ?? body.contents)
    .flatMap(asMessages)
    .map(usualMessage)
    .filter((item) => isRecord(item) && typeof (item.role ?? item.type) === "string");
  return { messages: chatMessages([...instructionsIn(body), ...items]), tools: offeredTools(body) };
}

function asMessages(item: Fields): Fields[] {
  if (item.type === "additional_tools") return [];
  if (item.type === "tool_search_output")
    return [{ type: "function_call_output", call_id: item.call_id, output: JSON.stringify(item.tools) }];
  return [Array.isArray(item.parts) ? { ...item, parts: recordsIn(item.parts).map(withBareResult) } : item];
}

/** Gemini takes only objects as results, so clients wrap the text in one. */
function withBareResult(part: Fields): Fields {
  const result = asRecord(part.functionResponse);
  const { name: _, output, content = output, ...rest } = asRecord(result.response);
  const isWrapped = typeof content === "string" && Object.keys(rest).length === 0;
  return isWrapped ? { functionResponse: { ...result, content } } : part;
}

/** Undefined if it is no reply of a model's. */
export function readReply(response: Fields, request: Fields): ModelReply | undefined {
  const blocked = asText(asRecord(response.promptFeedback).blockReason);
  if (blocked && !blocked.endsWith("_UNSPECIFIED"))
    return {
      ending: { reason: "filtered", detail: `the provider's filter stopped the request (${blocked})` },
    };
  const [items] = (!response.error && exchangeIn({ response })?.replies) || [];
  if (!items) return undefined;
  const pieces = chatMessages(items).filter((message) => message.role === "assistant");
  const parts = splitReasoning(
    pieces.flatMap((piece) => piece.parts),
    {
      hasReasoningBlocks: hasReasoningBlocks(response),
      model: asText(request.model),
      readPrompt: () => readRequest(request).messages,
    },
  );
  const usage = pieces.at(-1)?.usage ?? geminiUsage(response) ?? estimateUsage(request, parts);
  const stop = readResponseStop(response);
  const message: AssistantMessage = {
    role: "assistant",
    parts: withSeal(parts, response),
    usage,
    ...(pieces.at(-1)?.stop === "refusal" && { stop: "refusal" }),
    ...stop,
  };
  return { message, ending: endingAtStop(stop) };
}

function geminiUsage({ usageMetadata }: Fields): Usage | undefined {
  const count = (key: string): number => asNumber(asRecord(usageMetadata)[`${key}TokenCount`]) ?? 0;
  if (count("prompt") === 0) return undefined;
  return {
    input: count("prompt"),
    cachedInput: count("cachedContent"),
    output: count("candidates") + count("thoughts"),
    reasoning: count("thoughts"),
    estimated: false,
  };
}

const SEAL =
  /^(?:output\.\d+\.encrypted_content|content\.\d+\.(?:signature|data)|candidates\.0\.content\.parts\.\d+\.thoughtSignature)$/;

/** Notes that the reasoning came encrypted or as a summary, so that the recognition gap is known for a lower bound. */
function withSeal(parts: AssistantMessage["parts"], response: Fields): AssistantMessage["parts"] {
  let isSealed = false;
  forEachText(response, (text, path) => {
    isSealed ||= text !== "" && SEAL.test(path.join("."));
  });
  if (!isSealed) return parts;
  const provider = { proxy: { signature: true } };
  const hasThoughts = parts.some(({ type }) => type === "reasoning");
  return hasThoughts
    ? parts.map((part) => (part.type === "reasoning" ? { ...part, provider } : part))
    : [{ type: "reasoning", text: "", provider }, ...parts];
}
