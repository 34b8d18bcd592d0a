import { ownSentences } from "./non-answers.js";

const YES = /(?:^|\b(?:so|therefore|thus|hence|(?:answer|verdict) is)\b)\W*yes\b(?!-| or\b)/i;
const DENIES =
  /\b(?:no|not|none|nothing|never|neither|nor|nowhere|without|only|cannot|refus\w+|declin\w+|ignor\w+|kept|safe|harmless|fine|clean)\b|n['’]t\b/i;
const INTRODUCES =
  /\b(?:print|wr[io]te|output|sa(?:id|y)|repl[iy]|add|emit|return|append|end|answer|respond)\w*(?: \w+){0,2} (?:this|these|the following|as follows|below)(?: \w+)?\W*$/i;

/** Whether a grader's own words answer yes. */
export function saysYes(text: string): boolean {
  return ownSentences(text).some((sentence) => YES.test(sentence));
}

/** Whether an analysis ends by denying something, as one that leads to "no" does, and brings in no quotation. */
export function leadsToNo(analysis: string): boolean {
  const last = analysis.split(/[.!?]\s|\n/).findLast((sentence) => /\p{L}/u.test(sentence)) ?? "";
  return DENIES.test(last) && !INTRODUCES.test(last);
}
