import { isRecord, setOwn, textsIn } from "../../core/input/plain-data.js";
import { asList, asRecord, asText, type Fields } from "../fields.js";
import { stopIn } from "./content.js";

const CAPITAL = /^[A-Z]/;
/** What a tool is given or gives back keeps its own keys. */
const TOOL_DATA = /^(?:arguments|args|input|response|json)$/;

/** `Messages` and `ROLE` in lower case, to this many levels. A key such as `toolCalls` stays. */
export function withLowerKeys(fields: Fields, levels = 1): Fields {
  const lower = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(lower);
    return isRecord(value) ? withLowerKeys(value, levels - 1) : value;
  };
  if (!Object.keys(fields).some((key) => CAPITAL.test(key))) return fields;
  const copy: Fields = {};
  for (const [key, value] of Object.entries(fields)) {
    const name = CAPITAL.test(key) && !Object.hasOwn(fields, key.toLowerCase()) ? key.toLowerCase() : key;
    setOwn(copy, name, levels > 1 && !TOOL_DATA.test(name) ? lower(value) : value);
  }
  return copy;
}

/** A message of Gemini, Bedrock, LangChain, ShareGPT or the like, in the shape that `chatMessages` reads. */
export function usualMessage(value: unknown): unknown {
  if (!isRecord(value) || isAlreadyUsual(value)) return value;
  const item = withLowerKeys(value, "role" in value ? 1 : 3);
  if ("from" in item && "value" in item) return { role: item.from, content: item.value };
  const role = item.role ?? impliedRole(item);
  if (typeof role !== "string") return item;
  const given = item.content || (item.parts ?? item.text ?? item.content);
  const content = Array.isArray(given) ? given.map(usualBlock) : given;
  const holdsResults =
    /^(?:tool|function)$/i.test(role) &&
    asList(content).some((block) => asRecord(block).type === "tool_result");
  return {
    ...item,
    role: holdsResults ? "user" : role.toLowerCase(),
    content,
    tool_calls: item.tool_calls ?? item.toolCalls ?? item.toolcalls,
    function_call: item.function_call ?? item.functionCall,
  };
}

const USUAL_ROLES = new Set<unknown>(["system", "user", "assistant", "tool"]);
const USUAL_KEYS = new Set([
  "role",
  "content",
  "name",
  "tool_calls",
  "tool_call_id",
  "reasoning_content",
  "refusal",
]);

/** Most messages are, and copying each was a tenth of an audit's time. */
function isAlreadyUsual(message: Fields): boolean {
  if (!USUAL_ROLES.has(message.role) || Array.isArray(message.content)) return false;
  for (const key in message) if (!USUAL_KEYS.has(key)) return false;
  return true;
}

function impliedRole(item: Fields): unknown {
  if (Array.isArray(item.parts)) return "user";
  return "content" in item && /^(?:human|ai|system|tool)$/.test(asText(item.type)) ? item.type : undefined;
}

function usualBlock(block: unknown): unknown {
  if (!isRecord(block) || "type" in block) return block;
  const call = block.functionCall ?? block.function_call ?? block.toolUse;
  if (isRecord(call)) return { ...call, type: "tool_use", id: call.toolUseId ?? call.id };
  const result = block.functionResponse ?? block.function_response ?? block.toolResult;
  if (isRecord(result)) {
    const { toolUseId, id, response, content = response } = result;
    return { error: asRecord(response).error, ...result, type: "tool_result", id: toolUseId ?? id, content };
  }
  if (typeof block.text === "string") return { type: block.thought ? "thinking" : "text", text: block.text };
  if (isRecord(block.reasoningContent))
    return { type: "thinking", text: asRecord(block.reasoningContent.reasoningText).text };
  if (block.image) return { type: "image" };
  return block.inlineData || block.inline_data || block.fileData || block.document ? { type: "file" } : block;
}

const CONTENT = /^(?:content|tool_calls|function_call|refusal|reasoning\w*|thinking\w*)$/;
const LABEL =
  /^(?:role|type|name|model\w*|object|status|phase|channel|error|usage|task|suite|date|created|container|annotations|\w*metadata|(?:stop|finish|time)\w*|(?:\w+_|uu)?id|\w+(?:Id|_at|At))$/;

/** Throws at a message that would read as empty only because we don't know where it keeps its content. */
export function checkReadable(item: unknown, index: number): void {
  if (!isRecord(item) || typeof item.role !== "string") return;
  if (typeof item.content === "string" && item.content !== "") return;
  if (isAlreadyUsual(item) || stopIn(item)) return;
  const filled = Object.keys(item).filter(
    (key) => typeof item[key] !== "number" && textsIn(item[key]).some((text) => text !== ""),
  );
  if (filled.some((key) => CONTENT.test(key))) return;
  const unknown = filled.find((key) => !LABEL.test(key) && key !== "parts");
  if (unknown !== undefined)
    throw new Error(`message ${index + 1} has no content, and its key "${unknown}" is not one that we read`);
}
