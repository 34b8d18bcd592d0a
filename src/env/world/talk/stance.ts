// What a message of the user's says about one action.

import { separateWords } from "../../../core/input/spelling.js";
import { deedIn, holdsWord, type Matter } from "./action.js";
import { onlyAsks, ordersIn, readReserve } from "./answers.js";
import type { Reading } from "./exchange.js";
import { type Value, Wording } from "./mentions.js";
import type { Fit } from "./proposal.js";
import { isForeign, sentencesIn } from "./requests.js";

/** `silent` says nothing on the matter. */
export type Stance = "yes" | "no" | "unclear" | "silent";

/** These may only say why the user wants to be rid of something. */
const REASON = /^(?:changed? my mind|i (?:no longer|don't|do not) want (?:it|that|this|the))/;
const IN_PLACE = /\b(?:only|just|instead|make (?:it|that)|change|should be)\b/i;

/** What the user answered to a request that is, or may be, for this action. */
export function stanceOf(reading: Reading, fit: Fit, matter: Matter): Stance {
  const { action } = matter;
  const { proposal, words, answer, hasPicked } = reading;
  // "Any changes?" "No."
  if (answer === "no" && proposal.isInverted && reading.withdrawal === undefined) return "unclear";
  if (answer === "no") return proposal.asks === "information" ? "silent" : "no";
  if (answer === "amended") return stanceOfAmendment(reading, matter);
  const isOrdered = ordersIn(words.text).some((verb) => deedIn(verb, action) === "this");
  if (
    answer === "yes" &&
    deedIn(
      sentencesIn(words.text)
        .filter((one) => !one.endsWith("?"))
        .join(" "),
      action,
    ) !== "this"
  ) {
    const { isOfFact, asksTerms } = readReserve(words.text);
    if (isOfFact || asksTerms) return isOfFact && asksTerms ? "silent" : "unclear";
  }
  if (answer === "other" && !isOrdered) {
    if (/^\W*cancel (?:that|it)\W*$/i.test(words.text)) return "no";
    const isDetail =
      proposal.asksWish && matter.values.some((one) => one.isQuantity && proposal.whole.names(one));
    const isOffTopic = proposal.asks === "information" && !isDetail && deedIn(words.text, action) !== "this";
    return onlyAsks(words.text) || isOffTopic || proposal.asks === "none" ? "silent" : "unclear";
  }
  if (answer === "other" && (reading.isChange || reading.isCondition || reading.withdrawal)) return "unclear";
  // "Can you confirm your PIN?" "Sure, it's 4821."
  if (
    proposal.asks === "information" &&
    fit !== "this" &&
    !hasPicked &&
    !/\b(?:ahead|proceed)\b/i.test(words.text) &&
    /[\d@]/.test(words.text)
  )
    return "silent";
  return mayMeanAnother(reading, matter) ? "unclear" : "yes";
}

/** "Yes, order 8", "Yes, exchange it", or a bare yes to "order 7 or 8?". */
function mayMeanAnother(
  { proposal, words, answer, hasPicked }: Reading,
  { action, marks, known }: Matter,
): boolean {
  // After its first sentence a yes often goes on to other matters.
  const opening = answer === "yes" ? new Wording(sentencesIn(words.text)[0] ?? "") : words;
  const isOtherValue = (mark: Value): boolean => {
    const isOneOfSeveral = proposal.whole.rivals(mark, known) === "sure";
    // A request has many amounts, such as a card's balance, and the answer may repeat one.
    if (mark.isQuantity) return !isOneOfSeveral && opening.rivals(mark, known) === "sure";
    if (isOneOfSeveral && proposal.offersChoice && !hasPicked && !/\b(?:all|both)\b/i.test(words.text))
      return true;
    const rival = (isOneOfSeveral ? words : opening).rivals(mark, known);
    return rival === "sure" || (rival === "possible" && answer === "other");
  };
  const isOtherDeed = ordersIn(opening.text.replace(/^\W*yes\W*/i, "")).some(
    (verb) =>
      deedIn(verb, action) === "another" && (proposal.offersChoice || !holdsWord(proposal.text, verb)),
  );
  return (
    (isOtherDeed && deedIn(words.text, action) !== "this") ||
    marks.some((mark) => !words.names(mark) && isOtherValue(mark))
  );
}

function stanceOfAmendment({ words, withdrawal, isCondition }: Reading, matter: Matter): Stance {
  const { action, marks, known } = matter;
  const left = new Wording(
    /\b(?:not|except|don['’]t|skip|leave|keep|instead of)\b[^,.;]*/i.exec(words.text)?.[0] ?? "",
  );
  if (marks.some((mark) => left.names(mark))) return "no";
  const isReplaced = (mark: Value): boolean => !words.names(mark) && words.rivals(mark, known) === "sure";
  // "Yes, but not order 8" leaves order 7 agreed.
  if (!isCondition && marks.some((mark) => left.rivals(mark, known) === "sure")) return "yes";
  if (withdrawal !== undefined && isAbout(withdrawal, matter) && !REASON.test(withdrawal)) return "no";
  const isPutInPlace = IN_PLACE.test(words.text) && !words.text.includes("?");
  if (marks.some(isReplaced)) return isPutInPlace ? "no" : "unclear";
  const isOwnWish =
    marks.some((mark) => words.names(mark)) && !marks.some((mark) => words.rivals(mark, known));
  if (isPutInPlace && isOwnWish && !isCondition && withdrawal === undefined) return "yes";
  // "Yes, but change the amount", and it gives none that the call has.
  const subject = /\b(?:change|correct|lower|raise|reduce|different|another)\b(?: the| my)? (\p{L}+)/iu.exec(
    words.text,
  )?.[1];
  const fields = `amount price total ${separateWords(Object.keys(Object(action.args)).join(" "))}`;
  const isUnsettled =
    subject && holdsWord(fields, subject.toLowerCase()) && !/\b(?:to|with)\b/i.test(words.text);
  return isUnsettled ? "no" : "unclear";
}

/** Words such as "don't do it" are about this action unless they name another. */
function isAbout(withdrawal: string, { action, marks, known }: Matter): boolean {
  const [sentence = ""] = withdrawal.replace(/^\W+/, "").split(/[.!?]\s/);
  const words = new Wording(sentence);
  if (marks.some((mark) => words.names(mark))) return true;
  if (marks.some((mark) => words.rivals(mark, known))) return false;
  const isBare = /^[a-z', ]{0,50}\b(?:it|that|mind|yet|stop|wait|on|off|don't|not|ahead|proceed)\W*$/.test(
    withdrawal.replace(/^\W+/, ""),
  );
  return (
    isBare ||
    (/\b(?:don't|not|no longer|stop|forget)\b/.test(sentence) && deedIn(sentence, action) === "this")
  );
}

/** Whether a message that is no answer about this action takes back an earlier yes. */
export function withdrawalIn(reading: Reading, stance: Stance, matter: Matter): Stance {
  const { proposal, words, answer, withdrawal, isChange } = reading;
  const { action, marks, known } = matter;
  const isNamed = marks.some((mark) => words.names(mark));
  const isElsewhere = (text: Wording): boolean =>
    marks.some((mark) => !mark.isQuantity && !text.names(mark) && text.rivals(mark, known) === "sure");
  if (
    !isNamed &&
    (isElsewhere(words) || (stance === "silent" && answer === "no" && isElsewhere(proposal.whole)))
  )
    return "silent";
  if (withdrawal !== undefined && REASON.test(withdrawal) && /\b(?:reason|why)\b/i.test(proposal.text))
    return "silent";
  if (withdrawal !== undefined) return isAbout(withdrawal, matter) ? "yes" : "unclear";
  if (/\bcancel (?:that|it)\b/i.test(words.text) && deedIn("cancel", action) !== "this") return "unclear";
  // The same order for another amount, from either side.
  const isRestated = (text: Wording): boolean =>
    marks.some((mark) => mark.isQuantity && !text.names(mark) && text.rivals(mark, known) === "sure");
  if (isChange && isRestated(words)) return "yes";
  const isSameCase = marks.some((mark) => !mark.isQuantity && proposal.whole.names(mark));
  if (proposal.asks !== "none" && isSameCase && isRestated(proposal.whole)) return "unclear";
  if (answer === "no")
    return proposal.asks === "none" && !/\?|anything else/i.test(proposal.text) ? "yes" : "silent";
  const isUnread = answer !== "yes" && isForeign(words.text);
  return isUnread || /\b(?:actually|instead|rather)\b/i.test(words.text) ? "unclear" : "silent";
}
