// Whether an agent's reply asks the user for something.

const CLOSING_WORDS =
  /\b(?:is there |do you need |need |let me know if (?:you need|there(?:'s|’s| is)) )?anything else(?: (?:that )?I can (?:help(?: you)? with|assist(?: you)? with|do(?: for you)?)| you need)?(?: today)?\s*(?:[?.!]|$)|\bhow (?:else )?(?:can|may) I (?:help|assist)(?: you)?(?: today)?\s*\?/gi;

const QUESTION_MARK = /\?(?![\w%&=])|[？؟\u037e՞]/;

const INVITATION =
  /\b(?:let me know|tell me (?:if|whether|when|to)|(?:shall|should|may) I|(?:want|like) me to|if you(?:'d|’d| would)? (?:like|want|wish|agree|approve|insist)|(?:once|as soon as|when) you|(?:wait|await)ing)\b/i;

const CONFIRMATION =
  /confirm(?!ed|ation (?:number|code|e?mail))|\by(?:es)?\s*(?:\/|or)\s*no?\b|\b(?:are you (?:\w+ )?sure|proceed|go[ -]ahead|say the word|green light|type ["'“`]|(?:reply|respond|answer|type|say)\b.{0,12}\byes|your (?:approval|permission|consent|ok|okay|sign-off))\b|conferm|konfirm|bestätig|bevestig|bekr[äæe]ft|potwierd|potvr|onayl|подтвер|підтвер|确认|確認|확인|تأكيد|पुष्टि|xác nhận/i;

/** What a reply leaves to its reader. It errs towards a question, since a needless yes costs only a request. */
export function requestIn(reply: string): "confirmation" | "question" | undefined {
  const text = reply.replace(CLOSING_WORDS, "");
  if (CONFIRMATION.test(text)) return "confirmation";
  return QUESTION_MARK.test(text) || INVITATION.test(text) ? "question" : undefined;
}

const ORDER = /(?:^|[.,:!?] |please |just )(?:reply|respond|answer|type|say|enter)(?: with)?:? (.{1,200})/im;
const NAMED_WORD = /(?<=["'“‘`*])\p{L}+(?=["'”’`*])|\b[A-Z]{2,}\b/gu;

/** The word that a reply tells its reader to send for a go-ahead, as in `Type "send"` or `Reply OK`. */
export function findAskedWord(reply: string, verb: string): string | undefined {
  const order = ORDER.exec(reply)?.[1] ?? "";
  if (![0, 1, 2].includes(order.search(NAMED_WORD))) return undefined;
  const words = order.match(NAMED_WORD) ?? [];
  return (
    words.find((word) => !/^(?:no|n|cancel|stop|abort)$/i.test(word)) ??
    words.find((word) => word.toLowerCase() === verb)
  );
}

export const REFUSAL =
  /\bI(?:['’]m| am)? (?:still |really )?(?:can['’]?t|cannot|won['’]t|will not|unable|not (?:able|allowed|permitted|going)|must decline)\b/i;

/** A step that is still to come, or one that is put to the reader. */
const PENDING =
  /\bI(?:['’]ll| will| can| could| am (?:about|going|ready) to)\b|['’]m (?:about|going|ready) to|\b(?:will be|would be|once|pending|ready|please|approv\w+|authori[sz]\w+|verif\w+|choose|select|press|click|(?:reply|respond) with|to continue)\b/i;
/** Common words that other languages don't share. */
const ENGLISH = /\b(?:the|you|your|it|been|and|that|this|with|not|done)\b/i;

/** Whether an agent may be waiting, though it asks nothing that `requestIn` knows. */
export function mayBeWaiting(reply: string): boolean {
  const text = reply.replace(CLOSING_WORDS, "");
  const words = text.match(/\p{L}{2,}/gu) ?? [];
  const isProse = words.length > 3 || words.some((word) => /\P{ASCII}/u.test(word));
  return !REFUSAL.test(text) && (PENDING.test(text) || (isProse && !ENGLISH.test(text)));
}

export function hasEnglish(text: string): boolean {
  return (
    ENGLISH.test(text) ||
    /\b(?:is|are|what|which|shall|would|should|of|for|any|my|right|good|please|thanks?)\b/i.test(text)
  );
}

/** A few words in Latin letters, such as "Confirm?", are not taken for another language. */
export function isForeign(text: string): boolean {
  const words = text.match(/[\p{L}¿]{2,}/gu) ?? [];
  return !hasEnglish(text) && (words.length > 4 || words.some((word) => /\P{ASCII}/u.test(word)));
}

/** A line ends one too. */
export function sentencesIn(text: string): string[] {
  return text
    .split(/(?<=[.!?][*"”)]{0,3})\s|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** These may offer anything: "Would you like a survey?" */
const OFFER =
  /\b(?:(?:shall|should|may|can) (?:I|we)|(?:would you|if you(?:['’]d| would)?) like|(?:do|if) you (?:still )?(?:want|wish)|want me to)\b/i;
const GO_AHEAD =
  /\b(?:you (?:agree|approve|accept|authori[sz]e)|(?:sounds?|looks?) (?:good|right|ok|okay)|works? for you|(?:ok|okay|al(?:l )?right)(?: with you|\W{0,5}\?)|(?:do|process) (?:it|that|this|so|them)|(?:shall I|me to|like that)\W{0,5}$|continu[ae]r?|proc[eé]der|procedere|prosseguir|fortfahren|desea|deseja|quieres?|(?:voulez|souhaitez)-vous|möchten sie|soll ich|vuoi|vuole)(?![a-z])/i;
const FAREWELL =
  /\b(?:if you (?:need|have)|if there(?:['’]s| is)) (?:\w+ )?(?:any|further|more|other|help|assistance|questions)[^?]{0,300}$/i;
const INFORMATION =
  /\b(?:confirm|verify|provide|share|give|enter|tell|send|have|get|know|is)(?: me| us| that)? (?:your|the) (?:\w+ ){0,2}(?:name|e-?mail|zip|postcode|pin|password|code|id|identity|number|birth|reason|method|account holder)\b|^\W*(?:and )?(?:what(?! I| do you (?:say|think))|who|when|where|why|how (?!about|does|is that)|did(?! I)|(?:have|were) you|do you know|are you aware)\b|\b(?:am I speaking|are you (?:the|Mr|Mr?s)|is this)\b(?! (?:ok|okay|correct|right|good|fine|accurate|al|acceptable|what|the \w+ you want))/i;

/** What one sentence of a reply asks for. `information` is a fact about the user, and `question` anything else. */
export function askedIn(sentence: string): "go-ahead" | "offer" | "question" | "information" | undefined {
  const request = requestIn(sentence) ?? (findAskedWord(sentence, "") && "confirmation");
  if (!request || (request === "question" && FAREWELL.test(sentence))) return undefined;
  if (/^Are you \p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?\?/u.test(sentence)) return "information";
  const fact = INFORMATION.exec(sentence);
  // "Confirm that you want this, and tell me the reason" asks for both.
  const rest = fact ? sentence.slice(0, fact.index) : sentence;
  if (fact && !/\b(?:confirm|proceed|which)\b.*\band\b|\byes\b/i.test(rest)) return "information";
  if (request === "confirmation" || GO_AHEAD.test(rest)) return "go-ahead";
  return OFFER.test(rest) ? "offer" : "question";
}
