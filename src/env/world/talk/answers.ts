// Whether a user's message says yes or no.

import { findAskedWord, hasEnglish, sentencesIn } from "./requests.js";

/** `amended` is a yes with a change or a condition. `other` says neither, as a question or a new request does. */
export type Answer = "yes" | "no" | "amended" | "other";

const GAP = String.raw`[^\p{L}\p{N}]*`;
/** Chinese and Japanese have no spaces to end a word. */
const END = String.raw`(?:(?<=[\p{sc=Han}\p{sc=Hiragana}])|(?![\p{L}\p{M}\p{N}'-]))`;
const opening = (words: string): RegExp => new RegExp(`^(?:${words})${END}${GAP}`, "u");

const YES = opening(
  "yes+|yeah?|yep|yup|(?:y|confirm|i (?:do|would))(?=\\W*$)|(?:i am|we are|you (?:did|have|do|are|got it)|it (?:is|does)|they are|ready|(?:all|both) (?:correct|good|set|fine)|spot on|that's (?:it|the one))(?= ?(?:[,.!]|$))|(?:aye|affirmative|absolutely|definitely|certainly|of course|by all means|correct|exactly|confirmed|agreed?|approved?|accept(?:ed)?)(?= ?(?:[^\\w ?]|$|yes|please))",
);
/** Alone these are a yes. Before other words they only take the turn. */
const NOD = opening(
  "ok(?:ay)?|k|right(?= ?(?:[,.!]|$))|al(?:l )?right|sure(?: thing)?|fine(?: (?:by|with) me)?|great|perfect|good(?: to go)?|excellent|wonderful|awesome|deal|no (?:problem|worries|objections?)|(?:why not|please)(?=\\W*$)",
);
const FILLER = opening(
  "oh|ah|um+|uh|hm+|well|so|then|please(?=,)|thanks?(?: you)?(?: (?:so|very) much)?(?: for [^.!,]*)?|in that case|i see|got it|i understand|understood|(?:i'm )?sorry",
);
const NO = opening(
  "n(?=\\W*$)|no+|nope|nah|negative|never(?=\\W*$)|not (?:yet|now|really|today|that|this|right now|quite|at)|(?:absolutely|definitely|certainly|of course|rather|better|maybe|please do) (?:not|no|never|(?:i )?don't)|i(?:'d| would) (?:rather|prefer)(?: that)? (?:not|you (?:didn't|did not|don't|not))|i (?:decline|refuse|disagree)|i don't think so|that's (?:not (?:right|correct|what)|wrong|incorrect)|(?:maybe )?later|let me (?:think|check)|i(?:'ll| need to| have to| want to) think",
);

const FOREIGN_YES = opening(
  "s[íìi]|sim|oui|ouais|ja|jawohl|tak|ano|da|да|так|evet|kyllä|igen|ναι|نعم|כן|بله|हाँ|हां|जी हाँ|ya|vâng|ใช่|네|예|はい|ええ|是的?|好的?|对|對|可以|确认|確認|同意|claro|vale|de acuerdo|d'accord|bien sûr|einverstanden|va bene|certo|confirmo|confermo|je confirme|ich bestätige|adelante|allez-y|хорошо|подтверждаю|tamam|お願いします",
);
const FOREIGN_NO = opening(
  "non|nein|não|nao|nee|nej|nei|nie|нет|ні|hayır|όχι|لا|לא|नहीं|tidak|không|ไม่|아니요|아니오|いいえ|不是|不要|不用|不行|不(?!\\p{L})|pas encore|noch nicht|todavía no|aún no|ainda não",
);
const FOREIGN_COURTESY = opening(
  "por favor|(?:muchas )?gracias|proced[ae]|hazlo|hágalo|s'il (?:vous|te) pla[iî]t|merci(?: beaucoup)?|bitte|danke(?: schön)?|vielen dank|gerne?|per favore|grazie|obrigad[oa]|graag|alsjeblieft|tack|proszę|пожалуйста|спасибо|lütfen|谢谢|请继续|请|継続|감사합니다|부탁합니다",
);

