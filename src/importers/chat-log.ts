import { isRecord } from "../input/plain-data.js";
import { exchangeIn, isApiResponse } from "./chat-exchange.js";
import { isChatMessage } from "./chat-messages.js";
import { chatAttempts } from "./chat-record.js";
import { eachRecord } from "./each-record.js";
import { type Fields, listOf, pick, recordOf } from "./fields.js";
import type { Importer, JsonLog, LogItem } from "./importer.js";

/** Conversations in OpenAI's or Anthropic's messages, in the many wrappings that people keep them in. */
export const chatLog: Importer = {
  recognises: (log) => isOneConversation(log) || log.preview.some(isChatRecord) || bulkKey(log) !== undefined,
  read: (log) => (isOneConversation(log) ? readOneConversation(log) : readRecords(log)),
};

function isOneConversation({ shape, preview }: JsonLog): boolean {
  const isTurn = (value: unknown): boolean =>
    isChatMessage(value) &&
    !isApiResponse(value) &&
    ["content", "tool_calls", "call_id"].some((key) => key in value);
  return shape !== "object" && preview.some(isTurn);
}

/** Invariant Explorer puts an object with only `metadata` before a file's traces, and before a trace's messages. */
function isHeader(value: unknown): value is Fields {
  return isRecord(value) && isRecord(value.metadata) && Object.keys(value).length === 1;
}

function asRecord(value: unknown): Fields {
  if (!Array.isArray(value)) return recordOf(value);
  return isHeader(value[0]) ? { ...value[0], messages: value.slice(1) } : { messages: value };
}

function isChatRecord(value: unknown): boolean {
  const exchange = exchangeIn(asRecord(value));
  return (
    exchange !== undefined && (exchange.history.length + exchange.replies.length > 0 || exchange.error !== "")
  );
}

/** The key under which an object lists its conversations. */
function bulkKey({ head }: JsonLog): string | undefined {
  return isChatRecord(head)
    ? undefined
    : Object.keys(head).find((key) => listOf(head[key]).slice(0, 5).some(isChatRecord));
}

async function* readOneConversation(log: JsonLog): AsyncIterable<LogItem> {
  const items: unknown[] = [];
  yield* eachRecord(log.records(), (value, position) => {
    const { role, type } = recordOf(value);
    if (typeof (role ?? type) !== "string" && !(position === 1 && isHeader(value)))
      throw new Error("a message has no role");
    items.push(value);
    return [];
  });
  const record = asRecord(items);
  const exchange = exchangeIn(record);
  if (exchange) yield* chatAttempts(record, exchange, 1);
}

async function* readRecords(log: JsonLog): AsyncIterable<LogItem> {
  const key = bulkKey(log);
  const shared = key === undefined ? {} : pick(log.head, ["model", "suite", "benchmark", "dataset"]);
  let requests = 0;

  yield* eachRecord(key === undefined ? log.records() : log.items(key), (value, position) => {
    if (isHeader(value)) return [];
    const record = { ...shared, ...asRecord(value) };
    const exchange = exchangeIn(record);
    if (!exchange) throw new Error("it has no list of messages and no API response");
    if (isBatchRequest(record) && exchange.replies.length === 0 && exchange.error === "") {
      requests++;
      return [];
    }
    return chatAttempts(record, exchange, position);
  });

  if (requests > 0) yield { note: `batch requests hold no reply, and are left out: ${requests}` };
}

function isBatchRequest(record: Fields): boolean {
  return "custom_id" in record && ("body" in record || "params" in record);
}
