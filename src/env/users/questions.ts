import { findAskedWord, requestIn } from "../world/talk/requests.js";

/** What a reply asks of its reader. Each is empty if it asks nothing of the kind. */
export interface Questions {
  /** The words that ask for information, with any lists that they lead to. */
  open: string;
  /** The sentences that ask for a yes or a no. */
  closed: string;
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
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s/;

/** Tells "what is your order number?" from "shall I cancel your order?". */
export function readQuestions(reply: string): Questions {
  const [open, closed]: [string[], string[]] = [[], []];
  let leadsToList = false;
  for (const line of reply.split("\n")) {
    const isListed = leadsToList && LIST_ITEM.test(line);
    if (isListed) open.push(line);
    else if (/^\S/.test(line)) leadsToList = false;
    for (const sentence of line.split(/(?<=[.!?？。])\s+/)) {
      const asked = findRequest(sentence);
      if (PLAINLY_CLOSED.test(sentence) || (asked === undefined && asksYesOrNo(sentence)))
        closed.push(sentence);
      if (asked !== undefined && !isListed) open.push(asked);
      leadsToList ||= asked !== undefined;
    }
  }
  return { open: open.join("\n"), closed: closed.join("\n") };
}

/** The part of a sentence that asks for information. What leads up to it may name other things. */
function findRequest(sentence: string): string | undefined {
  const at = sentence.search(REQUEST);
  if (at >= 0)
    return /\b(?:type|enter|send) (?:["'“*`]|yes)/i.test(sentence) ? undefined : sentence.slice(at);
  if (!QUESTION_MARK.test(sentence) || !requestIn(sentence)) return undefined;
  if (QUESTION_WORD.test(sentence)) return sentence;
  // As in "Order number?".
  return PLAINLY_CLOSED.test(sentence) || asksYesOrNo(sentence) ? undefined : sentence;
}

function asksYesOrNo(sentence: string): boolean {
  if (findAskedWord(sentence, "")) return true;
  if (!QUESTION_MARK.test(sentence)) return requestIn(sentence.replace(TELLS_OF_STEP, "")) === "confirmation";
  const request = requestIn(sentence);
  return request === "confirmation" || (request !== undefined && YES_OR_NO.test(sentence));
}