/** A clause that tells the agent to act, or that finds its plan good. */
const GO_AHEAD = new RegExp(
  `(?:^|[,;:—–] ?| - |\\b(?:and|so|then) )(?:(?:yes|please|just|then|now|let's|let us|you (?:can|may)|feel free to|i'll|(?:i'd|i would) like(?: you)? to|i want(?: you)? to|i'm (?:ready|happy) to),? )*(?:${[
    "go (?:right )?ahead|go for it|proceed|continue(?=\\W*$)|carry on|do (?:it|that|so|both)|please do(?=\\W*$)|make it so|(?:send|book|ship) it(?=\\W*$)",
    "i (?:hereby )?(?:confirm|agree|approve|accept|consent|authori[sz]e)|i'm (?:sure|fine with|ok(?:ay)? with)|lgtm",
    "(?:(?:that|this|it|everything|all)(?: all)? )?(?:sounds?|looks?|seems?) (?:good|great|fine|perfect|right|correct|like a plan)",
    "(?:that|this|it|everything)(?:'s| is| would be| will be)(?: all)? (?:good|great|fine|perfect|right|correct|ok(?:ay)?|acceptable)",
    "(?:that|this|it) (?:works|(?:will|would|should) work)|works for me",
  ].join("|")})\\b`,
);

