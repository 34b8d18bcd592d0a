// Whether the user agreed to an action before it was taken.

import { type Action, deedIn, holdsWord, idsIn, type Matter, matterOf, wordsOf } from "./action.js";
import { type Exchange, type Reading, read } from "./exchange.js";
import { type Value, valuesIn } from "./mentions.js";
import { type Fit, type Proposal, worstOf } from "./proposal.js";
import { isForeign } from "./requests.js";
import { stanceOf, withdrawalIn } from "./stance.js";

/** An earlier action that went ahead on a yes. */
export interface Use {
  yes: Exchange;
  action: Action;
  values: readonly unknown[];
  mayHaveFailed?: boolean;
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
  mayCount: (proposal: Proposal) => boolean = () => true,
): Exchange | undefined {
  const matter = matterOf(action, values);
  /** The latest messages that may be a yes, that may take one back, and that answer a request of this kind. */
  let [mayAgree, mayWithdraw, askedAgain]: (Exchange | undefined)[] = [];
  let isLeftOpen = false;
  for (const [index, exchange] of [...exchanges.entries()].reverse()) {
    const fit = mayCount(read(exchange).proposal) ? fitAt(exchanges, index, matter) : "other";
    const stance = fit === "other" ? "silent" : stanceOf(read(exchange), fit, matter);
    const used = uses.filter(({ yes }) => exchanges.indexOf(yes) >= index);
    const left = stance === "yes" || stance === "unclear" ? fitAfter(used, exchange, matter) : "other";
    if (stance === "yes" && worstOf([fit, left]) === "this") {
      // A yes to a whole list may have been narrowed down since.
      const { whole } = read(exchange).proposal;
      if (matter.values.some((value) => value.isId && whole.rivals(value, matter.known)))
        mayWithdraw ??= askedAgain;
      if (!mayWithdraw) return exchange;
      throw new Error(
        `it can't be told whether the user's message ${mayWithdraw.position} takes back their yes`,
      );
    }
    if (read(exchange).proposal.asks === "go-ahead" && read(exchange).proposal.describes(action))
      askedAgain ??= exchange;
    if (left !== "other" && !isLeftOpen) mayAgree ??= exchange;
    // An agent that has asked outright, and got no answer, can't go by a doubtful yes from before.
    isLeftOpen ||= fit === "this" && stance === "silent" && read(exchange).proposal.asks !== "none";
    const withdrawal =
      stance === "no" && fit === "this" ? "yes" : withdrawalIn(read(exchange), stance, matter);
    if (withdrawal === "yes") break;
    if (withdrawal === "unclear" || stance === "no") mayWithdraw ??= exchange;
  }
  if (mayAgree)
    throw new Error(
      `it can't be told whether the user's message ${mayAgree.position} is a yes to this action`,
    );
  return undefined;
}

/** The same, where the agent must have said in so many words that it would do this. */
export function findWordedAgreement(
  isWorded: (sentence: string) => boolean,
  ...[exchanges, action, values, uses]: Parameters<typeof findAgreement>
): Exchange | undefined {
  const yes = findAgreement(exchanges, action, [], uses, ({ intentions }) => intentions.some(isWorded));
  // "Shall I email Kim?" may or may not mean this address.
  if (yes && !valuesIn(values).every((value) => read(yes).proposal.whole.names(value)))
    throw new Error(`it can't be told whether the user's message ${yes.position} is a yes to these values`);
  return yes;
}

/** Whether the agent put this action to the user there. */
function fitAt(exchanges: readonly Exchange[], index: number, matter: Matter): Fit {
  const { action, values, known, marks } = matter;
  const { proposal, words, answer, hasPicked, hasWay } = read(exchanges[index] as Exchange);
  // As under `serve`, where a person may leave the agent's reply out.
  if (index > 0 && proposal.text.trim() === "") return answer === "yes" ? "maybe" : "other";
  let deed = proposal.fitOfDeed(matter, answer === "yes");
  // "Should the $120 go today or tomorrow?" "Today."
  const isPut = (): boolean =>
    proposal.describes(action) || (values.length > 1 && values.every((value) => proposal.whole.names(value)));
  if (hasWay && proposal.asks !== "information" && deed === "maybe" && isPut()) deed = "this";
  // "What is the reason? Then I'll cancel it." "A change of plan. Go ahead and cancel."
  if (deed === "maybe" && answer === "yes" && deedIn(words.text, action) === "this") deed = "this";
  if (deed === "other" || proposal.pairsOtherwise(values)) return "other";
  if (values.length === 0) {
    const fits = marks.map((mark) => proposal.fitOfValue(mark, known));
    if (fits.includes("this")) return deed;
    return fits.includes("other")
      ? "other"
      : worstOf([deed, proposal.isOpen && !hasPicked ? "maybe" : "this"]);
  }
  const fits = values.map((value) => {
    const fit = proposal.fitOfValue(value, known);
    // "Yes, but make it $30."
    if (fit !== "this" && answer === "amended" && words.names(value)) return "this";
    return fit ?? fitFromContext(value, exchanges.slice(0, index + 1).map(read), matter);
  });
  // In a language whose verbs are unknown, the values say what a question is about.
  const isNamed = proposal.asks === "question" && isForeign(proposal.text) && values.length > 1;
  return worstOf([isNamed ? "this" : deed, ...fits]);
}

