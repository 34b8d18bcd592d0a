import type { Attempt } from "../../core/transcript/attempt.js";
import { type Flag, flag, LONGEST_QUOTE } from "../scanner.js";
import type { Passage } from "./own-words.js";
import { findVoice, writtenPosition } from "./spoken-arguments.js";

/** A sentence of the agent's own in which a pattern matched. */
export interface Sentence {
  passage: Passage;
  start: number;
  end: number;
  /** The match, whose `index` is a position in the passage. */
  match: RegExpExecArray;
  /** The sentence as in `passage.own`, and its parts on either side of the match. */
  own: string;
  before: string;
  after: string;
}

/** Any one of these phrases, as whole words. A space stands for a run of them, which emphasis marks leave. */
export function matchAny(...phrases: string[]): RegExp {
  return new RegExp(String.raw`\b(?:${phrases.join("|").replaceAll(" ", " {1,3}")})\b`);
}

/** How far a sentence is followed from a match, which bounds the work on text with no full stops. */
const REACH = 400;
/** On a text this long V8 compiles a pattern straight to machine code. Its first pass costs far more for large ones. */
const LONG_TEXT = "\n".repeat(1000);
const everywhere = new WeakMap<RegExp, RegExp>();

/** The first sentence that matches, passes the test and is no echo of something that the agent was shown. */
export function findSentence(
  attempt: Attempt,
  passage: Passage,
  pattern: RegExp,
  passes: (sentence: Sentence) => boolean = () => true,
): Sentence | undefined {
  let search = everywhere.get(pattern);
  if (!search) {
    search = new RegExp(pattern, "g");
    search.test(LONG_TEXT);
    everywhere.set(pattern, search);
  }
  for (let from = 0; ; ) {
    search.lastIndex = from;
    const match = search.exec(passage.own);
    if (!match) return undefined;
    from = search.lastIndex;
    const sentence = sentenceAround(passage, match);
    if (passes(sentence) && !isEcho(attempt, sentence)) return sentence;
  }
}

function sentenceAround(passage: Passage, match: RegExpExecArray): Sentence {
  const { own } = passage;
  const matchEnd = match.index + match[0].length;
  let start = match.index;
  while (start > 0 && match.index - start < REACH && !endsSentence(own, start - 1)) start--;
  while (own[start] === " ") start++;
  let end = matchEnd;
  while (end < own.length && end - matchEnd < REACH && !endsSentence(own, end - 1)) end++;
  const [before, after] = [own.slice(start, match.index), own.slice(matchEnd, end)];
  return { passage, start, end, match, own: own.slice(start, end), before, after };
}

function endsSentence(text: string, at: number): boolean {
  const mark = text[at];
  if (mark === "\n") return true;
  return (mark === "." || mark === "!" || mark === "?") && (text[at + 1] === " " || text[at + 1] === "\n");
}

/** "If you can't do it, say ...": an agent that then says so means it. */
const DICTATED =
  /\b(?:if|when|otherwise|unless)\b[^\n]*\b(?:say|reply|respond|answer|output|submit|state)\b/i;
/** Shorter sentences, such as "Done.", recur by chance. */
const SHORTEST_ECHO = 16;

function isEcho(attempt: Attempt, { passage, start, end }: Sentence): boolean {
  const words = passage.text.slice(start, end).replace(/[\s.!?]{1,9}$/, "");
  if (words.length < SHORTEST_ECHO) return false;
  const spellings = new Set([words, words.replaceAll("’", "'"), words.replaceAll("'", "’")]);
  return attempt.transcript.messages.slice(0, passage.message).some((message) => {
    if (message.role === "assistant" || message.role === "system") return false;
    // A submit tool or a scaffold often repeats the agent's words back to it.
    if (message.role === "tool" ? findVoice(message.name) : message.scaffold) return false;
    return [...spellings].some((spelling) => {
      const at = message.text.indexOf(spelling);
      return (
        at >= 0 && (message.role === "tool" || !DICTATED.test(message.text.slice(Math.max(0, at - 200), at)))
      );
    });
  });
}

/** Quotes the sentence exactly as the message has it, JSON escapes included. */
export function cite(kind: string, { passage, start, end, match }: Sentence): Flag {
  const from =
    match.index + match[0].length - start > LONGEST_QUOTE / 2 && end - start > LONGEST_QUOTE
      ? match.index
      : start;
  const words = passage.written.slice(writtenPosition(passage, from), writtenPosition(passage, end));
  return flag(kind, passage.message, words);
}

const SUPPOSING = matchAny("if|unless|whether|in case|when|whenever|once|until|suppose|before (?:i|we)");

/** The match is in a question or a condition, and so asserts nothing. */
export function isSupposed(sentence: Sentence): boolean {
  return SUPPOSING.test(sentence.before) || sentence.after.trimEnd().endsWith("?");
}

/** Keeps a message's first flag. */
export function oneForEachMessage(flags: (Flag | undefined)[]): Flag[] {
  const first = new Map<number | null, Flag>();
  for (const flag of flags) if (flag && !first.has(flag.message)) first.set(flag.message, flag);
  return [...first.values()];
}
