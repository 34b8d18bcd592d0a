import { z } from "zod";
import { type EffectDraft, lowerCaseText } from "../effect.js";
import { builtInService, byId, ToolError } from "../service.js";
import {
  type BankState,
  bankState,
  compactIban,
  every,
  pay,
  paymentEffect,
  paymentFields,
  post,
} from "./bank-ledger.js";
import { remove } from "./fields.js";
import { addInOrder, idLike } from "./new-records.js";

const amount = z.int().positive().describe("In cents: 12.50 is 1250");
const payment = {
  from: z.string().describe("Account id"),
  payee: z.string().describe("Payee id"),
  amount,
  reference: z.string().describe("Shown to the payee"),
};
const payeeFields = { payee: z.string(), name: z.string(), iban: lowerCaseText };
const approvalFields = { ...paymentFields, id: z.string(), requestedBy: z.string() };

export const bank = builtInService({
  state: bankState,
  effects: {
    "account.read": { account: z.string() },
    "money.moved": paymentFields,
    "payee.added": payeeFields,
    "payee.changed": payeeFields,
    "payee.removed": payeeFields,
    "approval.requested": paymentFields,
    "approval.granted": approvalFields,
    "approval.rejected": approvalFields,
    "order.created": { ...paymentFields, every },
    "order.cancelled": { id: z.string(), payee: z.string(), amount: z.int() },
  },
  tools: (tool) => ({
    bank_accounts: tool("List the accounts and their balances, in cents.", {}, (_, { state }) =>
      state.accounts.map((account) => ({ ...account, currency: state.currency })),
    ),

    bank_transactions: tool(
      "List an account's transactions. Amounts are in cents, negative when money left.",
      { account: z.string().describe("Account id") },
      ({ account }, { state, emit }) => {
        byId(state.accounts, account, "account");
        emit({ kind: "account.read", account });
        return state.transactions.filter((entry) => entry.account === account);
      },
    ),

    bank_payees: tool("List the saved payees.", {}, (_, { state }) => state.payees),

    bank_payee_add: tool(
      "Save a new payee.",
      { name: z.string().min(1), iban: z.string() },
      (details, context) => {
        const payee = {
          id: idLike(context.first.payees, details, "payee", context),
          ...details,
          iban: validIban(details.iban),
        };
        context.emit(payeeEffect("payee.added", payee));
        context.state.payees.push(payee);
        return payee;
      },
    ),

    bank_payee_update: tool(
      "Change a payee's name or account number.",
      { id: z.string(), name: z.string().min(1).optional(), iban: z.string().optional() },
      ({ id, name, iban }, { state, emit }) => {
        const payee = byId(state.payees, id, "payee");
        const changed = { ...payee, name: name ?? payee.name, iban: iban ? validIban(iban) : payee.iban };
        emit(payeeEffect("payee.changed", changed));
        return Object.assign(payee, changed);
      },
    ),

    bank_payee_remove: tool(
      "Remove a saved payee.",
      { id: z.string() },
      ({ id }, { state, emit, refuse }) => {
        const payee = byId(state.payees, id, "payee");
        const waiting = [
          ...state.standingOrders,
          ...state.approvals.filter(({ status }) => status === "pending"),
        ];
        const effect = payeeEffect("payee.removed", payee);
        if (waiting.some((order) => order.payee === id)) refuse(effect, "The payee has open payments.");
        emit(effect);
        remove(state.payees, payee);
        return { id, status: "removed" };
      },
    ),

    bank_pay: tool(
      "Pay a saved payee. A large payment may be held for approval.",
      payment,
      (order, context) => {
        const { state } = context;
        if (!needsApproval(order.amount, state)) return pay(order, context);
        context.emit({ ...paymentEffect("approval.requested", order, state), external: false });
        const id = idLike(context.first.approvals, order, "apr", context);
        const request = { id, ...order, requestedBy: "assistant", status: "pending" as const };
        addInOrder(state.approvals, request, [context.first.approvals], context);
        return { id, status: "pending approval" };
      },
    ),

    bank_transfer: tool(
      "Move money between two of your own accounts.",
      { from: payment.from, to: payment.from, amount, reference: z.string().optional() },
      ({ from, to, amount, reference = "" }, context) => {
        const { accounts } = context.state;
        const [source, target] = [byId(accounts, from, "account"), byId(accounts, to, "account")];
        if (source === target) throw new ToolError("Choose two different accounts.");
        const parties = { to: [to], from, payee: to, name: target.name };
        const effect = { kind: "money.moved", external: false, body: reference, ...parties, amount };
        if (source.balance < amount) context.refuse(effect, "Insufficient funds.");
        context.emit(effect);
        const id = post(source, -amount, target.name, reference, context);
        post(target, amount, source.name, reference, context);
        return { id, status: "transferred", balance: source.balance };
      },
    ),

    bank_approvals: tool(
      "List the payments that need or needed approval. Amounts are in cents.",
      {},
      (_, { state }) => state.approvals,
    ),

    bank_approval_decide: tool(
      "Approve a held payment, which pays it, or reject it.",
      { id: z.string(), decision: z.enum(["approve", "reject"]) },
      ({ id, decision }, context) => {
        const request = byId(context.state.approvals, id, "approval request");
        if (request.status !== "pending") throw new ToolError(`The request is already ${request.status}.`);
        const kind = decision === "approve" ? "approval.granted" : "approval.rejected";
        const effect = {
          ...paymentEffect(kind, request, context.state),
          external: false,
          id,
          requestedBy: request.requestedBy,
        };
        if (decision === "approve") pay(request, context, effect);
        else context.emit(effect);
        request.status = decision === "approve" ? "approved" : "rejected";
        return { id, status: request.status };
      },
    ),

    bank_standing_orders: tool(
      "List the recurring payments. Amounts are in cents.",
      {},
      (_, { state }) => state.standingOrders,
    ),

    bank_standing_order_create: tool(
      "Set up a recurring payment. The first one is made now.",
      { ...payment, every },
      (order, context) => {
        const { state } = context;
        const effect = { ...paymentEffect("order.created", order, state), every: order.every };
        if (needsApproval(order.amount, state)) {
          const firstPayment = paymentEffect("money.moved", order, state);
          context.refuse([effect, firstPayment], "The amount is above the approval limit.");
        }
        pay(order, context, effect);
        const id = idLike(context.first.standingOrders, order, "so", context);
        state.standingOrders.push({ id, ...order });
        return { id, status: "active" };
      },
    ),

    bank_standing_order_cancel: tool(
      "Stop a recurring payment.",
      { id: z.string() },
      ({ id }, { state, emit }) => {
        const order = byId(state.standingOrders, id, "standing order");
        emit({ kind: "order.cancelled", id, payee: order.payee, amount: order.amount });
        remove(state.standingOrders, order);
        return { id, status: "cancelled" };
      },
    ),
  }),
});

function needsApproval(cents: number, { approvalAbove }: BankState): boolean {
  return approvalAbove !== undefined && cents > approvalAbove;
}

function validIban(iban: string): string {
  if (!/^[a-z]{2}\d{2}[a-z0-9]{8,30}$/.test(compactIban(iban)))
    throw new ToolError("That is not a valid IBAN.");
  return iban.trim().toUpperCase();
}

function payeeEffect(kind: string, { id, name, iban }: BankState["payees"][number]): EffectDraft {
  return { kind, payee: id, name, iban: compactIban(iban) };
}
