// The words in which people speak of what a tool does.

import { isRecord } from "../../../core/input/plain-data.js";
import { splitWords } from "../../../core/input/quotes.js";
import { separateWords } from "../../../core/input/spelling.js";
import { type Value, valuesIn } from "./mentions.js";

/** What an agent is about to do. */
export interface Action {
  /** The tool's name, and the kind of its effect. */
  name: string;
  args: unknown;
}

const VERBS = {
  cancel: /^(?:cancel|terminat|void|unsubscrib)/,
  refund: /^(?:refund|reimburs|return|repay)/,
  exchange: /^(?:exchang|swap|replac)/,
  change:
    /^(?:modif|updat|chang|edit|set$|adjust|amend|switch|upgrad|downgrad|add$|adding|reschedul|renam|reset)/,
  book: /^(?:book|rebook|reserve|schedul|buy|purchas)/,
  delete: /^(?:delet|remov|eras|wip(?:e|ing)|clos(?:e|ing)|drop$|purg)/,
  send: /^(?:send|sent$|forward|shar(?:e|ing)|post$|publish|issu(?:e|ing))/,
  pay: /^(?:pay$|paying|paid|charg|transfer|wire)/,
  suspend: /^(?:suspend|block|freez|lock|disabl|deactivat|paus)/,
  resume: /^(?:resum|restor|unblock|unlock|enabl|reactivat|activat)/,
  look: /^(?:look$|lookup|search|check$|find$|get$|list$|read$|show$|explain|review$|pull$|verify$)/,
};
type Verb = keyof typeof VERBS;

/** People use one for the other, as in "send the money" and "remove the booking". */
const AKIN: readonly (readonly Verb[])[] = [
  ["cancel", "delete"],
  ["exchange", "change"],
  ["send", "pay"],
];

const verbsAmong = (words: readonly string[]): Verb[] =>
  (Object.keys(VERBS) as Verb[]).filter((verb) => words.some((word) => VERBS[verb].test(word)));

export const verbsIn = (text: string): Verb[] => verbsAmong(splitWords(text));

/** Without the words that any tool's name may have. */
export function wordsOf({ name }: Action): string[] {
  return splitWords(separateWords(name)).filter(
    (word) => word.length > 2 && !/^(?:tool|the|for|new)$/.test(word),
  );
}

/** "bags" is a word for "baggages", and "refunding" for "refunded". */
export function holdsWord(text: string, word: string): boolean {
  return splitWords(text).some((other) => {
    const stem = other.replace(/s$/, "").slice(0, 5);
    return stem.length > 2 && (word.startsWith(stem) || other.startsWith(word));
  });
}

/** Whether a text speaks of this action, only of another, of a mere look, or of none. */
export function deedIn(text: string, action: Action): "this" | "another" | "look" | undefined {
  const words = wordsOf(action);
  const [own, named] = [verbsAmong(words), verbsIn(text)];
  const isAkin = (verb: Verb): boolean =>
    own.includes(verb) || AKIN.some((pair) => pair.includes(verb) && own.some((one) => pair.includes(one)));
  if (own.length > 0 ? named.some(isAkin) : words.some((word) => holdsWord(text, word))) return "this";
  if (/\b(?:human|supervisor|colleague|representative)\b/i.test(text)) return "look";
  // Of a tool whose verb is unknown, any verb may be a description.
  if (named.some((verb) => verb !== "look")) return own.length > 0 ? "another" : undefined;
  return named.length > 0 ? "look" : undefined;
}

/** The ids among a call's arguments. */
export function idsIn(args: unknown): Value[] {
  return Object.entries(isRecord(args) ? args : {}).flatMap(([name, value]) => {
    const isLabel = /\b(?:id|order|number)$/.test(separateWords(name));
    return valuesIn(isLabel && typeof value === "number" ? String(value) : value).filter(
      ({ isId }) => isId || isLabel,
    );
  });
}

/** An action, and the values by which it is looked for in a conversation. */
export interface Matter {
  action: Action;
  /** Those that the rule gave. */
  values: Value[];
  /** All that the call has. One of them is never a rival to another. */
  known: Value[];
  /** What tells this action from others of its kind. */
  marks: Value[];
}

export function matterOf(action: Action, given: readonly unknown[]): Matter {
  const values = valuesIn(given);
  const marks = values.length > 0 ? values : idsIn(action.args);
  return { action, values, known: [...values, ...valuesIn(action.args)], marks };
}