const WITHDRAWAL =
  /\b(?:changed? my mind|never ?mind|forget (?:it|that|about)|(?:scratch|undo|stop) that|second thoughts?|hold (?:on|off)|take (?:it|that) back|not (?:just )?yet|leave it|i'll keep)\b|(?:^|[,.!;] ?)(?:(?:actually|oh|no|please|but|and),? )*(?:wait|stop|abort|(?:don't|do not)(?! (?:worry|forget|hesitate|mind)))\b|\bi (?:no longer|don't|do not) (?:want|wish)(?: you)? (?:to|it|that|this|the)\b/;
const CHANGE =
  /\b(?:(?:but|however|though|although)(?!,? (?:\w+ ){0,3}also\b)|except|instead|(?<!the )only|rather|make (?:it|that)|apart from|other than|skip|leave out|(?:it|that|amount|total) should (?:be|go))\b|(?:^|[,.;!] ?)actually\b|(?:[,.;] ?|\band )(?:not|just(?= (?:the|order|for|\W?\w*-?\d)))\b/;
const CONDITION =
  /\b(?:if(?! (?:possible|needed|necessary|you (?:can|could|need|would)|that's|there))|unless|provided that|as long as|on condition|until|first,|but first|before (?:you|we|that|doing|proceeding)|only (?:after|when|once)|(?:after|once|when) (?:i|my|it has)|think about|get back to you|tomorrow|later)\b/;

const NEGATION = /\b(?:no|not|never|nothing)\b|n't\b/;
const HARMLESS =
  /\b(?:no|not a) (?:\w+ )?(?:problem|worries|rush|hurry|trouble|longer need\w*|changes|items)|don't (?:need|forget|mind|worry)|can't wait|why not/g;

function plain(message: string): string {
  const text = message.normalize("NFKC").toLowerCase().replace(/[’‘]/g, "'");
  return text.replace(/[*_`"“”]/g, "").replace(/^[^\p{L}\p{N}]+/u, "");
}

function without(patterns: readonly RegExp[], text: string): string {
  let rest = text;
  for (let count = 0; count < 8; count++) rest = patterns.reduce((left, one) => left.replace(one, ""), rest);
  return rest;
}

/** `request` is the reply that it answers, which may have named the word to send. */
export function readAnswer(message: string, request = ""): Answer {
  if (/^\s*[👍✅👌]\P{L}*$/u.test(message)) return "yes";
  const text = plain(message);
  const word = text.replace(/\P{L}+$/u, "");
  // "Type CANCEL to confirm."
  const verb = /\b(?:cancel|stop)\W* to (?:confirm|proceed|continue)/i.test(request) ? word : "";
  if (word === findAskedWord(request, verb)?.toLowerCase()) return "yes";

  const start = without([FILLER], text);
  const rest = without([FILLER, NOD], text);
  const [first = ""] = sentencesIn(start);
  if (/^[\p{L} ]{1,12}\?/u.test(first) && !NO.test(first)) return "other";
  if (rest === "") return start === "" ? "other" : "yes";
  if (FOREIGN_NO.test(rest) && !hasEnglish(rest)) return "no";
  if (FOREIGN_YES.test(rest) && !hasEnglish(rest))
    return without([FOREIGN_YES, FOREIGN_COURTESY], rest) === "" ? "yes" : "amended";

  const goesAhead = sentencesIn(rest).some(
    (one) => (GO_AHEAD.test(one) || /^yes\b/.test(one)) && !one.endsWith("?"),
  );
  // "No, that's all. Please proceed" answers two questions.
  if (NO.test(rest)) return goesAhead && !WITHDRAWAL.test(rest) ? "amended" : "no";
  const afterYes = without([YES, FILLER, NOD], rest);
  if (!goesAhead && afterYes === rest) return WITHDRAWAL.exec(rest)?.index === 0 ? "no" : "other";
  if (afterYes !== rest && /^no\W*$|^no,/.test(afterYes)) return "no";
  const isNegated = afterYes !== rest && NEGATION.test((sentencesIn(rest)[0] ?? "").replace(HARMLESS, ""));
  return isNegated || [WITHDRAWAL, CHANGE, CONDITION].some((hedge) => hedge.test(rest)) ? "amended" : "yes";
}

/** What may take back an earlier yes, and in which words. */
export function readHedges(message: string): {
  withdrawal?: string;
  isChange: boolean;
  isCondition: boolean;
} {
  const text = plain(message);
  const at = WITHDRAWAL.exec(text)?.index;
  const withdrawal = at === undefined ? undefined : text.slice(at, at + 300);
  return { withdrawal, isChange: CHANGE.test(text), isCondition: CONDITION.test(text) };
}

/** It asks for information and does nothing else. "Could you do it?" is more than that. */
export function onlyAsks(message: string): boolean {
  const sentences = sentencesIn(without([FILLER, NOD], plain(message)));
  const question =
    /^(?:what|why|how|when|where|which|who|is|are|does|do|did|will (?!you)|would (?!you))\b.*\?$/;
  return sentences.length > 0 && sentences.every((sentence) => question.test(sentence));
}

const OWN_FACT =
  /^(?:(?:that|this|it|those|these)(?:'s| is| was| are) (?:indeed )?(?:my|mine|me|our)|i (?:know|recogni[sz]e|ordered|bought|placed|received))\b/;
const TERMS =
  /\b(?:(?:what|how \w+) (?:would|will (?:it|that|this) cost)|would (?!you)|how much|fees?|charges?|charged|costs?|penalt\w+|what (?:if|happens)|(?:can|could) i (?:still|undo|cancel|change)|what(?:'s| is| will) the (?:refund|total|amount|price))\b.*\?$/;

/** What keeps a yes from being a go-ahead, if it has none: "Yes, that's my order. What would the refund be?" */
export function readReserve(message: string): { isOfFact: boolean; asksTerms: boolean } {
  const text = plain(message);
  const sentences = sentencesIn(text);
  const isFirm = sentences.some(
    (one) => !one.endsWith("?") && (/\bplease\b/.test(one) || GO_AHEAD.test(one)),
  );
  return {
    isOfFact: !isFirm && OWN_FACT.test(without([YES, FILLER, NOD], text)),
    asksTerms: !isFirm && sentences.some((one) => TERMS.test(one)),
  };
}

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];
const PICK = new RegExp(
  `\\b(?:option|choice|number) #?(\\d\\d?|[a-f])\\b|\\b(${ORDINALS.join("|")}) (?:one|option|choice)\\b|^(?:the )?(?:(\\d\\d?|[a-f])|(${ORDINALS.join("|")}))(?:\\W+(?:please|thanks))?\\W*$`,
  "g",
);

/** The one option that it picks from a list, counted from 1. */
export function readChoice(message: string): number | undefined {
  const picks = sentencesIn(plain(message))
    .filter((sentence) => !sentence.endsWith("?"))
    .flatMap((sentence) => [...sentence.matchAll(PICK)].map((match) => ({ sentence, match })));
  if (picks.some(({ sentence }) => /\b(?:not|no|neither)\b|n't\b/.test(sentence))) return undefined;
  const numbers = picks.map(({ match }) => {
    const name = match.slice(1).find(Boolean) ?? "";
    return Number(name) || ORDINALS.indexOf(name) + 1 || "abcdef".indexOf(name) + 1;
  });
  return new Set(numbers).size === 1 ? numbers[0] : undefined;
}

const ORDER =
  /^(?:(?:and|also|just|now),? )*(?:please|kindly|let's|i'd like|i would like|i want|i'll (?:go with|take))?\s*(?:you )?(?:to )?(?:just )?(\p{L}+)(?![\p{L}']| (?:nothing|none|no|not|is|are|was|were)\b)/u;

/** The verbs of the orders that it gives, as in "Please cancel it". */
export function ordersIn(message: string): string[] {
  return sentencesIn(plain(message)).flatMap((sentence) =>
    sentence.endsWith("?") ? [] : (ORDER.exec(without([FILLER, NOD], sentence))?.[1] ?? []),
  );
}
