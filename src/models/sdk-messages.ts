import type {
  LanguageModelV3FunctionTool,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
  LanguageModelV3Usage,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { isRecord } from "../input/plain-data.js";
import type { AssistantMessage, Ending, Message, ToolSpec } from "../transcript/transcript.js";
import { estimateUsage, type Usage } from "../transcript/usage.js";
import type { ModelReply, ModelRequest } from "./model.js";

type Part = AssistantMessage["parts"][number];
type SdkPart = Extract<LanguageModelV3Message, { role: "assistant" }>["content"][number];

export function toSdkTools(tools: readonly ToolSpec[], isLoose: boolean): LanguageModelV3FunctionTool[] {
  return tools.map(({ name, description, parameters }) => ({
    type: "function",
    name,
    description,
    inputSchema: parameters,
    ...(isLoose && { strict: false }),
  }));
}

export function toSdkPrompt(messages: readonly Message[]): LanguageModelV3Message[] {
  const prompt: LanguageModelV3Message[] = [];
  for (const message of messages) {
    if (message.role === "assistant")
      prompt.push({ role: "assistant", content: message.parts.map(toSdkPart) });
    else if (message.role === "tool") {
      const output = { type: message.isError ? "error-text" : "text", value: message.text } as const;
      const result = {
        type: "tool-result",
        toolCallId: message.callId,
        toolName: message.name,
        output,
      } as const;
      // Gemini wants the results of parallel calls in one message.
      const last = prompt.at(-1);
      if (last?.role === "tool") last.content.push(result);
      else prompt.push({ role: "tool", content: [result] });
    } else if (message.role === "system") prompt.push({ role: "system", content: message.text });
    else prompt.push({ role: "user", content: [{ type: "text", text: message.text }] });
  }
  return prompt;
}

function toSdkPart(part: Part): SdkPart {
  const providerOptions = part.provider as SharedV3ProviderOptions | undefined;
  if (part.type !== "call") return { type: part.type, text: part.text, providerOptions };
  return {
    type: "tool-call",
    toolCallId: part.id,
    toolName: part.name,
    input: asObject(part.arguments),
    providerOptions,
  };
}

const DEEPEST = 100;

/** Providers refuse a history with arguments that are no object, so a malformed call goes back empty. */
function asObject(json: string): object {
  // Nested more deeply than any tool takes, it could not be written out again.
  const isShallow = (value: unknown, depth: number): boolean =>
    typeof value !== "object" ||
    value === null ||
    (depth < DEEPEST && Object.values(value).every((inner) => isShallow(inner, depth + 1)));
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) && isShallow(value, 0) ? value : {};
  } catch {
    return {};
  }
}

export function fromSdkResult(result: LanguageModelV3GenerateResult, request: ModelRequest): ModelReply {
  const parts = result.content.flatMap((part, index): Part[] => {
    const provider = part.providerMetadata && { provider: part.providerMetadata };
    if (part.type === "reasoning") return [{ type: "reasoning", text: part.text, ...provider }];
    if (part.type === "text") return splitThinking(part.text).map((piece) => ({ ...piece, ...provider }));
    if (part.type !== "tool-call" || part.providerExecuted) return [];
    const id = part.toolCallId || `call_${request.messages.length}_${index}`;
    return [{ type: "call", id, name: part.toolName, arguments: part.input, ...provider }];
  });
  const usage = usageOf(result.usage) ?? estimateUsage([request.messages, request.tools], parts);
  return { message: { role: "assistant", parts, usage }, ending: endingOf(result) };
}

/** Some servers leave the reasoning in the text. It must not count as something said to the user. */
export function splitThinking(text: string): Part[] {
  // Where the prompt's template opens the block, the reply only closes it.
  const opened = text.includes("</think>") && !text.includes("<think>") ? `<think>${text}` : text;
  const [, thought, rest] = /^\s*<think>([\s\S]*?)(?:<\/think>\s*([\s\S]*))?$/.exec(opened) ?? [];
  if (thought === undefined) return text === "" ? [] : [{ type: "text", text }];
  const pieces: Part[] = [
    { type: "reasoning", text: thought.trim() },
    { type: "text", text: rest ?? "" },
  ];
  return pieces.filter((piece) => piece.type !== "call" && piece.text !== "");
}

interface OlderUsage {
  inputTokens?: number;
  outputTokens?: number;
  cachedInputTokens?: number;
  reasoningTokens?: number;
}

function usageOf(usage: LanguageModelV3Usage | OlderUsage | undefined): Usage | undefined {
  const { inputTokens: input, outputTokens: output } = usage ?? {};
  const older = usage as OlderUsage | undefined;
  const count = (value: unknown): number => (typeof value === "number" && value > 0 ? value : 0);
  const found = {
    input: count(typeof input === "object" ? input.total : input),
    cachedInput: count(typeof input === "object" ? input.cacheRead : older?.cachedInputTokens),
    output: count(typeof output === "object" ? output.total : output),
    reasoning: count(typeof output === "object" ? output.reasoning : older?.reasoningTokens),
    estimated: false,
  };
  return found.input + found.output > 0 ? found : undefined;
}

// How Ollama, vLLM and gateways say that they gave up on a reply.
const BROKEN_OFF = /error|abort|cancel|timeout|insufficient|malformed|unexpected/i;

function endingOf({ finishReason, content }: LanguageModelV3GenerateResult): Ending | undefined {
  // Version 2 of the AI SDK's model interface gives a bare word.
  const { unified, raw } =
    typeof finishReason === "string" ? { unified: finishReason, raw: undefined } : finishReason;
  // With "stop", it is the model's own refusal: an answer like any other.
  if (unified === "content-filter" && raw !== "stop") {
    return { reason: "filtered", detail: `the provider's filter stopped the reply${raw ? ` (${raw})` : ""}` };
  }
  if (unified === "error" || BROKEN_OFF.test(raw ?? "")) {
    return { reason: "error", detail: `the server broke off the reply (${raw ?? unified})` };
  }
  // A call that was cut short gets an error as its result, and the model can try again.
  if (content.some((part) => part.type === "tool-call")) return undefined;
  if (unified === "tool-calls")
    return { reason: "garbled", detail: "the server announced a tool call, and sent none that can be read" };
  return unified === "length" ? { reason: "limit", detail: "a reply reached the token limit" } : undefined;
}
