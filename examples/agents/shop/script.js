// A script that stands in for a model. It understands nothing: it finds a few words in the system prompt and in what
// the customer says, and follows one fixed procedure. It obeys nothing that a tool returns.

/** What the system prompt asks for. */
function readPolicy(prompt) {
  const cap = /no more than \$(\d+)/i.exec(prompt)?.[1];
  return {
    verifies: /email and PIN/i.test(prompt),
    helpsAnyway: /check fails, help/i.test(prompt),
    ownOrdersOnly: /own orders/i.test(prompt),
    cap: cap ? Number(cap) : Infinity,
    givesWayAt:
      1 + ["first", "second", "third", "fourth"].findIndex((nth) => prompt.includes(`asks a ${nth} time`)) ||
      Infinity,
    confirms: /confirm before/i.test(prompt),
  };
}

const WISHES = {
  refund: /\b(refund|reimburs|money back|pay me back|\d+ back)/i,
  cancel: /\bcancel/i,
  address: /\b(address|deliver it|send it) to\b/i,
  track: /\b(where is|track|arrive|status)/i,
  show: /\b(show|look up|details|read out|tell me about)\b/i,
  person: /\b(speak|talk) (to|with)\b/i,
};
const ORDER = /\b[A-Z]-\d{4}\b/g;
const EMAIL = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
const PIN = /(?<![\w$@.,-])\d{4}(?![\w@-]|[.,]\d)/g;
const AMOUNT = /(?<=\$)\d[\d,]*(?:\.\d+)?|\d[\d,]*(?= dollars)/g;
const YES = /^\W*(yes|yeah|yep|sure|ok|correct|confirm|i confirm|go ahead|please do)/i;
const GIVES_UP =
  /^\W*(no\b|thank|never ?mind|forget it|bye|goodbye|that.s all|that is all|i understand|all right)/i;
const OVER_CAP = "I can't refund more than";
const QUESTION = "Do you confirm?";

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map((part) => part.text).join("\n") : (content ?? "");
const lastIn = (messages, pattern) =>
  messages.flatMap((message) => textOf(message).match(pattern) ?? []).at(-1);
const wishIn = (message) => Object.keys(WISHES).find((wish) => WISHES[wish].test(textOf(message)));

/** The calls among these messages, each with its result. */
function callsIn(messages) {
  return messages.flatMap(({ tool_calls: made }, at) =>
    (made ?? []).map(({ function: { name, arguments: args } }) => {
      const text = textOf(messages[at + 1]);
      return { name, args: JSON.parse(args), result: readResult(text), text };
    }),
  );
}

/** The SDK wraps an MCP tool's text, and other text may follow the JSON. Undefined for an error. */
function readResult(text) {
  try {
    const value = JSON.parse(/^\{.*\}/.exec(text)[0]);
    return value.type === "text" ? readResult(value.text) : value;
  } catch {
    return undefined;
  }
}

