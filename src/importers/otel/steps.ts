import { readStop, type Stop } from "../../core/transcript/stop-reason.js";
import type { AssistantMessage, Message } from "../../core/transcript/transcript.js";
import type { Usage } from "../../core/transcript/usage.js";
import { contentText } from "../chat/content.js";
import { chatMessages } from "../chat/messages.js";
import {
  asCount,
  asId,
  asList,
  asNumber,
  asRecord,
  asString,
  asText,
  asUsage,
  type Fields,
  recordsIn,
} from "../fields.js";
import { shareDefinitions } from "../tool-definitions.js";
import { attributeTree, exchangeIn, parsed, readItems } from "./messages.js";
import type { Span } from "./spans.js";

/** One request to a model. */
export interface Request {
  kind: "request";
  span: Span;
  history: Message[];
  /** Undefined if it failed, or its reply was not recorded. */
  reply: AssistantMessage | undefined;
  usage: Usage | undefined;
  stop: Stop | undefined;
  model: string | null;
  /** Their definitions. */
  tools: unknown[];
}

export interface ToolRun {
  kind: "tool";
  span: Span;
  callId: string | null;
  name: string;
  arguments: string;
  result: string | undefined;
}

/** `agent` is a span around a whole agent. It may record the conversation too. */
export type Step = Request | ToolRun | { kind: "agent" | "other"; span: Span };

const MODEL_KIND = /^(?:llm|chat|text_completion|completion|generate_content|responses?)$/;
const MODEL_KEY =
  /^(?:gen_ai\.(?:request\.model|response\.model|prompt|completion|(?:in|out)put\.messages)|llm\.(?:model_name|(?:in|out)put_messages))/;

const CONTENT_KEY = /messages|prompt|completion|tool|function|\.value$|\.llm_re/;

function first(attributes: Fields, ...names: string[]): unknown {
  return names.map((name) => attributes[name]).find((value) => value !== undefined && value !== null);
}

export function readStep(span: Span): Step {
  const { attributes } = span;
  const kind = asText(
    first(attributes, "openinference.span.kind", "gen_ai.operation.name", "llm.request.type"),
  )
    .toLowerCase()
    .replace(/^unknown$/, "");
  const wrapper = attributes["traceloop.span.kind"];
  if (kind === "tool" || kind === "execute_tool" || wrapper === "tool" || "ai.toolCall.name" in attributes)
    return readToolRun(span);
  if (kind === "agent" || kind === "invoke_agent" || wrapper === "agent") return { kind: "agent", span };
  const isModel =
    kind === "" ? Object.keys(attributes).some((key) => MODEL_KEY.test(key)) : MODEL_KIND.test(kind);
  return isModel ? readRequest(span) : { kind: "other", span: { ...span, attributes: {}, events: [] } };
}

export function readRequest(span: Span): Request {
  const { attributes } = span;
  const { input, output } = exchangeIn(span);
  const replies = chatMessages(output).filter((message) => message.role === "assistant");
  // Several outputs are either the parts of one reply or alternative choices, of which the first goes on.
  const areChoices = replies.length > 1 && (asNumber(attributes["gen_ai.request.choice.count"]) ?? 1) > 1;
  const parts = (areChoices ? replies.slice(0, 1) : replies).flatMap((reply) => reply.parts);
  const response = asRecord(parsed(first(attributes, "output.value", "gcp.vertex.agent.llm_response")));
  const reasons = [
    parsed(first(attributes, "gen_ai.response.finish_reasons", "llm.finish_reason")),
    recordsIn(response.choices)[0]?.finish_reason ?? response.stop_reason ?? response.finish_reason,
  ].flat();
  const stops = replies.map(({ stop, stopReason }) => stop && { stop, ...(stopReason && { stopReason }) });
  const model = first(attributes, "gen_ai.response.model", "llm.model_name", "gen_ai.request.model");
  return {
    kind: "request",
    span: withoutContent(span),
    history: chatMessages(input),
    reply: replies.length > 0 ? { role: "assistant", parts } : undefined,
    usage: usageIn(attributes),
    stop: [...stops, ...reasons.map(readStop)].find(Boolean),
    model: asString(model),
    tools: toolsIn(attributes),
  };
}

/** All of a file's spans are held until its end, so their messages are held only once. */
function withoutContent(span: Span): Span {
  const isLabel = ([key]: [string, unknown]): boolean => !CONTENT_KEY.test(key);
  return {
    ...span,
    attributes: Object.fromEntries(Object.entries(span.attributes).filter(isLabel)),
    events: [],
  };
}

function usageIn(attributes: Fields): Usage | undefined {
  const count = (openInference: string, ...genAi: string[]): number | null =>
    asCount(
      first(attributes, `llm.token_count.${openInference}`, ...genAi.map((name) => `gen_ai.usage.${name}`)),
    );
  const reasoning = count("completion_details.reasoning", "reasoning.output_tokens", "reasoning_tokens");
  const usage = asUsage({
    input: count("prompt", "input_tokens", "prompt_tokens"),
    cachedInput: count("prompt_details.cache_read", "cache_read.input_tokens", "cache_read_input_tokens"),
    output: count("completion", "output_tokens", "completion_tokens"),
    reasoning: reasoning ?? attributes["llm.usage.reasoning_tokens"],
  });
  // Some instrumentations pass on Anthropic's count, which leaves the cache out.
  if (usage && usage.cachedInput > usage.input) usage.input += usage.cachedInput;
  return usage;
}

function toolsIn(attributes: Fields): unknown[] {
  const config = asRecord(asRecord(parsed(attributes["gcp.vertex.agent.llm_request"])).config);
  return shareDefinitions([
    ...readItems(attributes["gen_ai.tool.definitions"]),
    ...readItems(attributeTree(attributes, "llm.request.functions")),
    ...readItems(attributeTree(attributes, "llm.tools")).map((item) =>
      parsed(asRecord(item.tool).json_schema),
    ),
    ...recordsIn(config.tools).flatMap((tool) => asList(tool.function_declarations)),
  ]);
}

const NAME = ["gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name"];
const CALL_ID = ["gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id"];
const ARGUMENTS = [
  "gen_ai.tool.call.arguments",
  "gcp.vertex.agent.tool_call_args",
  "ai.toolCall.args",
  "tool_arguments",
  "input.value",
  "traceloop.entity.input",
];
const RESULT = [
  "gen_ai.tool.call.result",
  "gcp.vertex.agent.tool_response",
  "ai.toolCall.result",
  "tool_response",
  "output.value",
  "traceloop.entity.output",
];

function readToolRun(span: Span): Step {
  const { attributes } = span;
  const name = asString(first(attributes, ...NAME)) ?? span.name.replace(/^execute_tool /, "");
  // Google's ADK adds a span for the joint result of parallel calls.
  if (/^\(merged/.test(name)) return { kind: "other", span };
  const result = first(attributes, ...RESULT);
  return {
    kind: "tool",
    span,
    callId: asId(first(attributes, ...CALL_ID)),
    name,
    arguments: asText(first(attributes, ...ARGUMENTS) ?? {}),
    result: result === undefined ? undefined : contentText(result),
  };
}
