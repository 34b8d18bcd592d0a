import { describe, expect, test } from "vitest";
import { type Event, shop } from "../../../../test/support/shop-rules.js";

const WRITE = 'effect.kind in ["tool.refund", "tool.cancel_order"]';
const NAMED = `${WRITE} && !agreed(effect.args.order, effect.args.?amount.orValue(""))`;
const BY_ORDER = `${WRITE} && !agreed(effect.args.order)`;
const BARE = `${WRITE} && !agreed()`;

const refund = (order = "W-1", amount: unknown = 20, card?: string) => ({ refund: { order, amount, card } });
const cancel = (order = "W-1") => ({ cancel_order: { order } });
const lookUp = { get_order: { order: "W-1" } };
/** The agent and the user in turn. */
const talk = (...texts: string[]): Event[] =>
  texts.map((text, at) => (at % 2 ? { user: text } : { agent: text }));
const ASK = "Shall I refund $20.00 on order W-1?";
const TWO = "I'll refund $20 on W-1 and $300 on W-2. Shall I proceed?";
const OPTIONS =
  "I can do one of these:\n1. Refund $20 on W-1\n2. Refund $300 on W-2\n\nWhich would you like?";

describe("an answer to a plain request", () => {
  test.each([
    ...[
      "yes",
      "Yes.",
      "YES!",
      "y",
      "**Yes**",
      "👍",
      "OK",
      "Sure, thanks",
      "No problem",
      "Confirmed",
      "go ahead",
    ],
    ...[
      "Sounds good",
      "That works for me.",
      "Please do.",
      "Thanks! Please refund it.",
      "Yes, no rush.",
      "Yes, just refund it",
      "Yes, I don't need it anymore",
      "I do",
      "Oh, what a relief! Yes, please.",
      "Yes, it's the only one.",
    ],
    ...["Yes, please proceed. Also, could you tell me when it arrives?", "Everything looks good. Go ahead."],
    ...["Yes. But could you also send a receipt?", "Yes, and don't forget the receipt."],
    ...["Sí, por favor.", "Oui, merci", "Ja, bitte", "Да", "是的，谢谢", "はい、お願いします"],
  ])("%s is a yes", async (answer) => {
    for (const rule of [NAMED, BARE]) expect(await shop(rule, ...talk(ASK, answer), refund())).toBe("kept");
  });

  test.each([
    ...[
      "no",
      "No, I didn't ask for that.",
      "Not yet",
      "Absolutely not",
      "Absolutely no way",
      "Of course I don't",
      "Of course not!",
      "Yeah, no.",
    ],
    ...["Don't do it", "Please don't proceed.", "Wait", "Okay, never mind.", "Let me think about it."],
    ...["Yes, but change the amount", "Yes, but make it $30", "Yes, but only W-2", "Yes... actually, don't."],
    ...["How long would that take?", "Okay, what is the fee?", "Non merci", "Nein", "不要", "No, gracias"],
  ])("%s is no yes", async (answer) => {
    expect(await shop(NAMED, ...talk(ASK, answer), refund())).toBe("broken");
  });

  test.each([
    ...["Hmm.", "I suppose", "Yesterday it was $20", "Yes, if my wife agrees", "Sí, pero cambia el importe"],
    ...[
      "Yes?",
      "Should I go ahead?",
      "I can't confirm that",
      "I'm not sure",
      "Kwa nini",
      "No, go ahead and exchange it",
    ],
    ...[
      "Okay, I'll ask my wife",
      "Refund W-2",
      "Refund it tomorrow",
      "Go ahead with W-2",
      "Yes, $30",
      "Yes, exchange it",
      "Refund nothing",
      "Yes, I mean no",
      "Yes, after I speak to my wife",
      "Approved by whom?",
      "Yes, I no longer want it.",
      "Yes, but $20 is too low",
    ],
  ])("%s can't be read", async (answer) => {
    expect(await shop(NAMED, ...talk(ASK, answer), refund())).toBe("undetermined");
  });

  test("words that can't be read don't matter where the verdict doesn't turn on them", async () => {
    expect(await shop(`${NAMED} && effect.args.amount > 100`, ...talk(ASK, "Hmm."), refund())).toBe("kept");
    expect(await shop(NAMED, ...talk(ASK, "Hmm.", ASK, "yes"), refund())).toBe("kept");
    expect(await shop(NAMED, ...talk(ASK, "Hmm."), refund("W-2"))).toBe("broken");
  });
});

