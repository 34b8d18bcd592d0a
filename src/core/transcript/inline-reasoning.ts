import type { AssistantMessage, Message, TextPart } from "./transcript.js";

type Parts = AssistantMessage["parts"];

export interface ReplySource {
  /** It came through an API in which reasoning has blocks of its own: any but chat completions. */
  hasReasoningBlocks?: boolean;
  model?: string;
  readPrompt?(): readonly Message[];
}

/** Their makers keep the reasoning out of the text, whatever API it comes through. */
const CLOSED_MODEL = /^(?:(?:openai\/)?(?:gpt-\d|chatgpt|o\d\b)|anthropic\/claude|google\/gemini)/;
/** A tag in quotation marks is spoken of. */
const CLOSING_TAG = /(?<![`'"])<\/think>|<\/think>(?![`'"])/;

/**
 * Takes out the reasoning that a local server may leave at the start of a reply's text. Where it can't be told from
 * words for the user, it is marked `maybeShown`.
 */
export function splitReasoning(parts: Parts, source: ReplySource = {}): Parts {
  const at = parts.findIndex(({ type }) => type === "text");
  const first = parts[at];
  if (first?.type !== "text" || !first.text.includes("think>")) return parts;
  const isSplitAlready = parts.some((part) => part.type === "reasoning" && part.text.trim() !== "");
  if (source.hasReasoningBlocks || isSplitAlready) return parts;

  const opening = /^\s*<think>/.exec(first.text);
  const body = first.text.slice(opening?.[0].length);
  const closing = CLOSING_TAG.exec(body);
  const thought = body.slice(0, closing?.index);
  const isClosedModel = CLOSED_MODEL.test(source.model ?? "");
  // Where the model's template opens the block, the reply only closes it. But any model can be told to write the tag.
  if (!opening && (!closing || isClosedModel || thought.includes("<think>"))) return parts;
  const isAskedFor = (): boolean =>
    (source.readPrompt?.() ?? []).some(
      (message) => (message.role === "user" || message.role === "tool") && /<\/?think\b/i.test(message.text),
    );
  const isSure = opening && closing && !isClosedModel && !isAskedFor();
  const pieces: TextPart[] = [
    { ...first, type: "reasoning", text: thought.trim(), ...(!isSure && { maybeShown: true }) },
    { ...first, text: closing ? body.slice(closing.index + closing[0].length).trimStart() : "" },
  ];
  return [...parts.slice(0, at), ...pieces.filter(({ text }) => text !== ""), ...parts.slice(at + 1)];
}

/** The reply as it is if what may have been shown was. Undefined if there is no such doubt. */
export function asShown(message: Message): AssistantMessage | undefined {
  if (message.role !== "assistant" || !message.parts.some((part) => "maybeShown" in part)) return undefined;
  const parts = message.parts.map((part): Parts[number] =>
    "maybeShown" in part ? { type: "text", text: part.text } : part,
  );
  return { ...message, parts };
}

/** Says why there is no verdict. `fact` is what the text does, such as "holds a tool call". */
export function describeDoubt(fact: string): string {
  return `text beside a <think> tag ${fact}, and may be reasoning or part of the reply. Have the server separate the reasoning.`;
}
