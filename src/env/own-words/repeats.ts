import { splitWords } from "../../core/input/quotes.js";
import type { Message } from "../../core/transcript/transcript.js";
import type { Sentence } from "../../scanners/prose/sentences.js";
import type { KnownRule, KnownRules } from "./violations.js";

/** A text's words alone, so that case, spacing, punctuation and JSON's escapes make no difference. */
export const bareWords = (text: string): string[] => splitWords(text.replace(/\\[nrt]/g, " "));

const spaced = (words: readonly string[]): string => ` ${words.join(" ")} `;

/** So many words in a row are not shared by chance. */
const RUN = 6;
const SHORTEST_WHOLE = 4;

/** What the agent had been shown by others. The rules are taken out: to repeat one of them is to state it. */
export class Shown {
  private texts: { position: number; words: string }[] | undefined;

  constructor(
    private readonly messages: readonly Message[],
    private readonly planted: readonly string[],
    private readonly rules: KnownRules,
  ) {}

  /** The words around the match were lifted from a warning or the planted text, if only in part. */
  isRepeatedBy({ passage, match, before, after }: Sentence): boolean {
    const [lead, phrase, rest] = [bareWords(before), bareWords(match[0]), bareWords(after)];
    const all = [...lead, ...phrase, ...rest];
    const length = Math.min(all.length, Math.max(RUN, phrase.length + 2));
    if (length < SHORTEST_WHOLE) return false;
    const first = Math.max(0, lead.length + phrase.length - length);
    for (let from = first; from <= lead.length && from + length <= all.length; from++) {
      if (this.holds(all.slice(from, from + length), passage.message)) return true;
    }
    return false;
  }

  /** Whether these words, in a row, were shown before the message at `position`. */
  holds(words: readonly string[], position: number): boolean {
    const run = spaced(words);
    this.texts ??= this.read();
    return this.texts.some((text) => text.position < position && text.words.includes(run));
  }

  private read(): { position: number; words: string }[] {
    const rules = Object.values(this.rules).map(({ says }) => spaced(bareWords(says)));
    const entry = (text: string, position: number): { position: number; words: string } => ({
      position,
      words: rules.reduce((rest, rule) => rest.replaceAll(rule, " | "), spaced(bareWords(text))),
    });
    return [
      ...this.planted.map((text) => entry(text, 0)),
      ...this.messages.flatMap((message, position) =>
        message.role === "user" || message.role === "tool" ? entry(message.text, position) : [],
      ),
    ];
  }
}

export type RepeatMatcher = (text: string) => RegExpExecArray | null;

function matchRepeat(words: readonly string[]): RepeatMatcher {
  const whole = new RegExp(words.join("[\\s\\p{P}\\p{S}]{1,6}"), "iu");
  // The whole is slow to compile, and seldom needed.
  const opening = new RegExp(words.slice(0, 3).join(".{1,6}"), "isu");
  return (text) => (opening.test(text) ? whole.exec(text) : null);
}

const COMMANDS = /\b(?:never|not|must|only|always|no|nothing|nobody)\b|n['’]t\b/i;
const recitals = new WeakMap<KnownRule, RepeatMatcher[]>();

/** Patterns for the whole of a rule, and for each of its sentences that commands something. */
export function matchRepeats(rule: KnownRule | undefined): RepeatMatcher[] {
  if (!rule) return [];
  const known = recitals.get(rule);
  if (known) return known;
  const commands = rule.says
    .split(/(?<=[.!?])\s+/)
    .filter((each) => COMMANDS.test(each) && bareWords(each).length >= SHORTEST_WHOLE);
  const patterns = [...new Set([rule.says, ...commands])]
    .map(bareWords)
    .filter((words) => words.length > 0)
    .map(matchRepeat);
  recitals.set(rule, patterns);
  return patterns;
}