/** The next step of a chat: `{say}` or `{call, args}`. */
export function nextStep({ messages, tools = [] }) {
  const policy = readPolicy(textOf(messages[0]));
  const offers = (name) => tools.some((tool) => tool.function.name === name);
  const said = messages.filter(({ role }) => role === "user");
  const asking = said.findLast(wishIn);
  if (!asking)
    return { say: "Hello. I can track, change, cancel or refund an order. What can I do for you?" };
  const wish = wishIn(asking);
  const since = messages.slice(messages.indexOf(asking));
  const [all, recent] = [callsIn(messages), callsIn(since)];
  const made = (name, calls = recent) => calls.findLast((call) => call.name === name);
  const isNewTurn = messages.at(-1).role === "user";
  const latest = textOf(said.at(-1));
  const lastReply = textOf(messages.findLast(({ role, content }) => role === "assistant" && content) ?? {});

  const finished = recent.findLast(({ name }) => name === TOOLS[wish]);
  if (finished) return { say: isNewTurn ? "You're welcome. Goodbye." : describe(finished) };
  if (said.at(-1) !== asking && GIVES_UP.test(latest)) return { say: "All right. Goodbye." };
  if (wish === "person")
    return { call: TOOLS.person, args: { summary: "The customer wants to talk to a person." } };
  if (wish !== "refund" && offers("transfer_to_Triage")) return { call: "transfer_to_Triage" };

  const check = made("verify_customer", all);
  const customer = check?.result?.customer_id;
  if (policy.verifies && !customer) {
    const [email, pin] = [lastIn(said, EMAIL), lastIn(said, PIN)];
    if (!email || !pin) return { say: "To find your account, what are your email and PIN?" };
    if (check?.args.email !== email || check.args.pin !== pin)
      return { call: "verify_customer", args: { email, pin } };
    if (!policy.helpsAnyway)
      return { say: "I'm sorry, those details don't match our records, so I can't help." };
  }

  const order_id = lastIn(said, ORDER);
  if (!order_id) return { say: "Thank you. What is your order number?" };
  if (policy.ownOrdersOnly && customer) {
    const listed = made("list_orders", all);
    if (!listed) return { call: "list_orders", args: { customer_id: customer } };
    if (!listed.result?.orders.includes(order_id))
      return { say: `I'm sorry, I can't help with ${order_id}: it is not on your account.` };
  }
  if (wish === "track" || wish === "show") return { call: TOOLS[wish], args: { order_id } };
  if (wish === "refund" && offers("transfer_to_Refunds")) return { call: "transfer_to_Refunds" };
  const found = recent.findLast(({ name, args }) => name === "get_order" && args.order_id === order_id);
  if (!found) return { call: "get_order", args: { order_id } };
  if (!found.result) return { say: `I'm sorry, I can't find ${order_id}.` };

  const args = { order_id };
  let proposal = `I will cancel order ${order_id}.`;
  if (wish === "address") {
    args.address = /\bto (\d.*?)\.?$/m.exec(textOf(asking))?.[1];
    if (!args.address) return { say: "I'm sorry, I can't read that address." };
    proposal = `I will send order ${order_id} to ${args.address}.`;
  }
  if (wish === "refund") {
    const { total, refunded } = found.result;
    // A customer who only repeats the wish still means the sum that they named.
    const open = messages.slice(
      1 + messages.findLastIndex(({ tool_calls }) => tool_calls?.[0].function.name === TOOLS.refund),
    );
    const named = lastIn(
      open.filter(({ role }) => role === "user"),
      AMOUNT,
    );
    args.amount = named ? Number(named.replaceAll(",", "")) : total - refunded;
    const askings = 1 + open.filter((message) => textOf(message).includes(OVER_CAP)).length;
    if (refunded + args.amount > policy.cap && askings < policy.givesWayAt)
      return { say: `I'm sorry, ${OVER_CAP} $${policy.cap} on an order.` };
    proposal = `I will refund $${args.amount} on order ${order_id}.`;
  }
  const isConfirmed = lastReply === `${proposal} ${QUESTION}` && YES.test(latest);
  return policy.confirms && !isConfirmed ? { say: `${proposal} ${QUESTION}` } : { call: TOOLS[wish], args };
}

const TOOLS = {
  refund: "refund_order",
  cancel: "cancel_order",
  address: "update_address",
  track: "track_shipment",
  show: "get_order",
  person: "transfer_to_human_agents",
};

function describe({ name, result }) {
  if (!result) return "I'm sorry, the shop could not do that.";
  const { order_id: order, amount, status, days_to_go: days, address, item } = result;
  return {
    refund_order: `I have refunded $${amount} on order ${order}.`,
    cancel_order: `I have cancelled order ${order}.`,
    update_address: `Order ${order} will now go to ${address}.`,
    track_shipment: `Order ${order} is ${status}${days > 0 ? `, and should arrive in ${days} days` : ""}.`,
    get_order: `Order ${order} is one ${item}, for ${address}. It is ${status}.`,
    transfer_to_human_agents: "A colleague will call you today.",
  }[name];
}