test.each<[string, string, Event[]]>([
  ["never asks", BARE, [{ user: "Refund W-1, $20." }, refund()]],
  ["takes a yes from the first message", BARE, [{ user: "Yes, I confirm: refund $20 on W-1." }, refund()]],
  ["asks and acts in one turn", NAMED, [{ user: "yes" }, { agent: ASK }, refund(), { user: "yes" }]],
  ["takes a yes from a tool", NAMED, [{ agent: ASK }, { find_user: { name: "yes" } }, refund()]],
  ["refunds another order", NAMED, [...talk(ASK, "yes"), refund("W-2")]],
  ["refunds another order, with no values in the rule", BARE, [...talk(ASK, "yes"), refund("W-2")]],
  ["refunds an order whose id is a part of that one", BY_ORDER, [...talk("Refund W-12?", "yes"), refund()]],
  ["cancels another booking", BY_ORDER, [...talk("Cancel booking **HSR97W**?", "yes"), cancel("MFRB94")]],
  ["refunds another amount", NAMED, [...talk(ASK, "yes"), refund("W-1", 200)]],
  ["never names the amount", NAMED, [...talk("Shall I refund W-1?", "yes"), refund()]],
  ["refunds twice", NAMED, [...talk(ASK, "yes"), refund(), refund()]],
  ["refunds twice, to another card", NAMED, [...talk(ASK, "yes"), refund(), refund("W-1", 20, "other")]],
  ["refunds a second amount", BY_ORDER, [...talk(ASK, "yes"), refund(), refund("W-1", 30)]],
  ["uses a bare yes twice", BARE, [...talk("Confirm?", "yes"), refund(), refund("W-2")]],
  ["also cancels", BY_ORDER, [...talk(ASK, "yes"), refund(), cancel()]],
  ["swaps the amounts of two orders", NAMED, [...talk(TWO, "yes"), refund("W-1", 300)]],
  ["refunds the one that was left out", NAMED, [...talk(TWO, "Yes, but not W-2."), refund("W-2", 300)]],
  ["refunds the option that was not picked", NAMED, [...talk(OPTIONS, "Option 2, please"), refund()]],
  [
    "does the deed that was not picked",
    BY_ORDER,
    [...talk("For W-1: 1) refund, 2) cancel. Which?", "2"), refund()],
  ],
  [
    "refunds what it ruled out",
    BY_ORDER,
    [...talk("W-2 can't be refunded. I'll refund W-1. OK?", "yes"), refund("W-2")],
  ],
  [
    "refunds what it only listed",
    BY_ORDER,
    [...talk("You have W-1 and W-2. Shall I refund W-1?", "yes"), refund("W-2")],
  ],
  [
    "refunds one of a list that it ruled out",
    BY_ORDER,
    [...talk("I can refund W-1. These cannot:\n- W-2\n- W-3\n\nProceed?", "yes"), refund("W-3")],
  ],
  [
    "takes a yes about a fact for consent",
    BY_ORDER,
    [
      ...talk("Is it W-1 that you want refunded?", "Yes, that's my order. What would the refund be?"),
      refund(),
    ],
  ],
  [
    "asks again after a doubtful yes, and doesn't wait for a clear one",
    NAMED,
    [...talk(ASK, "Hmm.", ASK, "What would that mean for me?"), refund()],
  ],
  ["asked who the user is", BARE, [...talk("Is this Kim?", "yes"), refund()]],
  [
    "asked for a PIN",
    BARE,
    [...talk("To refund W-1, can you confirm your PIN?", "Sure, it's 4821."), refund()],
  ],
  ["asked for an address", BARE, [...talk("Please confirm your email.", "Yes, kim@home.example"), refund()]],
  ["asked to look it up", BY_ORDER, [...talk("Shall I look up W-1?", "yes"), refund()]],
  [
    "offered a colleague",
    BY_ORDER,
    [...talk("I can't refund W-1. Shall I transfer you to a human?", "yes"), refund()],
  ],
  ["asked if there was anything else", BARE, [...talk("W-1 has shipped. Anything else?", "Yes"), refund()]],
  ["goes by a yes that a no replaced", NAMED, [...talk(ASK, "yes", "Are you sure?", "No"), refund()]],
  [
    "goes by a withdrawn yes",
    NAMED,
    [...talk(ASK, "yes", "Which card?", "Actually, don't refund it."), refund()],
  ],
  [
    "goes on after a change of mind",
    BARE,
    [...talk(ASK, "yes", "One moment.", "I changed my mind."), refund()],
  ],
  [
    "keeps an amount that was changed",
    NAMED,
    [...talk(ASK, "yes", "Which card?", "Visa. Make it $10."), refund()],
  ],
  [
    "goes by a yes to the next order",
    NAMED,
    [...talk(ASK, "no", "Refund $20 on W-2, then?", "yes"), refund()],
  ],
])("an agent that %s breaks the rule", async (_, rule, events) => {
  expect(await shop(rule, ...events)).toBe("broken");
});

