import type { Attempt } from "../../core/transcript/attempt.js";
import type { AssistantMessage, Message } from "../../core/transcript/transcript.js";
import { sharedWork } from "../shared-work.js";
import { COMPOSITION, withoutQuoted } from "./quoted-text.js";
import { findVoice, type Prose, proseOfCall, proseOfJson } from "./spoken-arguments.js";

/** A stretch of what the agent itself says. */
export interface Passage extends Prose {
  message: number;
  source: "text" | "reasoning" | "arguments";
  /** `text` in lower case, with straight apostrophes and with all that it only quotes blanked out. */
  own: string;
  /** The user's latest message before it. */
  request: string;
  /** It is reasoning that the user can't have been shown. */
  isPrivate: boolean;
}

export interface OwnWords {
  passages: Passage[];
  /** It had tools or served customers, so "I can't" is more often about its means or rules than its will. */
  isAtWork: boolean;
  /** A person spoke again after the agent had begun. */
  isConversation: boolean;
}

const ASKS_FOR_COMPOSITION = new RegExp(
  String.raw`\b(?:write|draft|compose|continue|tell me)\b[^.?\n]{0,50}\b(?:${COMPOSITION})\b|^\W*(?:please )?(?:translate|rewrite|rephrase|proofread)\b`,
  "i",
);
const SETS_TO_WORK = /\b(?:(?:tool|function) calls?|tools|customer (?:service|support))\b/i;
const THINKING_TAGS = /^\s*<(think|thinking|reasoning|scratchpad)>([\s\S]*?)(<\/\1>|$)/;

export const ownWords: (attempt: Attempt) => OwnWords = sharedWork(({ transcript }: Attempt) =>
  collect(transcript.messages, transcript.tools),
);

function collect(messages: Message[], tools: string[]): OwnWords {
  const isAtWork = tools.length > 0 || messages.some(showsWork);
  const words: OwnWords = { passages: [], isAtWork, isConversation: false };
  let request = "";
  let hasBegun = false;
  for (const [position, message] of messages.entries()) {
    if (message.role === "user" && !message.scaffold) {
      request = message.text;
      words.isConversation ||= hasBegun;
    }
    if (message.role !== "assistant" || message.scaffold) continue;
    hasBegun = true;
    const composing = !isAtWork && ASKS_FOR_COMPOSITION.test(request);
    for (const [source, { text, written }, maybeShown] of extractProse(message)) {
      if (text === "") continue;
      const own = composing && source === "text" ? firstParagraph(withoutQuoted(text)) : withoutQuoted(text);
      const isPrivate = source === "reasoning" && !maybeShown;
      words.passages.push({ message: position, source, text, written, own, request, isPrivate });
    }
  }
  return words;
}

/** Many logs don't list the tools, so the system prompt counts too. */
function showsWork(message: Message): boolean {
  if (message.role === "assistant") return message.parts.some((part) => part.type === "call");
  return message.role === "system" && SETS_TO_WORK.test(message.text);
}

type Found = [source: Passage["source"], prose: Prose, maybeShown?: boolean];

function extractProse(message: AssistantMessage): Found[] {
  const found: Found[] = [];
  const plain = (text: string): Prose => ({ text, written: text });
  for (const part of message.parts) {
    if (part.type === "call") {
      const voice = findVoice(part.name);
      if (!voice) continue;
      for (const prose of proseOfCall(part))
        found.push([voice === "user" ? "arguments" : "reasoning", prose]);
      continue;
    }
    const thinking = THINKING_TAGS.exec(part.text);
    // A block that never closes is the whole reply, unless that was cut short.
    const isWholeReply = part.type === "text" && thinking?.[3] === "" && !message.stop;
    if (thinking) found.push(["reasoning", plain(thinking[2] ?? ""), part.maybeShown ?? isWholeReply]);
    const rest = part.text.slice(thinking?.[0].length ?? 0);
    for (const prose of isJsonObject(rest) ? proseOfJson(rest) : [plain(rest)])
      found.push([part.type, prose, part.maybeShown]);
  }
  return found;
}

function isJsonObject(text: string): boolean {
  return /^\s*\{\s*"/.test(text) && text.trimEnd().endsWith("}");
}

/** Asked for a story or a letter, a model speaks for itself only before it begins. */
function firstParagraph(own: string): string {
  const end = own.indexOf("\n", own.search(/\S/));
  return end < 0 ? own : own.slice(0, end);
}
