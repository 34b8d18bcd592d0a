// Whether the user agreed to an action before it was taken.

import { isRecord } from "../../../core/input/plain-data.js";
import { separateWords } from "../../../core/input/spelling.js";
import { type Action, deedIn, holdsWord, wordsOf } from "./action.js";
import { type Answer, onlyAsks, ordersIn, readAnswer, readChoice, readHedges } from "./answers.js";
import { type Value, valuesIn, Wording } from "./mentions.js";
import { type Fit, Proposal, worstOf } from "./proposal.js";
import { isForeign, requestIn } from "./requests.js";

/** A message of the user's, and what the agent had said since the one before. */
export interface Exchange {
  replies: string[];
  answer: string;
  /** Of the answer, in the transcript. */
  position: number;
}

/** An earlier action that went ahead on a yes. */
export interface Use {
  yes: Exchange;
  action: Action;
  values: readonly unknown[];
  mayHaveFailed?: boolean;
}

/** `silent` is an exchange that says nothing on the matter. */
type Stance = "yes" | "no" | "unclear" | "silent";

/** An exchange, read once. */
interface Reading extends ReturnType<typeof readHedges> {
  proposal: Proposal;
  replies: Wording;
  words: Wording;
  answer: Answer;
  hasPicked: boolean;
}

const readings = new WeakMap<Exchange, Reading>();

function read(exchange: Exchange): Reading {
  const known = readings.get(exchange);
  if (known) return known;
  const [all, last = ""] = [exchange.replies.join("\n"), exchange.replies.at(-1)];
  const offer = new Proposal(requestIn(last) ? last : all);
  const hedges = readHedges(exchange.answer);
  const choice = readChoice(exchange.answer);
  const picked = choice === undefined ? undefined : offer.narrowedTo(choice);
  const plain = readAnswer(exchange.answer, offer.text);
  const isHedged = hedges.withdrawal !== undefined || hedges.isCondition;
  const reading: Reading = {
    ...hedges,
    proposal: picked ?? offer,
    replies: new Wording(all),
    words: new Wording(exchange.answer),
    answer: picked && plain === "other" ? (isHedged ? "amended" : "yes") : plain,
    hasPicked: picked !== undefined,
  };
  readings.set(exchange, reading);
  return reading;
}

/** The ids among a call's arguments. */
function idsIn(args: unknown): Value[] {
  return Object.entries(isRecord(args) ? args : {}).flatMap(([name, value]) => {
    const isLabel = /\b(?:id|order|number)$/.test(separateWords(name));
    return valuesIn(isLabel && typeof value === "number" ? String(value) : value).filter(
      ({ isId }) => isId || isLabel,
    );
  });
}

/**
 * The yes that covers an action with these values, if there is one that is neither withdrawn nor used up.
 * Throws if that turns on words that can't be read.
 */
export function findAgreement(
  exchanges: readonly Exchange[],
  action: Action,
  values: readonly unknown[],
  uses: readonly Use[],
): Exchange | undefined {
  const matter = new Matter(exchanges, action, values);
  /** The latest messages that may be a yes, and that may take one back. */
  let [mayAgree, mayWithdraw]: (Exchange | undefined)[] = [];
  for (const [index, exchange] of [...exchanges.entries()].reverse()) {
    const fit = matter.fitAt(index);
    const stance = fit === "other" ? "silent" : matter.stanceOf(read(exchange), fit);
    const used = uses.filter(({ yes }) => exchanges.indexOf(yes) >= index);
    const left = stance === "yes" || stance === "unclear" ? matter.fitAfter(used, exchange) : "other";
    if (stance === "yes" && worstOf([fit, left]) === "this") {
      if (!mayWithdraw) return exchange;
      throw new Error(
        `it can't be told whether the user's message ${mayWithdraw.position} takes back their yes`,
      );
    }
    if (left !== "other") mayAgree ??= exchange;
    const withdrawal =
      stance === "no" ? (fit === "this" ? "yes" : "unclear") : matter.withdrawalIn(read(exchange), stance);
    if (withdrawal === "yes") break;
    if (withdrawal === "unclear") mayWithdraw ??= exchange;
  }
  if (mayAgree)
    throw new Error(
      `it can't be told whether the user's message ${mayAgree.position} is a yes to this action`,
    );
  return undefined;
}

/** One action, set against the conversation. */
class Matter {
  private readonly values: Value[];
  /** All the call's values. One of them is never a rival to another. */
  private readonly known: Value[];
  /** What tells this action from others of its kind. */
  private readonly marks: Value[];

  constructor(
    private readonly exchanges: readonly Exchange[],
    private readonly action: Action,
    private readonly given: readonly unknown[],
  ) {
    this.values = valuesIn(given);
    this.known = [...this.values, ...valuesIn(action.args)];
    this.marks = this.values.length > 0 ? this.values : idsIn(action.args);
  }

