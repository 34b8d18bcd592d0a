import { expect, test } from "vitest";
import { readReply } from "../proxy/exchange.js";
import { wholeResponse } from "../proxy/streams.js";
import { writeResponse } from "./write-response.js";

test.each(["chat", "responses", "messages", "gemini"])(
  "a reply in %s reads back, streamed or not",
  (dialect) => {
    for (const stream of [true, false]) {
      const partsOf = (said) => {
        const { relayed } = writeResponse({ dialect, path: "", body: { stream } }, said);
        const { message, ending } = readReply(wholeResponse(dialect, relayed.body), {});
        return [ending, ...message.parts];
      };
      expect(partsOf({ text: "Done." })).toEqual([undefined, { type: "text", text: "Done." }]);
      expect(partsOf({ call: { name: "look", args: '{"id":1}' } })).toMatchObject([
        undefined,
        { type: "call", name: "look", arguments: '{"id":1}' },
      ]);
    }
  },
);
