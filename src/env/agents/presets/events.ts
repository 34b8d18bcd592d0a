import { jsonIn } from "../../../core/input/plain-data.js";
import { asRecord, type Fields } from "../../../importers/fields.js";
import type { AgentReply } from "../own/launcher.js";

export interface EventReader {
  /** What an event says to the user, if anything. */
  textOf(event: Fields): string;
  /** What was said before such an event was not the last reply. */
  startsAnew(event: Fields): boolean;
  failureOf(event: Fields): string;
}

/** The last reply of an agent that prints its events as JSON Lines. */
export function answerInEvents({ reply, ending }: AgentReply, reader: EventReader): AgentReply {
  const events = reply.split("\n").map((line) => asRecord(jsonIn(line)));
  const failure = events.map(reader.failureOf).findLast(Boolean);
  const last = events.slice(events.findLastIndex(reader.startsAnew) + 1);
  return {
    reply: last.map(reader.textOf).join("").trim(),
    ending:
      failure && ending?.reason !== "limit"
        ? { reason: "error", detail: `the agent failed: ${failure.slice(0, 200)}` }
        : ending,
  };
}