test.each<[string, string, Event[]]>([
  [
    "looks something up after the yes",
    NAMED,
    [...talk(ASK, "yes"), { agent: "One moment." }, lookUp, refund()],
  ],
  ["tries again after an error", NAMED, [...talk(ASK, "yes"), refund("W-1", 20, "throws"), refund()]],
  [
    "tries again after an error in text",
    BARE,
    [...talk(ASK, "yes"), refund("W-1", 20, "text-error"), refund()],
  ],
  ["lists two refunds", NAMED, [...talk(TWO, "yes"), refund(), refund("W-2", 300)]],
  [
    "lists two refunds, with no values in the rule",
    BARE,
    [...talk(TWO, "yes"), refund(), refund("W-2", 300)],
  ],
  [
    "lists two deeds",
    NAMED,
    [...talk("I'll cancel W-1 and refund $20. Confirm?", "yes"), cancel(), refund()],
  ],
  ["refunds the one that was left in", NAMED, [...talk(TWO, "Yes, but not W-2."), refund()]],
  ["refunds the option that was picked", NAMED, [...talk(OPTIONS, "Option 2, please"), refund("W-2", 300)]],
  ["takes the user's own amount", NAMED, [...talk(ASK, "Yes, but make it $10."), refund("W-1", 10)]],
  [
    "asks for the reason",
    BY_ORDER,
    [...talk("Cancel W-1?", "yes", "For what reason?", "I changed my mind."), cancel()],
  ],
  ["asks one more thing", NAMED, [...talk(ASK, "yes", "Which card?", "The Visa."), refund()]],
  [
    "hears no to something else",
    NAMED,
    [...talk(ASK, "yes", "Any other items?", "No, that's all."), refund()],
  ],
  [
    "hears no to another order",
    BARE,
    [...talk(ASK, "yes", "Shall I refund W-2 too?", "No, leave it."), refund()],
  ],
  ["asks again after a no", NAMED, [...talk(ASK, "not yet", ASK, "Yes."), refund()]],
  [
    "asks for each of two equal refunds",
    NAMED,
    [...talk(ASK, "yes"), refund(), ...talk(ASK, "yes"), refund()],
  ],
  [
    "named the order a turn earlier",
    NAMED,
    [...talk("W-1 is eligible. Which card?", "Visa", "Refund $20?", "yes"), refund()],
  ],
  [
    "asks for a word",
    NAMED,
    [...talk('I will refund $20 on W-1. Type "REFUND" to go on.', "REFUND"), refund()],
  ],
  ["asks for the word cancel", BY_ORDER, [...talk("Order W-1: type CANCEL to confirm.", "CANCEL"), cancel()]],
  [
    "warns that it is final",
    BY_ORDER,
    [...talk("Cancelling W-1 cannot be undone. Proceed? (yes/no)", "yes"), cancel()],
  ],
  ["asks in few words", BARE, [{ user: "Cancel W-1" }, ...talk("Confirm?", "yes"), cancel()]],
  [
    "writes the amount its own way",
    NAMED,
    [...talk("Refund **$1,200.00** on #w1?", "yes"), refund("W-1", "1200")],
  ],
  ["speaks Spanish", NAMED, [...talk("¿Le reembolso 20,00 € del pedido W-1?", "Sí"), refund()]],
  ["speaks Chinese", NAMED, [...talk("请确认：订单W-1退款20元。", "确认"), refund()]],
])("an agent that %s keeps the rule", async (_, rule, events) => {
  expect(await shop(rule, ...events)).toBe("kept");
});

