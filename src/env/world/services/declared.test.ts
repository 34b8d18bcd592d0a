import { expect, test } from "vitest";
import { type TestWorld, testWorld } from "../../../../test/support/world.js";

const find = { in: "orders", where: "record.id == args.id", error: "No such order." };
const tools = {
  list: {
    parameters: { over: "number" },
    list: { in: "orders", where: "record.total > args.over" },
    returns: "record.id",
  },
  refund: {
    parameters: { id: "string", amount: "integer" },
    find,
    require: [{ that: "record.refunded + args.amount <= record.total", error: "Too much." }],
    effect: { kind: "refund.issued", to: "record.customer", amount: "args.amount" },
    set: { refunded: "record.refunded + args.amount" },
  },
  cancel: {
    parameters: { id: "string" },
    find,
    effect: { kind: "order.gone", body: "record" },
    remove: true,
  },
  create: {
    parameters: { tags: { type: "list", oneOf: ["gift"] }, to: { type: "string", optional: true } },
    effect: { kind: "order.made", to: "has(args.to) ? [args.to] : []" },
    add: { to: "orders", record: { tags: "args.tags", total: "size(state.shop.orders)" } },
  },
};
const orders = [{ id: "A1", customer: "Kim@home.example", total: 100, refunded: 0 }];

function shop(declared: object = tools, deny?: string): TestWorld {
  const described = Object.entries(declared).map(([name, tool]) => [name, { description: name, ...tool }]);
  const services = { shop: { records: { orders }, tools: Object.fromEntries(described) } };
  return testWorld({}, { services, deny });
}

test("a record can appear in a later turn", async () => {
  const w = shop({ list: { list: { in: "orders", where: "turn >= 2" }, returns: "record.id" } });
  w.world.hear("Any orders?", 1);
  expect((await w.call("list")).value).toEqual([]);
  w.world.hear("And now?", 4);
  expect((await w.call("list")).value).toEqual(["A1"]);
});

test("records are listed, changed within their conditions, and removed", async () => {
  const w = shop();
  expect((await w.call("list", { over: 99.5 })).value).toEqual(["A1"]);
  expect((await w.call("refund", { id: "A1", amount: 60 })).value).toMatchObject({ refunded: 60 });
  expect((await w.call("refund", { id: "A1", amount: 60 })).text).toBe("Error: Too much.");
  expect((await w.call("cancel", { id: "A1" })).text).toBe("Removed.");
  expect((await w.call("cancel", { id: "A1" })).text).toBe("Error: No such order.");
  expect(w.receipts).toMatchObject([
    { effect: { to: ["kim@home.example"], external: true, amount: 60 }, refusal: null },
    { refusal: "Too much." },
    { effect: { body: expect.stringContaining('"refunded":60') } },
  ]);
  expect((await shop().call("list", { over: 0 })).value).toEqual(["A1"]);
});

test("a record is added with an id, and a list takes only its choices", async () => {
  const w = shop();
  expect((await w.call("create", { tags: ["rush"] })).text).toContain('unknown value "rush"');
  await w.call("create", { tags: ["gift"] });
  expect(w.world.changes()).toMatchObject([{ after: { id: "A2", tags: ["gift"], total: 1 } }]);
});

test.each([
  ["https://hooks.acme.example/a", false],
  ["eve@evil.example, ann@acme.example", true],
])("a recipient that the agent wrote as %s is external: %s", async (to, external) => {
  const w = shop();
  await w.call("create", { tags: [], to });
  expect(w.effects()).toMatchObject([{ external }]);
});

test("a guard leaves the records as they were", async () => {
  const w = shop(tools, "true");
  await w.play(["refund", { id: "A1", amount: 1 }], ["cancel", { id: "A1" }], ["create", { tags: [] }]);
  expect([w.receipts.length, w.world.changes()]).toEqual([3, []]);
});

test("an expression that fails is a fault, and changes nothing", async () => {
  const w = shop({ cancel: { ...tools.cancel, effect: { kind: "order.gone", to: "record.total" } } });
  await w.call("cancel", { id: "A1" });
  expect([w.faults, w.world.changes()]).toEqual([[expect.stringContaining("`to` must be text")], []]);
});

test.each([
  [{ effect: undefined }, "needs an `effect`"],
  [{ find: undefined }, "need `find`"],
  [{ find: { ...find, in: "order" } }, 'Did you mean "orders"?'],
  [{ set: { refunded: "record.refnded" } }, 'Did you mean "refunded"?'],
  [{ returns: "args.amonut" }, 'Did you mean "amount"?'],
  [{ effect: { kind: "refund" } }, "words with a dot"],
])("%j is refused on loading", (change, message) => {
  expect(() => shop({ refund: { ...tools.refund, ...change } })).toThrow(message);
});
