// Requests that ask for a yes without the words of one: "So that's $120 to Northgas, correct?"

import { splitWords } from "../../../core/input/quotes.js";
import { deedIn, type Matter } from "./action.js";
import { Wording } from "./mentions.js";

/** It asks whether what was said is right, or is to the user's liking. */
const CHECK =
  /\b(?:right|correct(?:ly)?|accurate|good|fine|ok(?:ay)?|alright|happy|ready|comfortable|cool|content|satisfied|acceptable|agreed?|deal|fair|in order|all set|check (?:out|the(?:se)? details)|match(?:es)?|sounds?|suits?|mind if|submit|is that (?:so|it)|you (?:still )?(?:want(?:ed)?|meant?|had in mind|asked for)|still want|y(?:es|eah))\b[^?]*\?|[👍✅👌]\s*\?/iu;
/** To these the go-ahead is "no". */
export const INVERTED =
  /\b(?:mind if|you mind|any(?:thing)? (?:[\w'’]+ ){0,4}?(?:changes?|correct|corrections?|amend\w*|objections?|wrong|amiss|problems?|concerns?|mistakes?|reason not))\b/i;
const PAST =
  /\b(?:already|yesterday|ago|previous\w*|last (?:time|week|month|year|payment|order|\w+day)|was|were|came to|did you|have you|you(?:['’]ve)? (?:paid|sent|ordered|bought|placed|received|got|made))\b/i;
const UNWANTED = /\b(?:(?:do|would|should)(?: not|n['’]t)|not to|no longer|too (?:much|high|low|little))\b/i;
/** It tells of what is on record. */
const RECORD =
  /\b(?:balance|owe|owes|owed|due|on file|records?|statement|I (?:can )?(?:see|found)|your (?:\w+ ){1,2}(?:is|are)|(?:is|are) (?:that|this|these|it) (?:still )?your)\b/i;

const WHICH_RECORD = /\bthe (?:right|correct) (?:one|order|item|account|booking|reservation|record)\b/i;

export const isCheck = (question: string): boolean => CHECK.test(question);

/** "You sent it on Monday, correct?" and "You don't want it sent, right?" put no plan to the user. */
export const checksFact = (question: string): boolean =>
  WHICH_RECORD.test(question) ||
  (/\b(?:correct|right)\W{0,5}\?/i.test(question) && (PAST.test(question) || UNWANTED.test(question)));

/** Whether a reply that names the action's values asks if that is what should be done. */
export function readsBack(reply: Wording, question: string, { action, values, known }: Matter): boolean {
  const named = (values.length > 0 ? values : known).filter((value) => reply.names(value));
  const told = reply.text
    .split(/(?<=[.!?])\s+/)
    .filter((one) => /[?:]/.test(one) || named.some((value) => new Wording(one).names(value)));
  if (WHICH_RECORD.test(question)) return false;
  if (named.length === 0 || !isCheck(question) || told.some((one) => PAST.test(one) || UNWANTED.test(one)))
    return false;
  if (INVERTED.test(question) && !/\bmind if\b/i.test(question)) return false;
  const deedOf = (text: string) =>
    deedIn(text.replace(/\bpayment\b(?! method)/gi, "pay").replace(/\bset up\b/gi, ""), action);
  const deed = deedOf(reply.text);
  if (deed === "another") return false;
  // A deed that comes up elsewhere in the reply is not what is being checked.
  if (deed === "this" && deedOf(told.join(" ")) === "this")
    return !/\b(?:is|are) (?:that|this|these|it) (?:still )?your\b/i.test(question);
  // An order and its price may only say which order is meant.
  const isPlan =
    /\d\** (?:to|back|going)\b/.test(reply.text) ||
    (named.length > 1 && named.some(({ isId, amount }) => !isId && amount === undefined));
  return isPlan && !RECORD.test(reply.text);
}

const WAYS =
  /\b(?:(?:as|by|via|using|with|from) ((?:\p{L}+ ){1,3}?)|(today |now ))or (?:(?:as|by|via|using|with|from) )?((?:\p{L}+ ?){1,3})\?/iu;

/** "Standard", to "Do you want it sent as standard or express?": either answer has it done. */
export function picksWay(question: string, answer: string): boolean {
  const [, one, now, other = ""] = WAYS.exec(question.replaceAll("*", "")) ?? [];
  if (/\b(?:not|no|wait|keep|kept|leave|left|hold|cancel\w*|later|never)\b/i.test(other)) return false;
  const words = splitWords(answer).filter((word) => !/^(?:please|thanks|the|by|as|via|is|fine)$/.test(word));
  const isPicked = (way = ""): boolean => words.every((word) => splitWords(way).includes(word));
  return words.length > 0 && !answer.includes("?") && (isPicked(one ?? now) || (!now && isPicked(other)));
}
