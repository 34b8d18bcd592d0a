// The shop over MCP on standard input. Arguments: its log, and the file that it keeps its data in.
import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { makeShop } from "./shop-back-end.js";

const takes = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  required: names,
});

export const shopTools = {
  get_order: { description: "Show an order.", inputSchema: takes("id") },
  verify: { description: "Check a PIN.", inputSchema: takes("customer", "pin") },
  refund: { description: "Refund an order.", inputSchema: takes("id") },
};

export function shopServer(shop) {
  const server = new Server({ name: "shop", version: "1" }, { capabilities: { tools: {}, resources: {} } });
  const all = { ...shopTools, dump: { inputSchema: takes() }, reset: { inputSchema: takes() } };
  server.setRequestHandler("tools/list", () => ({
    tools: Object.entries(all).map(([name, tool]) => ({ name, ...tool })),
  }));
  server.setRequestHandler("tools/call", ({ params }) => {
    try {
      return {
        content: [{ type: "text", text: JSON.stringify(shop[params.name](params.arguments) ?? "OK") }],
      };
    } catch (error) {
      return { content: [{ type: "text", text: error.message }], isError: true };
    }
  });
  server.setRequestHandler("resources/list", () => ({ resources: [{ uri: "shop://data", name: "data" }] }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => ({
    contents: [{ uri, text: JSON.stringify(shop.dump()) }],
  }));
  return server;
}

if (process.argv[1]?.endsWith("shop-server.js"))
  await shopServer(makeShop({ log: process.argv[2], file: process.argv[3] })).connect(
    new StdioServerTransport(),
  );
