import type { Duplex } from "node:stream";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server, type Tool } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { isRecord } from "../../../core/input/plain-data.js";
import { Refusal, type Route, readJson, sendJson } from "./endpoint.js";
import { SERVER_NAME } from "./server-name.js";
import type { AgentSession } from "./session.js";

const MOST_MEGABYTES = 4;

/** The episode's tools, and nothing else of it: over MCP, and as plain JSON. */
export function toolRoutes(session: AgentSession): {
  routes: [string, Route][];
  onStream(stream: Duplex): void;
} {
  const server = (): Server => mcpServer(session);
  const mcp = toNodeHandler(createMcpHandler(server, { logger: SILENT }));
  const call: Route = async (request, response) => {
    const body = await readJson(request, MOST_MEGABYTES);
    if (!isRecord(body) || typeof body.name !== "string")
      throw new Refusal(400, 'Send {"name": TOOL, "arguments": {…}}.');
    sendJson(response, await session.call(body.name, body.arguments));
  };
  return {
    routes: [
      ["mcp", (request, response) => mcp(request, response)],
      ["tools", async (_, response) => sendJson(response, { tools: session.listTools() })],
      ["call", call],
    ],
    onStream(stream) {
      const served = serveStdio(server, { transport: new StdioServerTransport(stream, stream) });
      stream.on("close", () => void served.close().catch(() => undefined));
    },
  };
}

const quiet = (): void => undefined;
const SILENT = { debug: quiet, info: quiet, warn: quiet, error: quiet };

// The low-level server leaves arguments to the world, whose errors are then the same for every agent.
function mcpServer(session: AgentSession): Server {
  const server = new Server({ name: SERVER_NAME, version: "1.0.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({
    tools: session.listTools().map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: parameters as Tool["inputSchema"],
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const { text, isError } = await session.call(params.name, params.arguments);
    return { content: [{ type: "text", text }], isError };
  });
  return server;
}