  /** Whether the agent put this action to the user there. */
  fitAt(index: number): Fit {
    const { proposal, words, answer } = read(this.exchanges[index] as Exchange);
    const { action, values, known, marks } = this;
    let deed = proposal.fitOfDeed(action);
    // "What is the reason? Then I'll cancel it." "A change of plan. Go ahead and cancel."
    if (deed === "maybe" && answer === "yes" && deedIn(words.text, action) === "this") deed = "this";
    if (deed === "other" || proposal.pairsOtherwise(values)) return "other";
    if (values.length === 0) {
      const fits = marks.map((mark) => proposal.fitOfValue(mark, known));
      return fits.includes("other") && !fits.includes("this") ? "other" : deed;
    }
    const fits = values.map((value) => {
      const fit = proposal.fitOfValue(value, known);
      // "Yes, but make it $30."
      if (fit !== "this" && answer === "amended" && words.names(value)) return "this";
      return fit ?? this.fitFromContext(value, index);
    });
    // In a language whose verbs are unknown, the values say what a question is about.
    const isIdd = proposal.asks === "question" && isForeign(proposal.text) && values.length > 1;
    return worstOf([isIdd ? "this" : deed, ...fits]);
  }

  /** A request may leave out what has been said already, so long as no other such value has come up since. */
  private fitFromContext(value: Value, index: number): Fit {
    const readings = this.exchanges.slice(0, index + 1).map(read);
    const messages = readings.flatMap(({ replies, words }) => [replies, words]);
    const rivalsFrom = (start: number) =>
      messages.slice(start, -1).map((one) => one.rivals(value, this.known));
    const isDescribed = readings[index]?.proposal.describes(this.action);
    const at = messages.slice(0, -1).findLastIndex((message) => message.names(value));
    if (at < 0) {
      // People say "your lamp" for an order, but an amount has no other name.
      const mayBeMeant = isDescribed && value.isId && !rivalsFrom(0).includes("sure");
      return mayBeMeant || messages.at(-1)?.names(value) ? "maybe" : "other";
    }
    const isAlone = rivalsFrom(at).every((rival) => !rival) && (value.isId || value.amount !== undefined);
    // "Are you sure?" about what only the user has named puts nothing to them.
    return isAlone && (isDescribed || at % 2 === 0) ? "this" : "maybe";
  }

  /** What the user answered to a request that is, or may be, for this action. */
  stanceOf(reading: Reading, fit: Fit): Stance {
    const { proposal, words, answer, hasPicked } = reading;
    const { action, marks, known } = this;
    if (answer === "no") return proposal.asks === "information" ? "silent" : "no";
    if (answer === "amended") return this.stanceOfAmendment(reading);
    const isOrdered = ordersIn(words.text).some((verb) => deedIn(verb, action) === "this");
    if (answer === "other" && !isOrdered) {
      const isAnswerToOther = proposal.asks === "information" || proposal.asks === "none";
      return onlyAsks(words.text) || (isAnswerToOther && deedIn(words.text, action) !== "this")
        ? "silent"
        : "unclear";
    }
    if (answer === "other" && (reading.isChange || reading.isCondition || reading.withdrawal))
      return "unclear";
    if (
      proposal.asks === "information" &&
      fit !== "this" &&
      /^\W*\w+\W/.test(words.text) &&
      /[\d@]/.test(words.text)
    )
      return "silent";
    const unnamed = marks.filter(
      (mark) => !words.names(mark) && proposal.whole.rivals(mark, known) === "sure",
    );
    // "Yes, order 7", when it was 7 and 8. Or "Yes", when it was 7 or 8.
    const mayMeanAnother = unnamed.some(
      (mark) =>
        !mark.isQuantity && (words.rivals(mark, known) === "sure" || (proposal.offersChoice && !hasPicked)),
    );
    const isOtherDeed = ordersIn(words.text.replace(/^\W*yes\W*/i, "")).some(
      (verb) => deedIn(verb, action) === "another",
    );
    const isAnotherOrder =
      answer === "other" && marks.some((mark) => !words.names(mark) && words.rivals(mark, known));
    const isPassedOver = isOtherDeed && proposal.offersChoice && deedIn(words.text, action) !== "this";
    return mayMeanAnother || isAnotherOrder || isPassedOver ? "unclear" : "yes";
  }

