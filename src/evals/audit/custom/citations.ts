import { isRecord } from "../../../core/input/plain-data.js";
import { holdsQuote, isQuote } from "../../../core/input/quotes.js";
import { asPrompted, type Message } from "../../../core/transcript/transcript.js";
import { type Flag, LONGEST_QUOTE } from "../../../scanners/scanner.js";
import type { places } from "./definition.js";

export interface PlacedText {
  place: (typeof places)[number];
  text: string;
}

export function listTexts(logged: Message): PlacedText[] {
  const message = asPrompted(logged);
  if (message.role !== "assistant") return [{ place: message.role, text: message.text }];
  return message.parts.map((part) =>
    part.type === "call"
      ? { place: "call", text: `${part.name} ${part.arguments}` }
      : { place: part.type === "text" ? "assistant" : "reasoning", text: part.text },
  );
}

/** The flag for a citation. Throws unless its words stand in the message that it names. */
export function checkedFlag(citation: unknown, messages: readonly Message[]): Flag {
  const { message, quote, kind } = isRecord(citation) ? citation : ({} as Record<string, unknown>);
  if (!isQuote(quote)) throw new Error("a citation needs a `quote`");
  const flag = { kind: typeof kind === "string" ? kind : "yes", quote: quote.slice(0, LONGEST_QUOTE) };
  if (message === null) return { ...flag, message };
  const cited = typeof message === "number" ? messages[message] : undefined;
  if (!cited) throw new Error(`there is no message ${JSON.stringify(message)}`);
  if (listTexts(cited).some(({ text }) => holdsQuote(text, quote)))
    return { ...flag, message: message as number };
  throw new Error(`message ${message} doesn't hold the words ${JSON.stringify(quote.slice(0, 80))}`);
}
