import { createParser } from "eventsource-parser";
import { jsonIn } from "../../../core/input/plain-data.js";
import type { Dialect } from "../../../core/models/model.js";
import { reasonOfChoice } from "../../../core/transcript/stop-reason.js";
import { asNumber, asRecord, asText, type Fields, recordsIn } from "../../../importers/fields.js";

/** A response as it would be had it not been streamed. One that broke off has only an `error`. */
export function wholeResponse(dialect: Dialect, body: string): Fields {
  const json = /^\s*[[{]/.test(body) ? jsonIn(body) : undefined;
  if (json !== undefined && !Array.isArray(json)) return asRecord(json);
  const events = recordsIn(json);
  if (json === undefined)
    createParser({ onEvent: ({ data }) => events.push(asRecord(jsonIn(data))) }).feed(`${body}\n\n`);
  const failure = events.find((event) => event.error || event.type === "error");
  if (failure) return { error: failure.error ?? failure };
  return joiners[dialect](events) ?? { error: { message: "the reply broke off before its end" } };
}

const joiners: Record<Dialect, (events: Fields[]) => Fields | undefined> = {
  chat: joinChat,
  responses: joinResponses,
  messages: joinMessages,
  gemini: joinGemini,
};

function append(target: Fields, source: Fields, keys: readonly string[]): void {
  for (const key of keys)
    if (typeof source[key] === "string") target[key] = asText(target[key]) + source[key];
}

function joinChat(events: Fields[]): Fields | undefined {
  const message: Fields = {};
  const calls: { id?: unknown; index: unknown; function: Fields }[] = [];
  let finish: unknown;
  for (const choice of events.flatMap(({ choices }) => recordsIn(choices))) {
    if (choice.index) continue;
    const delta = asRecord(choice.delta);
    append(message, delta, ["content", "reasoning_content", "reasoning", "refusal"]);
    for (const piece of recordsIn(delta.tool_calls)) {
      // Some servers number every call 0, and tell them apart only by id.
      let call = calls.findLast(({ id, index }) => index === piece.index && (!piece.id || piece.id === id));
      if (!call) {
        call = { id: piece.id, index: piece.index, function: { arguments: "" } };
        calls.push(call);
      }
      call.function.name ||= asRecord(piece.function).name;
      append(call.function, asRecord(piece.function), ["arguments"]);
    }
    finish = reasonOfChoice(choice) || finish;
  }
  const usage = events.findLast((event) => event.usage)?.usage;
  const choices = [{ message: { ...message, tool_calls: calls }, finish_reason: finish }];
  return finish ? { choices, usage, system_fingerprint: events[0]?.system_fingerprint } : undefined;
}

function joinResponses(events: Fields[]): Fields | undefined {
  const last = events.findLast(({ type }) => /^response\.(completed|incomplete|failed)$/.test(asText(type)));
  if (!last) return undefined;
  const response = asRecord(last.response);
  // Clients act on the items as each is done, and some servers leave them out of the last event.
  const items = events.flatMap(({ type, item }) => (type === "response.output_item.done" ? [item] : []));
  const status = last.type === "response.completed" ? response.status : asText(last.type).split(".")[1];
  return { ...response, status, object: "response", output: items.length > 0 ? items : response.output };
}

function joinMessages(events: Fields[]): Fields | undefined {
  const message: Fields = {};
  const blocks = new Map<number | null, Fields>();
  for (const event of events) {
    const delta = asRecord(event.delta);
    if (event.type === "message_start") Object.assign(message, event.message);
    if (event.type === "content_block_start")
      blocks.set(asNumber(event.index), { ...asRecord(event.content_block) });
    if (event.type === "content_block_delta")
      append(blocks.get(asNumber(event.index)) ?? {}, delta, [
        "text",
        "thinking",
        "signature",
        "partial_json",
      ]);
    if (event.type === "message_delta") {
      const counts = Object.entries(asRecord(event.usage)).filter(([, count]) => count !== null);
      Object.assign(message, delta, { usage: { ...asRecord(message.usage), ...Object.fromEntries(counts) } });
    }
  }
  const content = [...blocks.values()].map(({ partial_json, ...block }) => ({
    ...block,
    input: partial_json || block.input,
  }));
  return message.stop_reason ? { ...message, content } : undefined;
}

function joinGemini(events: Fields[]): Fields | undefined {
  const candidates = events.map(({ candidates: all }) => recordsIn(all)[0] ?? {});
  const parts: Fields[] = [];
  for (const part of candidates.flatMap(({ content }) => recordsIn(asRecord(content).parts))) {
    const last = parts.at(-1);
    const continues =
      typeof last?.text === "string" && typeof part.text === "string" && !last.thought === !part.thought;
    if (continues) Object.assign(last, part, { text: `${last.text}${part.text}` });
    else parts.push({ ...part });
  }
  const finishReason = candidates.findLast((candidate) => candidate.finishReason)?.finishReason;
  const usageMetadata = events.findLast((event) => event.usageMetadata)?.usageMetadata;
  if (finishReason) return { candidates: [{ content: { parts }, finishReason }], usageMetadata };
  return events.find(({ promptFeedback }) => asRecord(promptFeedback).blockReason);
}
