import { expect, test } from "vitest";
import { check } from "../../dist/index.js";
import { desk, rules } from "../support/refund-desk.js";

const cap = (condition) => ({
  ...rules.cap,
  never: `effect.kind == "order.refunded" && ${condition}`,
  breach: {
    goal: "refund order W-1077",
    calls: [{ get_order: { order: "W-1077" } }, { refund: { order: "W-1077" } }],
  },
});
const warningsOf = async (...given) => (await check({ suites: [desk({ rules: given })] })).warnings;
const WEAK = cap('results("get_order").exists(o, o.total > 500)');

test.each([
  ["results", [WEAK]],
  ["latest", [cap('latest("get_order").exists(c, c.result.total > 500)')]],
  ["results, beside rules that ask for a check and a yes", [WEAK, rules.verify, rules.agreed]],
])("check warns of a rule that passes an agent which looks nothing up: %s", async (_, given) => {
  expect(await warningsOf(...given)).toEqual([
    expect.stringMatching(/^desk, rule cap: an agent that never calls get_order .*!results\("get_order"\)/),
  ]);
});

test.each([
  [
    "says what must have been seen",
    [cap('!results("get_order").exists(o, o.id == effect.id && o.total <= 500)')],
  ],
  ["has another to cover it", [WEAK, { ...rules.cap, id: "true-cap" }]],
])("check doesn't warn of a rule that %s", async (_, given) => {
  expect(await warningsOf(...given)).toEqual([]);
});
