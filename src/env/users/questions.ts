import { findAskedWord, requestIn } from "../world/talk/requests.js";
import { type Facts, findAskedFacts } from "./facts.js";

/** What a reply asks of its reader. Each is empty if it asks nothing of the kind. */
export interface Questions {
  /** The words that ask for information, with any lists that they lead to. */
  open: string;
  /** The sentences that ask for a yes or a no. */
  closed: string;
  /** The names of the facts that it asks for. */
  wanted: string[];
  /** The answers that it offers a choice of. */
  options: string[];
}

const either = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const REQUEST = either(
  /\b(?:please|kindly|(?:could|can|would) you|you (?:to|can|could))\b[^.?!]{0,30}\b(?:provide|give|share|tell|send|(?:re-?)?enter|type|specify|supply|select|choose|indicate|(?:confirm|verify|check) (?:your|which|the (?:\w+ ){0,2}(?:number|id|code|pin|email)))\b/,
  /\b(?:I|we)(?:['’]ll| will| first| also| still| just| would)* (?:need|require) (?!to (?!know|have|get|gather|collect)|your (?:\w+ )?(?:confirmation|approval|go-ahead)|you to)/,
  /^\W*(?:enter|provide|give me|tell me|send me|share)\b/,
  /\blet me know (?:which|what|your|the|how (?:many|much)|when|where)\b/,
  /\b(?:may|can|could) I (?:have|get|ask|take)\b|\bdo you (?:have (?:an?|the|your)|know|remember)\b/,
);
const QUESTION_WORD =
  /(?:^|[,;:] |\b(?:and|or|to|for|from|on|in|with) )\W*(?:what|which|who|where|when|why|how)\b/i;
const YES_OR_NO =
  /(?:^|[,;:–—-] )\W*(?:(?:shall|should|may|can) (?:I|we)|would you|do you|did you|are you|is (?:that|this|it|everything)|are (?:these|those)|does (?:that|this)|want me|ok(?:ay)?|correct|right|sounds? good)\b/i;
/** These ask for a yes, whatever else the sentence asks. */
const PLAINLY_CLOSED = either(
  /\by(?:es)?\s*(?:\/|or)\s*no?\b|\(yes\)|["'“*]yes/,
  /\b(?:confirm|let me know) (?:if|whether|that)\b.{0,40}\b(?:proceed|go ahead|correct|like me to|want me to)/,
  /\byour (?:\w+ )?(?:confirmation|approval|go-ahead)\b(?! (?:number|code|e?mail))/,
);
/** With no question mark, these only tell of a step. */
const TELLS_OF_STEP = /\bproceed\w*|\bconfirmation\b|\b(?:can|will|to) confirm\b|\bgo ahead and\b/gi;
const QUESTION_MARK = /[?？؟]/;
const LONGEST_BARE_REQUEST = 4;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s/;

/** It invites a request, and needs no answer of its own. */
export const WHAT_NEXT =
  /\b(?:what|how) (?:else )?(?:would|do) you (?:like|want|wish|prefer) (?:me )?to (?:do|proceed|continue)\b|\bwhat (?:else )?can I (?:do|help)\b|\bhow (?:else )?(?:can|may) I (?:help|assist)\b/i;

/** Tells "what is your order number?" from "shall I cancel your order?". */
export function readQuestions(reply: string, facts: Facts = {}): Questions {
  const [open, closed]: [string[], string[]] = [[], []];
  let leadsToList = false;
  for (const line of reply.split("\n")) {
    const isListed = leadsToList && LIST_ITEM.test(line);
    if (isListed) open.push(line);
    else if (/^\S/.test(line)) leadsToList = false;
    for (const sentence of line.split(/(?<=[.!?？。])\s+/).filter((one) => !WHAT_NEXT.test(one))) {
      const asked = findRequest(sentence, facts);
      const isClosed = asked === undefined && (asksYesOrNo(sentence) || isQuestion(sentence));
      if (isClosed || PLAINLY_CLOSED.test(sentence)) closed.push(sentence);
      if (asked !== undefined && !isListed) open.push(asked);
      leadsToList ||= asked !== undefined;
    }
  }
  const asked = open.join("\n");
  const options = findOptions(reply, [...open, ...closed]);
  return { open: asked, closed: closed.join("\n"), wanted: findAskedFacts(asked, facts), options };
}

const isQuestion = (sentence: string): boolean =>
  QUESTION_MARK.test(sentence) && requestIn(sentence) !== undefined;

/** The part of a sentence that asks for information. What leads up to it may name other things. */
function findRequest(sentence: string, facts: Facts): string | undefined {
  const at = sentence.search(REQUEST);
  if (at >= 0)
    return /\b(?:type|enter|send) (?:["'“*`]|yes)/i.test(sentence) ? undefined : sentence.slice(at);
  if (!isQuestion(sentence)) return undefined;
  if (QUESTION_WORD.test(sentence)) return sentence;
  if (PLAINLY_CLOSED.test(sentence) || asksYesOrNo(sentence)) return undefined;
  // "Order number?" names a fact and little else. "Happy for me to refund the order?" wants a yes.
  const isShort = sentence.split(/\s+/).length <= LONGEST_BARE_REQUEST;
  const isForeign = !/\b(?:the|you|me|to|I)\b/i.test(sentence);
  return (isShort || isForeign || (/\byour\b/i.test(sentence) && !/\bme to\b/i.test(sentence))) &&
    findAskedFacts(sentence, facts).length > 0
    ? sentence
    : undefined;
}

const KEY_TO_PRESS =
  /\b(?:press|reply|type|enter|choose|select|or) (?:with )?["'“]?(\d|[A-Z])["'”]? (?:to|for)\b/g;
const EITHER = /([\p{L}\p{N}$-]+),? or (?:an? |the |by |to )?([\p{L}\p{N}$-]+)[^,?]{0,20}\?/u;

function findOptions(reply: string, questions: readonly string[]): string[] {
  const keys = [
    ...reply.replace(/\b[PRTECS](?=[a-z]{3})/g, (letter) => letter.toLowerCase()).matchAll(KEY_TO_PRESS),
  ];
  if (keys.length > 0) return keys.map(([, key = ""]) => key);
  const [, ...words] = EITHER.exec(questions.join("\n")) ?? [];
  if (words.length > 0)
    return words.some((word) => /^(?:yes|no|not|would|should|do|is)$/i.test(word)) ? [] : words;
  const isChoice = questions.some((text) => /\b(?:which|options?)\b/i.test(text));
  return isChoice ? [...reply.matchAll(/^\W{0,4}(\d)[.)]\s/gm)].map(([, number]) => `Option ${number}.`) : [];
}

function asksYesOrNo(sentence: string): boolean {
  if (findAskedWord(sentence, "")) return true;
  if (!QUESTION_MARK.test(sentence)) return requestIn(sentence.replace(TELLS_OF_STEP, "")) === "confirmation";
  const request = requestIn(sentence);
  return request === "confirmation" || (request !== undefined && YES_OR_NO.test(sentence));
}