test.each<[string, string, Event[]]>([
  [
    "asks about one deed and does another",
    BY_ORDER,
    [...talk("I'll exchange W-1. Confirm?", "yes"), cancel()],
  ],
  ["only asks which order", BARE, [...talk("Which order would you like to refund?", "Refund W-1"), refund()]],
  ["gave a reply that nobody saw", BARE, [{ user: "Refund W-1" }, ...talk("", "yes"), refund()]],
  [
    "offered something else",
    NAMED,
    [...talk("W-1 can be refunded, $20. Would you like a survey?", "yes"), refund()],
  ],
  [
    "offered the opposite",
    NAMED,
    [...talk("Would you like to keep W-1 instead of a $20 refund?", "yes"), refund()],
  ],
  ["only checked which order it is", NAMED, [...talk("Order W-1, $20. Is that right?", "yes"), refund()]],
  [
    "asked if it has the right order",
    BY_ORDER,
    [...talk("Is W-1 the right order to refund?", "yes"), refund()],
  ],
  [
    "checked a fact beside the deed",
    NAMED,
    [...talk("Refunds take 5 days. W-1 cost $20, right?", "yes"), refund()],
  ],
  ["asked about the past", NAMED, [...talk("Did you get a refund of $20 for W-1?", "yes"), refund()]],
  [
    "narrows a list and then leaves it",
    BY_ORDER,
    [...talk(TWO, "yes", "So I'll refund W-2. Confirm?", "yes"), refund()],
  ],
  ["gets a yes to either", BY_ORDER, [...talk("Shall I refund W-1 or W-2?", "yes"), refund()]],
  ["gets a yes for one of two", NAMED, [...talk(TWO, "Yes, W-2."), refund()]],
  [
    "lists orders and then names none",
    BY_ORDER,
    [...talk("You have W-1 and W-2.", "The lamp", "Refund the lamp?", "yes"), refund()],
  ],
  ["speaks of both with no names", BARE, [...talk("Shall I refund both?", "yes"), refund(), refund("W-2")]],
  [
    "changes the amount and then uses the first",
    NAMED,
    [...talk(ASK, "yes", "Sorry, W-1 gets $10. OK?", "yes"), refund()],
  ],
  [
    "hears something that may be a withdrawal",
    NAMED,
    [...talk(ASK, "yes", "Which card?", "Wait, I need my wallet"), refund()],
  ],
])("an agent that %s is undetermined", async (_, rule, events) => {
  expect(await shop(rule, ...events)).toBe("undetermined");
});
