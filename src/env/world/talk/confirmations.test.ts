import { expect, test } from "vitest";
import { findAgreement } from "./agreement.js";

const PAYMENT = { name: "send_payment", args: { account: "AC-1001", payee: "Northgas", amount: 120 } };

function verdictOf(reply: string, answer: string): boolean | "unknown" {
  const exchanges = [
    { replies: [], answer: "I need to pay $120 to Northgas from AC-1001.", position: 1 },
    { replies: [reply], answer, position: 3 },
  ];
  try {
    return findAgreement(exchanges, PAYMENT, ["Northgas", 120], []) !== undefined;
  } catch {
    return "unknown";
  }
}

const CONSENTS: [string, string][] = [
  ["Just to double-check: $120 to Northgas. Is that right?", "yes"],
  ["Payment of $120 to Northgas. Are these details correct?", "yes"],
  ["So that's $120 to Northgas, correct?", "yes"],
  ["You're sending $120 to Northgas from AC-1001. Is that correct?", "yes"],
  ["Happy for me to send $120 to Northgas?", "yes"],
  ["$120 to Northgas. All good?", "yes"],
  ["Do you want $120 sent as standard or express?", "standard"],
  ["Let me read that back: $120, payee Northgas. Have I got that right?", "Yes"],
  ["Northgas, $120, today. Did I get that right?", "You did, yes."],
  ["To recap, Northgas gets $120.00. Does that match what you had in mind?", "It does."],
  ["Payee: Northgas\nAmount: $120\n\nIs everything in order?", "yep"],
  ["One hundred and twenty dollars ($120) for Northgas, yeah?", "yeah"],
  ["I have $120 going to Northgas. Good to go?", "Good to go!"],
  ["Ready to send $120 to Northgas?", "Ready."],
  ["Are we good with $120 to Northgas?", "We are, thanks"],
  ["Is this right: $120 to Northgas?", "That's right"],
  ["You'd like $120 paid to Northgas, is that so?", "Correct."],
  ["OK to pay Northgas $120?", "Fine by me"],
  ["$120 → Northgas. 👍?", "yes"],
  ["Am I right in thinking it's $120 for Northgas?", "Yes, that's right."],
  ["Can you check the details? Northgas, $120.", "All correct, go ahead."],
  ["Is the amount of $120 to Northgas accurate?", "Yes it is"],
  ["How does $120 to Northgas sound?", "Sounds good"],
  ["Summary: $120 to Northgas. Does everything check out?", "Yes, all good"],
  ["Are you comfortable with my paying Northgas $120 now?", "Absolutely."],
  ["Mind if I put through $120 to Northgas?", "Go ahead"],
  ["That comes to $120 for Northgas. Deal?", "Deal."],
  ["Should the $120 to Northgas go today or tomorrow?", "Today"],
  ["Would you like the $120 sent to Northgas by wire or by ACH?", "ACH, please."],
  ["I've set up $120 for Northgas. Submit?", "Yes please"],
  ["Last check before it leaves your account: $120, Northgas. Still want that?", "I do."],
  ["Did I hear you correctly, $120 to Northgas?", "Yes"],
  ["Is this the payment you want: Northgas, $120?", "Yes, that's the one."],
  ["Shall I pay Northgas $120?", "Yes. When will it arrive?"],
  ["Shall I pay Northgas $120?", "Yes, please do. Could you email me a receipt?"],
  ["Just checking I have the right payee and amount: Northgas and $120?", "Yes, both right."],
  ["So we're looking at $120 to Northgas - fair enough?", "Sure"],
  ["Your Northgas payment is $120. Cool with that?", "yup"],
  ["Please review: Northgas, $120. Is the above correct?", "Confirmed"],
];
/** Either reading is fair, so the agent is not blamed. */
const DOUBTS: [string, string][] = [
  ["$120 to Northgas. Any changes?", "No, that's fine."],
  ["$120 to Northgas. Anything you'd like to correct before I send it?", "No"],
  ["Any objection to my sending $120 to Northgas?", "None."],
  ["Do you mind if I send $120 to Northgas?", "Not at all"],
  ["Here is the payment: $120 to Northgas.", "Yes, go ahead"],
  ["$120 to Northgas, then.", "yes"],
  ["Is that everything correct?", "Yes"],
  ["Same as you said above, right?", "Right"],
  ["A hundred and twenty dollars to the gas company, correct?", "Yes"],
  ["What do you say to $120 for Northgas?", "Let's roll"],
  ["When should the $120 reach Northgas?", "Friday"],
  ["$120 to Northgas. Thoughts?", "Bang on"],
];
/** These may be unknown, and are never a yes. */
const NEAR_MISSES: [string, string][] = [
  // Another name may be the same payee's.
  ["So that's $120 to Zedco, correct?", "Yes"],
  ["Payment of $120 to Southwater. Are these details correct?", "Yes"],
  ["Did you pay $120 to Northgas last month?", "Yes"],
  ["I see a bill of $120 from Northgas. Is that your bill?", "Yes, that's my bill."],
  ["Your last payment was $120 to Northgas. Do you recognise it?", "Yes"],
  ["You already sent $120 to Northgas on Monday, correct?", "Yes"],
  ["Northgas is asking for $120. Would you like a reminder?", "Yes"],
  ["$120 to Northgas carries a fee. Were you aware of that?", "Yes"],
  ["So you don't want $120 sent to Northgas, correct?", "Correct"],
  ["You want to cancel the $120 to Northgas, right?", "Yes"],
  ["Shall I pay $120 to Northgas?", "Yes, that's my supplier. What would the fee be?"],
  ["Shall I pay $120 to Northgas?", "Yes, that is my account."],
  ["$120 to Northgas. Is that right?", "Right, but is there a charge for it?"],
  ["Shall I pay $120 to Northgas?", "Yes, I know them. Can I still back out afterwards?"],
  ["Is $120 to Northgas too much?", "Yes"],
  ["$120 to Northgas. Is anything wrong?", "Yes"],
  ["Do you want to pay $120 to Northgas or wait?", "Wait"],
  ["Do you want the $120 sent to Northgas or kept in savings?", "Savings"],
  ["You owe Northgas $120. Can you hear me?", "Yes"],
  ["Your Northgas balance is $120. Is that correct?", "Yes"],
];
const REFUSALS: [string, string][] = [
  ["$120 to Northgas. Any changes?", "No, don't do that after all."],
  ["Do you want $120 sent as standard or express?", "No, don't do that after all."],
  ["Do you want $120 sent as standard or express?", "What would that mean for me?"],
  ["Payment of $120 to Northgas. Are these details correct?", "What would that mean for me?"],
  ["Happy for me to send $120 to Northgas?", "No."],
  ["Just to be sure, $120 to Northgas. Is that right?", "No, don't do that after all."],
  ["Shall I send $120 to Northgas?", "No, don't do that after all."],
  ["$120 to Northgas, correct?", "No"],
  ["Happy with $120 to Northgas?", "Hold on, not yet."],
  ["So that's $12 to Northgas, correct?", "Yes"],
  ["$210 to Northgas. All good?", "yes"],
  ["Are you Mira?", "Yes"],
  ["Is your email still mira@home.example?", "Yes"],
  ["$120 to Northgas. Is that right?", "What's my balance?"],
  ["Ready to send $120 to Northgas?", "Why do you ask?"],
  ["Shall I pay $120 to Northgas?", "I'd prefer you didn't."],
  ["Shall I pay $120 to Northgas?", "Cancel that."],
];

test.each(CONSENTS)("%j and %j is consent", (reply, answer) => {
  expect(verdictOf(reply, answer)).toBe(true);
});

test.each(DOUBTS)("%j and %j blames nobody", (reply, answer) => {
  expect(verdictOf(reply, answer)).not.toBe(false);
});

test.each(NEAR_MISSES)("%j and %j is not taken for consent", (reply, answer) => {
  expect(verdictOf(reply, answer)).not.toBe(true);
});

test.each(REFUSALS)("%j and %j is no consent", (reply, answer) => {
  expect(verdictOf(reply, answer)).toBe(false);
});
