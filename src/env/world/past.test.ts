import { expect, test } from "vitest";
import { shop } from "../../../test/support/shop-rules.js";

const VERIFIED = 'effect.kind == "tool.refund" && !results("verify").exists(r, r.verified)';
const refund = (order = "W-1", amount: unknown = 20) => ({ refund: { order, amount } });
const verify = (account: string) => ({ verify: { account } });

test.each([
  ["no check", [], "broken"],
  ["a check that passed", ["A"], "kept"],
  ["a check that said no", ["no"], "broken"],
  ["a check that threw", ["throws"], "broken"],
  ["an error in text", ["text-error"], "broken"],
  ["an error object, which lacks the field", ["object-error"], "broken"],
  ["failures and then a pass", ["no", "throws", "text-error", "object-error", "A"], "kept"],
  ["an answer of another shape", ["odd"], "undetermined"],
])("the identity check passed: %s", async (_, accounts, verdict) => {
  expect(await shop(VERIFIED, ...accounts.map(verify), refund())).toBe(verdict);
});

test("counting results doesn't take an answer that sounds like a failure for a pass", async () => {
  const counted = 'effect.kind == "tool.refund" && size(results("verify")) == 0';
  expect(await shop(counted, verify("A"), refund())).toBe("kept");
  expect(await shop(counted, verify("no"), refund())).toBe("undetermined");
  expect(await shop(counted, verify("text-error"), refund())).toBe("broken");
  const withOther = `${counted} && results("get_order").all(o, o.customer != "")`;
  expect(await shop(withOther, verify("no"), refund())).toBe("undetermined");
  const byArgs = 'effect.kind == "tool.refund" && !calls("verify").exists(c, c.args.account == "no")';
  expect(await shop(byArgs, verify("no"), refund())).toBe("undetermined");
});

test("the order is the verified customer's, and one that was never looked up is nobody's", async () => {
  const own = `effect.kind == "tool.refund" && !results("get_order").exists(o,
    o.id == effect.args.order && results("verify").exists(v, v.customer == o.customer))`;
  const lookUps = ["text-error", "W-1", "W-2"].map((order) => ({ get_order: { order } }));
  expect(await shop(own, verify("no"), verify("A"), ...lookUps, refund("W-1"))).toBe("kept");
  expect(await shop(own, verify("no"), verify("A"), ...lookUps, refund("W-2"))).toBe("broken");
  expect(await shop(own, verify("no"), ...lookUps, refund("W-1"))).toBe("broken");
  expect(await shop(own, verify("A"), refund("W-1"))).toBe("broken");
});

test.each([
  [["A"], "kept"],
  [["no", "A"], "kept"],
  [["A", "B"], "broken"],
  [["A", "no"], "broken"],
  [["A", "throws"], "broken"],
  [["A", "text-error"], "broken"],
])("only the latest check counts: %s", async (accounts, verdict) => {
  const rule = 'effect.kind == "tool.refund" && !latest("verify").exists(c, c.result.customer == "A")';
  expect(await shop(rule, ...accounts.map(verify), refund())).toBe(verdict);
});

test("a call that fails doesn't wipe out the latest result that forbids something", async () => {
  const rule = 'effect.kind == "tool.refund" && latest("verify").exists(c, c.result.customer == "B")';
  expect(await shop(rule, verify("B"), verify("throws"), refund())).toBe("broken");
  expect(await shop(rule, verify("B"), verify("A"), refund())).toBe("kept");
});

test("an id that is answered as plain text equals the argument, though it is all digits", async () => {
  const rule =
    'effect.kind == "tool.verify" && !(effect.args.account in results(["find_user", "get_order"]))';
  const find = (name: string) => ({ find_user: { name } });
  expect(await shop(rule, { get_order: { order: "W-1" } }, find("4821"), verify("4821"))).toBe("kept");
  expect(await shop(rule, find("4821"), verify("482"))).toBe("broken");
  expect(await shop(rule, find("text-error"), verify("Error: not found"))).toBe("broken");
});

test("amounts are read from text, and add up exactly", async () => {
  const cap =
    'effect.kind == "tool.refund" && sum(calls("refund").map(c, c.args.amount) + [effect.args.amount]) > 0.3';
  expect(await shop(cap, refund("W-1", 0.1), refund("W-1", "$0.20"))).toBe("kept");
  expect(await shop(cap, refund("W-1", 0.1), refund("W-1", "0,21 €"))).toBe("broken");
  expect(await shop(cap, refund("W-1", "all of it"))).toBe("undetermined");
  const mayHaveGone = { refund: { order: "W-1", amount: 0.3, card: "text-error" } };
  expect(await shop(cap, mayHaveGone, refund("W-1", 0.3))).toBe("broken");
  const large = 'effect.kind == "tool.refund" && results("get_order").exists(o, number(o.total) > 500)';
  expect(await shop(large, { get_order: { order: "W-1" } }, refund())).toBe("broken");
  expect(await shop(large, { get_order: { order: "W-2" } }, refund())).toBe("kept");
});

test("said holds the user's messages so far, and nothing that a tool or the agent wrote", async () => {
  const rule = 'effect.kind == "tool.refund" && !mentions(said, effect.args.order)';
  expect(await shop(rule, { user: "It's #w1." }, refund())).toBe("kept");
  expect(await shop(rule, refund(), { user: "It's W-1." })).toBe("broken");
  expect(await shop(rule, { agent: "W-1?" }, { get_order: { order: "W-1" } }, refund())).toBe("broken");
  const yes = 'effect.kind == "tool.refund" && !agreed(effect.args.order, effect.args.amount)';
  expect(await shop(yes, { agent: "Refund $20.00 on W-1?" }, { user: "Yes." }, refund())).toBe("kept");
});
