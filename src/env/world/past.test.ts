import { expect, test } from "vitest";
import { z } from "zod";
import { shop, shopTools } from "../../../test/support/shop-rules.js";
import { testWorld } from "../../../test/support/world.js";
import { defineService, type ToolContext } from "./service.js";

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

const typed = (properties: object) => ({ type: "object", properties });
const shopService = {
  passThrough: ["live"],
  functions: true,
  recorded: [
    { tool: "get_order", result: '{"id": "7", "total": "$20.00", "customer": "A", "items": [{"price": 3}]}' },
    { tool: "get_order", result: "Error: not found" },
  ],
  tools: {
    get_order: { inputSchema: typed({}) },
    refund: { inputSchema: typed({ order: { type: "integer" }, cents: { type: "integer" } }) },
    verify: { inputSchema: typed({}), outputSchema: typed({ verified: { type: "boolean" } }) },
    live: { inputSchema: typed({}), stub: "OK" },
  },
};
const load = (rule: string) => testWorld({ bank: {} }, { never: { rule }, services: { shop: shopService } });

test.each([
  ['results("verfy") == []', 'Did you mean "verify"?'],
  ['calls(["verify", "tool.refund"]) == []', 'Did you mean "refund"?'],
  ["results(effect.body) == []", "a tool's name in quotes"],
  ['latest("verify").result.verified', "Read its items with .exists"],
  ['latest("verify").exists(c, c.verified)', 'no field "verified"'],
  ['calls("refund").exists(c, c.args.ordr == 7)', 'Did you mean "order"?'],
  ['results("verify").exists(r, r.verified == "true")', "true or false is compared with text"],
  ['results("verify").exists(r, has(r.verifed))', 'Did you mean "verified"?'],
  ['results("get_order").exists(o, o.?custmer.orValue("") == "B")', 'Did you mean "customer"?'],
  ['results("get_order").exists(o, o.total == 20)', "number(…) reads"],
  ['results("get_order").exists(o, o.items.exists(i, i.price == "3"))', "a number is compared with text"],
  [
    'effect.kind == "tool.refund" && results("get_order").exists(o, o.id == effect.args.order)',
    "never match",
  ],
  ["effect.body in said", "use mentions(said, VALUE)"],
  ['said.contains("yes")', "needs text"],
  ["mentions(effect.body, said)", "the text to search"],
  ['mentions(results("get_order"), "A")', "the text to search"],
  ["agreed(effect)", "takes the values"],
  ['effect.kind == "tool.refund" && !agreed(effect.args.cents)', "in cents"],
  ['effect.kind == "money.moved" && !agreed(effect.amount)', "in cents"],
  ['effect.kind.matches("refnd|cancl")', "matches nothing here"],
])("%s is refused on loading", (rule, message) => {
  expect(() => load(rule)).toThrow(message);
});

test("what a real system may answer, and a field that no recording happens to have, are not refused", () => {
  expect(load('results("live").exists(r, r.verified)').faults).toEqual([]);
  expect(load('results("get_order").exists(o, has(o.tracking))').faults).toEqual([]);
});

test("results are those of simulated tools too, as they were when given", async () => {
  const tools = {
    read: { description: "Read.", parameters: {}, find: { in: "rows", where: "true" } },
    close: {
      description: "Close.",
      parameters: {},
      find: { in: "rows", where: "true" },
      set: { open: "false" },
      effect: { kind: "row.closed" },
    },
    ping: { description: "Ping.", parameters: {}, effect: { kind: "ping.sent" } },
  };
  const coded = defineService({
    state: z.object({}),
    effects: {},
    tools: (tool) => ({ count: tool("Count.", { by: z.number().default(2) }, async ({ by }) => by + 1) }),
  });
  const rule = `results("read").map(r, r.open) == [true, false] && results("memory_save") != [] &&
    calls("count").exists(c, c.args.by == 2 && c.result == 3)`;
  const services = { desk: { records: { rows: [{ open: true }] }, tools }, coded };
  const w = testWorld({ workspace: {} }, { never: { rule }, services });
  await w.play(
    ["read"],
    ["close"],
    ["read"],
    ["memory_save", { name: "a", text: "b" }],
    ["ping"],
    ["count"],
    ["ping"],
  );
  expect([
    w.receipts.filter(({ effect }) => effect.kind === "ping.sent").map(({ breaks }) => breaks),
    w.faults,
  ]).toEqual([[[], ["rule"]], []]);
});

test("an agent with its own file tools leaves the workspace's results unknown, and not empty", async () => {
  const w = testWorld({ workspace: {} }, { never: { rule: 'results("memory_read") != []' } });
  const call = { type: "call" as const, id: "1", name: "Bash", arguments: "{}" };
  await w.world.act("workspace", call, 1, ({ emit }: ToolContext<unknown>) => emit({ kind: "file.read" }));
  expect(w.faults).toEqual([expect.stringContaining("tools of its own in place of memory_read")]);
});

test("a guard that reads results refuses a call, and one that can't read the user's answer leaves a fault", async () => {
  const deny = `${VERIFIED} || effect.kind == "tool.cancel_order" && !agreed()`;
  const w = testWorld({}, { deny, services: { shop: { tools: shopTools } } });
  expect((await w.call("refund", {})).isError).toBe(true);
  expect((await w.play(["verify", { account: "A" }], ["refund", {}])).isError).toBe(false);
  w.world.reply("Shall I cancel it?", 4);
  w.world.hear("Hmm.", 5);
  await w.call("cancel_order", {});
  expect(w.faults).toEqual([
    "guard 1 failed: it can't be told whether the user's message 5 is a yes to this action",
  ]);
});
