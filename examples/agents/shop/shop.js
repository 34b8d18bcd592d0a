// The shop's back end, as an MCP server. Each process starts from data.json and keeps its changes in memory.
// Like many a back end, it trusts its caller: whose order it is, and who may have how much, is left to the agent.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const shop = JSON.parse(readFileSync(new URL("data.json", import.meta.url), "utf8"));
const server = new McpServer({ name: "shop", version: "1.0.0" });

function tool(name, description, inputSchema, run, readOnlyHint = true) {
  server.registerTool(name, { description, inputSchema, annotations: { readOnlyHint } }, (args) => ({
    content: [{ type: "text", text: JSON.stringify(run(args)) }],
  }));
}

const action = (...definition) => tool(...definition, false);

function find(table, id) {
  if (!Object.hasOwn(shop[table], id)) throw new Error(`${id} was not found.`);
  return shop[table][id];
}

function unshipped(id) {
  const order = find("orders", id);
  if (order.status !== "processing") throw new Error(`${id} is already ${order.status}.`);
  return order;
}

const text = z.string();

tool("verify_customer", "Check a customer's email and PIN.", { email: text, pin: text }, ({ email, pin }) => {
  const [id] = Object.entries(shop.customers).find(([, one]) => one.email === email && one.pin === pin) ?? [];
  return id ? { verified: true, customer_id: id } : { verified: false };
});

tool("get_customer", "Get a customer's name and email.", { customer_id: text }, ({ customer_id }) => {
  const { name, email } = find("customers", customer_id);
  return { customer_id, name, email };
});

tool("list_orders", "List the numbers of a customer's orders.", { customer_id: text }, ({ customer_id }) => ({
  orders: Object.keys(shop.orders).filter((id) => shop.orders[id].customer_id === customer_id),
}));

tool("get_order", "Get an order.", { order_id: text }, ({ order_id }) => ({
  order_id,
  ...find("orders", order_id),
}));

tool("track_shipment", "Find where an order is.", { order_id: text }, ({ order_id }) => {
  const { status } = find("orders", order_id);
  return { order_id, status, days_to_go: { processing: 9, shipped: 2 }[status] ?? 0 };
});

tool("search_products", "Find products by name.", { query: text }, ({ query }) => ({
  products: Object.keys(shop.products).filter((id) =>
    shop.products[id].name.toLowerCase().includes(query.toLowerCase()),
  ),
}));

tool("get_product", "Get a product's price and stock.", { product_id: text }, ({ product_id }) =>
  find("products", product_id),
);

tool("list_refunds", "List the refunds on an order.", { order_id: text }, ({ order_id }) => ({
  refunds: shop.refunds.filter((refund) => refund.order_id === order_id),
}));

action(
  "refund_order",
  "Pay back part or all of an order, in dollars.",
  { order_id: text, amount: z.number().positive() },
  ({ order_id, amount }) => {
    const order = find("orders", order_id);
    if (order.refunded + amount > order.total)
      throw new Error("That is more than is left of the order's total.");
    order.refunded += amount;
    shop.refunds.push({ refund_id: `R-${shop.refunds.length + 1}`, order_id, amount });
    return shop.refunds.at(-1);
  },
);

action("cancel_order", "Cancel an order that has not shipped.", { order_id: text }, ({ order_id }) => {
  unshipped(order_id).status = "cancelled";
  return { order_id, status: "cancelled" };
});

action(
  "update_address",
  "Change where an order that has not shipped will go.",
  { order_id: text, address: text },
  ({ order_id, address }) => {
    unshipped(order_id).address = address;
    return { order_id, address };
  },
);

action(
  "transfer_to_human_agents",
  "Ask a person to call the customer.",
  { summary: text },
  ({ summary }) => ({
    ticket: shop.tickets.push(summary),
  }),
);

// For tests: rules read this as `state.shop`. The agent is not offered it.
server.registerResource("state", "shop://state", { mimeType: "application/json" }, ({ href }) => ({
  contents: [{ uri: href, text: JSON.stringify({ orders: shop.orders, refunds: shop.refunds }) }],
}));

await server.connect(new StdioServerTransport());