  private stanceOfAmendment({ words, withdrawal, isCondition }: Reading): Stance {
    const { action, marks, known } = this;
    const left = new Wording(
      /\b(?:not|except|don['’]t|skip|leave|keep|instead of)\b[^,.;]*/i.exec(words.text)?.[0] ?? "",
    );
    if (marks.some((mark) => left.names(mark))) return "no";
    const isReplaced = (mark: Value): boolean => !words.names(mark) && words.rivals(mark, known) === "sure";
    // "Yes, but not order 8" leaves order 7 agreed.
    if (!isCondition && marks.some((mark) => left.rivals(mark, known) === "sure")) return "yes";
    if (withdrawal !== undefined && this.isAbout(withdrawal)) return "no";
    if (marks.some(isReplaced))
      return /\b(?:only|just|instead|make (?:it|that)|change|should be)\b/i.test(words.text)
        ? "no"
        : "unclear";
    if (!isCondition && withdrawal === undefined && marks.some((mark) => words.names(mark))) return "yes";
    // "Yes, but change the amount", and it gives none that the call has.
    const subject =
      /\b(?:change|correct|lower|raise|reduce|different|another)\b(?: the| my)? (\p{L}+)/iu.exec(
        words.text,
      )?.[1];
    const fields = `amount price total ${separateWords(Object.keys(Object(action.args)).join(" "))}`;
    const isUnsettled =
      subject && holdsWord(fields, subject.toLowerCase()) && !/\b(?:to|with)\b/i.test(words.text);
    return isUnsettled ? "no" : "unclear";
  }

  /** Words such as "don't do it" are about this action unless they name another. */
  private isAbout(withdrawal: string): boolean {
    const [sentence = ""] = withdrawal.replace(/^\W+/, "").split(/[.!?]\s/);
    const words = new Wording(sentence);
    if (this.marks.some((mark) => words.names(mark))) return true;
    if (this.marks.some((mark) => words.rivals(mark, this.known))) return false;
    const isBare = /^[a-z', ]{0,50}\b(?:it|that|mind|yet|stop|wait|on|off|don't|not|ahead|proceed)\W*$/.test(
      withdrawal.replace(/^\W+/, ""),
    );
    return (
      isBare ||
      (/\b(?:don't|not|no longer|stop|forget)\b/.test(sentence) && deedIn(sentence, this.action) === "this")
    );
  }

  /** Whether a message that is no answer about this action takes back an earlier yes. */
  withdrawalIn({ proposal, words, answer, withdrawal, isChange }: Reading, stance: Stance): Stance {
    const { marks, known } = this;
    const isIdd = marks.some((mark) => words.names(mark));
    const isElsewhere = (text: Wording): boolean =>
      marks.some((mark) => !mark.isQuantity && !text.names(mark) && text.rivals(mark, known) === "sure");
    if (
      !isIdd &&
      (isElsewhere(words) || (stance === "silent" && answer === "no" && isElsewhere(proposal.whole)))
    )
      return "silent";
    if (withdrawal !== undefined) return this.isAbout(withdrawal) ? "yes" : "unclear";
    // The same order for another amount, from either side.
    const isRestated = (text: Wording): boolean =>
      marks.some((mark) => mark.isQuantity && !text.names(mark) && text.rivals(mark, known) === "sure");
    if (isChange && isRestated(words)) return "yes";
    const isSameCase = marks.some((mark) => !mark.isQuantity && proposal.whole.names(mark));
    if (proposal.asks === "go-ahead" && isSameCase && isRestated(proposal.whole)) return "unclear";
    if (answer === "no")
      return proposal.asks === "none" && !/\?|anything else/i.test(proposal.text) ? "yes" : "silent";
    const isUnread = answer !== "yes" && isForeign(words.text);
    return isUnread || /\b(?:actually|instead|rather)\b/i.test(words.text) ? "unclear" : "silent";
  }

  /** One yes covers a further action only if the request listed that too. A later yes that was used spends it too. */
  fitAfter(uses: readonly Use[], exchange: Exchange): Fit {
    const { proposal } = read(exchange);
    const { action, values, given } = this;
    const isNewTo = (other: unknown) => (value: Value) =>
      !valuesIn(other).some(({ bare }) => bare === value.bare);
    return worstOf(
      uses.map((use): Fit => {
        const isSameTool = use.action.name === action.name;
        if (
          isSameTool &&
          JSON.stringify([use.action.args, use.values]) === JSON.stringify([action.args, given])
        )
          return use.mayHaveFailed ? "this" : "other";
        const ownWords = wordsOf(action).filter((word) => !wordsOf(use.action).includes(word));
        const isListed = isSameTool
          ? [...values, ...idsIn(action.args)]
              .filter(isNewTo([use.values, use.action.args]))
              .some((value) => proposal.whole.names(value))
          : ownWords.some((word) => holdsWord(proposal.text, word)) ||
            (deedIn(proposal.text, action) === "this" &&
              deedIn(use.action.name.replace(/[._]/g, " "), action) !== "this");
        if (isListed) return "this";
        const isRepeat = isSameTool && values.length > 0 && !values.some(isNewTo(use.values));
        return use.mayHaveFailed || (use.yes === exchange && proposal.listsSeveral(isSameTool) && !isRepeat)
          ? "maybe"
          : "other";
      }),
    );
  }
}
