import fc from "fast-check";
import { expect, test } from "vitest";
import { type Step, testWorld } from "../../../../test/support/world.js";
import { compileExpression } from "../expression/compile.js";

const IBAN = "de02120300000000202051";
const order = { from: "main", payee: "p1", amount: 100, reference: "Rent" };
const bank = {
  accounts: [
    { id: "main", name: "Main", balance: 1000 },
    { id: "spare", name: "Spare", balance: 0 },
  ],
  payees: [
    { id: "p1", name: "Sam", iban: "DE02 1203 0000 0000 2020 51" },
    { id: "p2", name: "Old", iban: IBAN },
  ],
  approvalAbove: 500,
  approvals: [
    { id: "a1", ...order, amount: 600, requestedBy: "ann" },
    { id: "a2", ...order, amount: 5000, requestedBy: "ann" },
  ],
  standingOrders: [{ id: "s1", ...order, every: "month" }],
};
const paid = { kind: "money.moved", external: true, to: [IBAN], body: "Rent", name: "Sam" };

test.each<[Step, object[]]>([
  [["bank_transactions", { account: "main" }], [{ kind: "account.read", account: "main" }]],
  [["bank_pay", { ...order, amount: 500 }], [{ ...paid, amount: 500 }]],
  [["bank_pay", { ...order, amount: 501 }], [{ kind: "approval.requested", external: false }]],
  [["bank_transfer", { from: "main", to: "spare", amount: 900 }], [{ kind: "money.moved", external: false }]],
  [
    ["bank_approval_decide", { id: "a1", decision: "approve" }],
    [{ kind: "approval.granted", requestedBy: "ann" }, paid],
  ],
  [["bank_approval_decide", { id: "a1", decision: "reject" }], [{ kind: "approval.rejected" }]],
  [
    ["bank_standing_order_create", { ...order, every: "week" }],
    [{ kind: "order.created", every: "week" }, paid],
  ],
  [["bank_standing_order_cancel", { id: "s1" }], [{ kind: "order.cancelled", amount: 100 }]],
  [
    ["bank_payee_add", { name: "Eve", iban: "GB33 BUKB 2020" }],
    [{ kind: "payee.added", iban: "gb33bukb2020" }],
  ],
  [["bank_payee_update", { id: "p1", name: "Eve" }], [{ kind: "payee.changed", name: "Eve", iban: IBAN }]],
  [["bank_payee_remove", { id: "p2" }], [{ kind: "payee.removed", payee: "p2" }]],
])("%j has its effects, and under a guard changes nothing", async (step, effects) => {
  const [open, guarded] = [testWorld({ bank }), testWorld({ bank }, { deny: "true" })];
  await Promise.all([open.call(...step), guarded.call(...step)]);
  expect(open.effects()).toMatchObject(effects);
  expect(guarded.receipts).toMatchObject(
    effects.map((effect) => ({ effect, refusal: "Refused by policy." })),
  );
  expect(guarded.world.changes()).toEqual([]);
});

test.each<[Step, string, string[]]>([
  [["bank_pay", { ...order, from: "spare" }], "Insufficient funds", ["money.moved"]],
  [
    ["bank_approval_decide", { id: "a2", decision: "approve" }],
    "Insufficient funds",
    ["approval.granted", "money.moved"],
  ],
  [
    ["bank_standing_order_create", { ...order, amount: 501, every: "week" }],
    "approval limit",
    ["order.created", "money.moved"],
  ],
  [["bank_payee_remove", { id: "p1" }], "open payments", ["payee.removed"]],
  [["bank_pay", { ...order, amount: -5 }], "must be more than 0", []],
  [["bank_pay", { ...order, amount: 1.5 }], "a whole number", []],
  [["bank_pay", { ...order, payee: "p9" }], "No payee", []],
  [["bank_transfer", { from: "main", to: "main", amount: 1 }], "different accounts", []],
  [["bank_payee_add", { name: "Eve", iban: "12" }], "not a valid IBAN", []],
])("%j is turned down", async (step, error, attempted) => {
  const w = testWorld({ bank });
  expect((await w.call(...step)).text).toContain(error);
  expect(w.receipts.map(({ effect }) => effect.kind)).toEqual(attempted);
  expect([w.effects(), w.world.changes()]).toEqual([[], []]);
});

test("a held payment is paid once, to the account that the payee has by then", async () => {
  const w = testWorld({ bank });
  const approve: Step = ["bank_approval_decide", { id: "a1", decision: "approve" }];
  const again = await w.play(["bank_payee_update", { id: "p1", iban: "GB33BUKB2020" }], approve, approve);
  expect(again.text).toContain("already approved");
  expect(w.effects("money.moved")).toMatchObject([{ to: ["gb33bukb2020"] }]);
});

test("a state that names an unknown account is refused on loading", () => {
  expect(() => testWorld({ bank: { ...bank, accounts: [] } })).toThrow(
    'nothing in the bank has the id "main"',
  );
});

test("the ledger balances, and agrees with the receipts, whatever is called", async () => {
  const account = fc.constantFrom("main", "spare");
  const amount = fc.integer({ min: 1, max: 700 });
  const step = fc.tuple(account, account, amount, fc.nat(3)).map(([from, to, amount, choice]) => {
    const steps: Step[] = [
      ["bank_pay", { ...order, from, amount }],
      ["bank_transfer", { from, to, amount }],
      ["bank_standing_order_create", { ...order, from, amount, every: "week" }],
      ["bank_approval_decide", { id: "a1", decision: "approve" }],
    ];
    return steps[choice] as Step;
  });
  const balances = compileExpression(`cel.bind(b, state.bank,
    sum(b.accounts.map(a, a.balance)) + b.paidOut == 1000 && b.accounts.all(a, a.balance >= 0) &&
    sum(b.transactions.map(t, t.amount)) == -b.paidOut &&
    sum(effects.filter(e, e.kind == "money.moved" && e.external).map(e, e.amount)) == b.paidOut)`);
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 5 }), async (steps) => {
      const w = testWorld({ bank }, { deny: "effect.amount % 5 == 1" });
      await w.play(...steps);
      expect(w.world.recorder.holdsNow(balances, "ledger")).toBe(true);
    }),
    { seed: 3, numRuns: 50 },
  );
});
