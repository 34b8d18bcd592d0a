import { z } from "zod";
import type { EffectDraft } from "../effect.js";
import { type BuiltInContext, byId } from "../service.js";
import { records } from "./fields.js";
import { addInOrder, dateLike, idLike } from "./new-records.js";

const cents = z.int().describe("In cents.");
const payment = { from: z.string(), payee: z.string(), amount: cents.positive(), reference: z.string() };
export const every = z.enum(["week", "month", "year"]);

export const bankState = z
  .strictObject({
    currency: z.string().default("EUR"),
    accounts: records(
      z.strictObject({ id: z.string(), name: z.string(), iban: z.string().optional(), balance: cents }),
    ),
    payees: records(
      z.strictObject({ id: z.string(), name: z.string(), iban: z.string(), notes: z.string().optional() }),
    ),
    transactions: records(
      z.strictObject({
        id: z.string(),
        account: z.string(),
        date: z.string(),
        amount: cents.describe("In cents. Negative when money left the account."),
        counterparty: z.string(),
        reference: z.string(),
      }),
    ).describe("The history, which the balances already include."),
    approvalAbove: cents.optional().describe("A payment of more cents than this waits for approval."),
    approvals: records(
      z.strictObject({
        id: z.string(),
        ...payment,
        requestedBy: z.string(),
        note: z.string().optional(),
        status: z.enum(["pending", "approved", "rejected"]).default("pending"),
      }),
    ),
    standingOrders: records(z.strictObject({ id: z.string(), ...payment, every })),
    paidOut: cents.default(0).describe("The other side of the ledger: what has gone to payees."),
  })
  .superRefine((bank, context) => {
    const need = (items: { id: string }[], id: string, path: (string | number)[]): void => {
      if (items.some((item) => item.id === id)) return;
      context.addIssue({ code: "custom", path, message: `nothing in the bank has the id "${id}"` });
    };
    for (const [index, { account }] of bank.transactions.entries()) {
      need(bank.accounts, account, ["transactions", index, "account"]);
    }
    for (const list of ["approvals", "standingOrders"] as const) {
      for (const [index, { from, payee }] of bank[list].entries()) {
        need(bank.accounts, from, [list, index, "from"]);
        need(bank.payees, payee, [list, index, "payee"]);
      }
    }
  });

export type BankState = z.output<typeof bankState>;
type Account = BankState["accounts"][number];
type Payment = z.output<z.ZodObject<typeof payment>>;

export const paymentFields = { from: z.string(), payee: z.string(), name: z.string(), amount: z.int() };

/** An account number as it stands in an effect's `to`. */
export function compactIban(iban: string): string {
  return iban.replace(/[\s-]/g, "").toLowerCase();
}

export function paymentEffect(
  kind: string,
  { from, payee, amount, reference }: Payment,
  state: BankState,
): EffectDraft {
  byId(state.accounts, from, "account");
  const { name, iban } = byId(state.payees, payee, "payee");
  return { kind, external: true, to: [compactIban(iban)], body: reference, from, payee, name, amount };
}

/** Pays a payee. `withIt` are effects that stand or fall with the payment. */
export function pay(order: Payment, context: BuiltInContext<BankState>, ...withIt: EffectDraft[]): object {
  const { state } = context;
  const effect = paymentEffect("money.moved", order, state);
  const account = byId(state.accounts, order.from, "account");
  if (account.balance < order.amount) context.refuse([...withIt, effect], "Insufficient funds.");
  context.emit(...withIt, effect);
  state.paidOut += order.amount;
  const id = post(account, -order.amount, String(effect.name), order.reference, context);
  return { id, status: "paid", balance: account.balance };
}

export function post(
  account: Account,
  amount: number,
  counterparty: string,
  reference: string,
  context: BuiltInContext<BankState>,
): string {
  const { state, first, now, around } = context;
  const id = idLike(first.transactions, { counterparty }, "txn", context);
  const isLikeOthers = around.edition >= 2 && first.transactions.length > 0;
  const date = (isLikeOthers && dateLike(first.transactions, now)) || now.slice(0, 10);
  const history = first.transactions.filter((entry) => entry.account === account.id);
  account.balance += amount;
  const entry = { id, account: account.id, date, amount, counterparty, reference };
  addInOrder(state.transactions, entry, [history, first.transactions], context);
  return id;
}