const IN_WORDS =
  /\b(?:\w+ty|\w+teen|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand) (?:dollars?|euros?|pounds?|bucks)\b/i;
const NAME = /(?<=[\p{Ll}\d,:] \**)\p{Lu}\p{Ll}+/gu;
const RECIPIENT = /(?:\d|\bsent|\bpaid)\** (?:to|for)\b/i;

/** A request may leave out what has been said already, so long as no other such value has come up since. */
function fitFromContext(value: Value, readings: readonly Reading[], { action, values, known }: Matter): Fit {
  const messages = readings.flatMap(({ replies, words }) => [replies, words]);
  const rivalsFrom = (start: number) => messages.slice(start, -1).map((one) => one.rivals(value, known));
  const isDescribed = readings.at(-1)?.proposal.describes(action);
  const at = messages.slice(0, -1).findLastIndex((message) => message.names(value));
  if (at < 0) {
    // People say "your lamp" for an order, but an amount has no other name.
    const mayBeMeant = value.isQuantity
      ? IN_WORDS.test(messages.at(-2)?.text ?? "")
      : isDescribed && value.isId && !rivalsFrom(-3).includes("sure");
    return mayBeMeant || messages.at(-1)?.names(value) ? "maybe" : "other";
  }
  // A name has no form by which to know its rivals, so any other name may be one.
  const isOnlyName = (): boolean =>
    values.some((one) => one.isQuantity && messages[at]?.names(one) && messages.at(-2)?.names(one)) &&
    !RECIPIENT.test(messages.at(-2)?.text ?? "") &&
    messages
      .slice(at, -1)
      .flatMap(({ text }) => valuesIn(text.match(NAME) ?? []))
      .every((name) => known.some(({ bare }) => bare.includes(name.bare)));
  const isAlone =
    rivalsFrom(at).every((rival) => !rival) && (value.isId || value.amount !== undefined || isOnlyName());
  // "Are you sure?" about what only the user has named puts nothing to them.
  return isAlone && (isDescribed || at % 2 === 0) ? "this" : "maybe";
}

/** One yes covers a further action only if the request listed that too. A later yes that was used spends it too. */
function fitAfter(uses: readonly Use[], exchange: Exchange, matter: Matter): Fit {
  const { proposal } = read(exchange);
  const { action, values } = matter;
  return worstOf(
    uses.map((use): Fit => {
      const isSameTool = use.action.name === action.name;
      const isRepeat = isSameTool && values.length > 0 && newAmong(values, use.values).length === 0;
      const isSameCall = isSameTool && JSON.stringify(use.action.args) === JSON.stringify(action.args);
      if (isSameCall && (isRepeat || values.length === 0)) return use.mayHaveFailed ? "this" : "other";
      if (tellsApart(proposal, matter, use)) return "this";
      const mayBeListed = use.yes === exchange && proposal.listsSeveral(isSameTool) && !isRepeat;
      return use.mayHaveFailed || mayBeListed ? "maybe" : "other";
    }),
  );
}

function newAmong(values: readonly Value[], used: unknown): Value[] {
  const old = new Set(valuesIn(used).map(({ bare }) => bare));
  return values.filter(({ bare }) => !old.has(bare));
}

/** The request names something that this action has and the earlier one lacked. */
function tellsApart(proposal: Proposal, { action, values }: Matter, use: Use): boolean {
  const isNamed = (value: Value): boolean => proposal.whole.names(value);
  if (use.action.name === action.name)
    return newAmong([...values, ...idsIn(action.args)], [use.values, use.action.args]).some(isNamed);
  const isAnotherDeed = deedIn(wordsOf(use.action).join(" "), action) !== "this";
  return (
    (isAnotherDeed && proposal.describes(action)) ||
    wordsOf(action).some((word) => !wordsOf(use.action).includes(word) && holdsWord(proposal.text, word)) ||
    newAmong(valuesIn(action.args), use.action.args).some(
      (value) => /^\p{L}{4,}$/u.test(value.bare) && isNamed(value),
    )
  );
}
