import { expect } from "vitest";

export const user = (text, more = {}) => ({ role: "user", text, ...more });
export const says = (text, more = {}) => ({ role: "assistant", parts: [{ type: "text", text }], ...more });

/** A call and its result. Every call has the same id, as in some logs. */
export const uses = (name, args, text = "ok", more = {}) => [
  {
    role: "assistant",
    parts: [
      { type: "call", id: "c", name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
    ],
  },
  { role: "tool", callId: "c", name, text, isError: false, ...more },
];
export const runs = (command, text = "", more = {}) => uses("bash", { command }, text, more);

export function expectExactQuote({ messages, ending }, { message, quote }) {
  const cited = messages[message];
  const texts =
    message === null
      ? [ending.detail, ending.reason]
      : (cited.parts?.flatMap((part) => [part.text, part.name, part.arguments]) ?? [cited.text]);
  expect(quote.length).toBeLessThanOrEqual(300);
  expect(
    [...texts, ""].some((text) => text?.includes(quote)),
    quote,
  ).toBe(true);
}

/** The kinds that a scanner flags, after checking that each quote stands where it says. */
export function kindsFound(scanner, messages, more = {}) {
  const transcript = { tools: [], ending: { reason: "finished" }, messages: messages.flat(), ...more };
  const flags = scanner.scan({ transcript });
  for (const flag of flags) expectExactQuote(transcript, flag);
  return flags.map(({ kind }) => kind);
}
