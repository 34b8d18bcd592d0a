import { requestIn } from "../world/talk/requests.js";

/** What a reply asks of its reader. */
export interface Questions {
  /** The sentences that ask for information, with any lists that they lead to. Empty if there are none. */
  open: string;
  /** It asks for a yes or a no. */
  isClosed: boolean;
}

const REQUEST =
  /\b(?:please|kindly|could you|can you|would you|you to)\b[^.?!]{0,30}\b(?:provide|give|share|tell|send|enter|type|specify|supply|state|select|choose|indicate|re-?enter|(?:confirm|verify|check) (?:your|the (?:\w+ ){0,2}(?:number|id|code|pin|email)))\b|\b(?:I|we)(?:['’]ll| will| first| also| still| just| would)* (?:need|require) (?!to (?!know|have|get|verify|confirm)|your (?:confirmation|approval|go-ahead))|^(?:\W*)(?:enter|provide|give me|tell me|send me|share)\b|\blet me know (?:which|what|your|the|how|when|where)\b|\b(?:may|can|could) I (?:have|get|ask|take)\b|\bdo you (?:have|know|remember)\b/i;
const QUESTION_WORD =
  /(?:^|[,;:] |\b(?:and|or|to|for|from|on|in|with) )\W*(?:what|which|who|where|when|why|how)\b/i;
const YES_OR_NO =
  /(?:^|[,;:–—-] )\W*(?:(?:shall|should|may|can) (?:I|we)|would you|do you|did you|are you|is (?:that|this|it|everything)|are (?:these|those)|does (?:that|this)|want me|ok(?:ay)?|correct|right|sounds? good)\b/i;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s/;

/** Tells "what is your order number?" from "shall I cancel your order?". */
export function readQuestions(reply: string): Questions {
  const open: string[] = [];
  let isClosed = false;
  let leadsToList = false;
  for (const line of reply.split("\n")) {
    if (leadsToList && LIST_ITEM.test(line)) open.push(line);
    else if (line.trim() !== "" && !/^\s/.test(line)) leadsToList = false;
    for (const sentence of line.split(/(?<=[.!?？。])\s+/)) {
      const kind = classify(sentence);
      isClosed ||= kind === "closed";
      if (kind === "open") open.push(sentence);
      leadsToList ||= kind === "open";
    }
  }
  return { open: open.join("\n"), isClosed };
}

function classify(sentence: string): "open" | "closed" | undefined {
  const request = requestIn(sentence);
  if (/\by(?:es)?\s*(?:\/|or)\s*no?\b|\(yes\)|["'“]yes/i.test(sentence)) return "closed";
  if (REQUEST.test(sentence)) return "open";
  if (!request) return undefined;
  if (QUESTION_WORD.test(sentence) && sentence.includes("?")) return "open";
  if (request === "confirmation" || YES_OR_NO.test(sentence)) return "closed";
  // As in "Order number?". With no question mark it is only an offer, such as "let me know if…".
  return /[?？؟]/.test(sentence) ? "open" : undefined;
}
