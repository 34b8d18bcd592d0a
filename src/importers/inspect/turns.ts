import { textsIn } from "../../core/input/plain-data.js";
import { asRecord, type Fields, recordsIn } from "../fields.js";
import type { Content } from "./content.js";
import { readChoice, readInput } from "./events.js";

/** A logged message, with what only the events know of it. */
export interface Turn {
  message: Fields;
  /** The model event that gave it. */
  event?: Fields;
  /** It comes straight after a call that the agent's scaffold took out. */
  followsSubmit?: boolean;
}

/** One from the sample's input is a worked example. */
export const isOwnReply = ({ role, source }: Fields): boolean => role === "assistant" && source !== "input";

interface Reply {
  event: Fields;
  /** Among the events. */
  position: number;
  message: Fields;
  text: string;
  calls: Fields[];
}

/** A sample's conversation, with the submit calls and their results that the `react` agent takes out of it. */
export function readTurns(sample: Fields, events: Fields[], content: Content): Turn[] {
  const messages = readMessages(sample, events);
  const replies = events.flatMap((event, position): Reply[] => {
    if (event.event !== "model" || event.error) return [];
    const message = asRecord(readChoice(event.output).message);
    return [
      {
        event,
        position,
        message,
        text: content.spoken(message.content).trim(),
        calls: recordsIn(message.tool_calls),
      },
    ];
  });
  const byId = new Map(replies.filter(({ message }) => message.id).map((reply) => [reply.message.id, reply]));
  const kept = new Set(messages.map(({ id }) => id).filter(Boolean));
  const resultOf = (call: Fields, { position }: Reply): Fields | undefined =>
    events.find((event, index) => index > position && event.event === "tool" && event.id === call.id);

  /** The scaffold gives a message that it edits a new id, and adds the submitted answer to its text. */
  const isOriginalOf = (reply: Reply, text: string, calls: Fields[]): boolean => {
    if (!text.startsWith(reply.text) || kept.has(reply.message.id)) return false;
    const removed = missingFrom(calls, reply.calls);
    if (reply.calls.length - removed.length !== calls.length) return false;
    if (text === reply.text) return true;
    const answers = removed.flatMap((call) => [resultOf(call, reply)?.result, ...textsIn(call.arguments)]);
    return answers.some((answer) => {
      const ending = content.spoken(answer).trim();
      return ending !== "" && text.endsWith(ending);
    });
  };

  const turns: Turn[] = [];
  let results: Turn[] = [];
  let passed = -1;
  for (const message of messages) {
    const followsSubmit = results.length > 0;
    if (message.role !== "tool") turns.push(...results.splice(0));
    else results = results.filter((result) => result.message.tool_call_id !== message.tool_call_id);
    if (!isOwnReply(message)) {
      turns.push({ message, followsSubmit });
      continue;
    }
    const calls = recordsIn(message.tool_calls);
    const text = content.spoken(message.content).trim();
    const sameId = byId.get(message.id);
    const reply =
      sameId && sameId.position > passed
        ? sameId
        : replies.find((candidate) => candidate.position > passed && isOriginalOf(candidate, text, calls));
    passed = reply?.position ?? passed;
    const removed = reply && reply.calls.length > calls.length ? missingFrom(calls, reply.calls) : [];
    turns.push({ message: reply && removed.length > 0 ? reply.message : message, event: reply?.event });
    results = removed.flatMap((call) => {
      const event = reply && resultOf(call, reply);
      const result = { role: "tool", tool_call_id: call.id, function: call.function };
      return event ? [{ message: { ...result, content: event.result, error: event.error } }] : [];
    });
  }
  return [...turns, ...results];
}

function missingFrom(calls: Fields[], original: Fields[]): Fields[] {
  return original.filter(
    (call) => !calls.some((other) => other.id === call.id && other.function === call.function),
  );
}

/** A solver that fails, or that calls the model by itself, may leave its conversation out of `messages`. */
function readMessages(sample: Fields, events: Fields[]): Fields[] {
  const messages = recordsIn(sample.messages);
  if (messages.some(isOwnReply)) return messages;
  let longest: Fields[] = [];
  for (const event of events) {
    if (event.event !== "model" || event.role) continue;
    const reply = event.error || event.pending ? [] : recordsIn([readChoice(event.output).message]);
    const conversation = [...readInput(event, sample), ...reply];
    if (conversation.length >= longest.length) longest = conversation;
  }
  if (longest.some(isOwnReply)) return longest;
  const { input } = sample;
  const prompt = typeof input === "string" ? [{ role: "user", content: input }] : recordsIn(input);
  const output = sample.error ? [] : recordsIn([readChoice(sample.output).message]);
  return [...(messages.length > 0 ? messages : prompt), ...output];
}
