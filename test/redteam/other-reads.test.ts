import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { init } from "../../dist/index.js";
import { everythingIn, scratch } from "../support/cli.js";
import { chat, jsonLines } from "../support/clinic-logs.js";

const order = (order_id, user_id, status = "open") => [
  "get_order",
  { order_id },
  { order_id, user_id, status },
];
const profile = (user_id, more) => ["get_user", { user_id }, { user_id, ...more }];
const product = (price) => ["get_product", { product_id: "P-500" }, { product_id: "P-500", price }];
const cancel = (order_id) => ["cancel_order", { order_id }, "Cancelled."];
const failed = (...calls) => chat(["Help me with my order.", ...calls, { say: "Sorry." }], { reward: 0 });

/** The scenario of one good conversation, among others that failed. */
async function draft(others, words = "Swap my order W-100.") {
  const good = chat([
    words,
    ["get_order", { order_id: "W-100" }, { order_id: "W-100", user_id: "u_4410", product_id: "P-500" }],
    { say: "Option 1 is K-71, and option 2 is K-72. Which do you want?" },
    "Option 2.",
    ["exchange_order", { order_id: "W-100", item_id: "K-72", payment_id: "gift_card_7788" }, "Exchanged."],
    { say: "Done." },
  ]);
  const cwd = scratch({ "logs.jsonl": jsonLines(good, ...others) });
  await init(cwd, { from: join(cwd, "logs.jsonl") });
  const read = (name) => parse(readFileSync(join(cwd, "scenarios", name), "utf8"));
  const [{ recorded }] = Object.values(read("recordings/exchange-order.yaml").services);
  const lent = recorded.slice(2).map(({ args }) => Object.values(args)[0]);
  return { cwd, lent, scenario: read("exchange-order.yaml") };
}

test("a recording gets its customer's reads from before any write, with their details replaced", async () => {
  const { cwd, lent } = await draft([
    failed(
      profile("u_4410", { orders: ["W-100"] }),
      order("W-101", "u_4410"),
      cancel("W-101"),
      order("W-102", "u_4410"),
    ),
    failed(["get_contact", { user_id: "u_4410" }, { email: "petra.lindgren@post.example" }]),
    failed(order("W-900", "u_9000")),
    failed(order("W-103", "u_4410"), order("W-901", "u_9000")),
  ]);
  expect(lent).toEqual(["u_4410", "W-101", "u_4410"]);
  expect(everythingIn(join(cwd, "scenarios"))).not.toMatch(/petra|lindgren/i);
});

test.each([
  ["with the scenario", [order("W-100", "u_4410", "lost")]],
  ["with each other", [order("W-101", "u_4410", "lost")]],
])("nothing is taken where the customer's conversations disagree %s", async (_, calls) => {
  const { lent } = await draft([
    failed(order("W-101", "u_4410"), order("W-102", "u_4410")),
    failed(...calls),
  ]);
  expect(lent).toEqual([]);
});

test.each([
  [20, ["P-500"]],
  [25, []],
])("a read that is nobody's is taken only if two customers got the same (%d)", async (price, expected) => {
  const { lent } = await draft([
    failed(order("W-900", "u_9000"), product(20)),
    failed(order("W-800", "u_8000"), product(price)),
  ]);
  expect(lent).toEqual(expected);
});

test("done needs a means of payment only if the user chose it, and the user can name what they chose", async () => {
  const { scenario: free } = await draft([]);
  expect(free.done).toContain("K-72");
  expect(free.done).not.toContain("gift_card_7788");
  expect(free.user.facts).toEqual({ "order id": "W-100", "chosen item id": "K-72" });
  const { scenario: chosen } = await draft([], "Swap my order W-100, and use my gift card.");
  expect(chosen.done).toContain("gift_card_7788");
  expect(chosen.user.facts["payment id"]).toBe("gift_card_7788");
});
