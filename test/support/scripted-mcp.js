// A scripted MCP server, written without the SDK so that it can misbehave. As a program: scripted-mcp.js LOG [TOOLS.json]
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const taking = (properties, required) => ({ type: "object", properties, required });
const text = { type: "string" };

export const tools = [
  {
    name: "read_note",
    description: "Read a note.",
    inputSchema: taking({ id: text }, ["id"]),
    annotations: { readOnlyHint: true },
  },
  {
    name: "save_note",
    description: "Save a note.",
    inputSchema: taking({ id: text, text, copies: { type: "integer" } }, ["id", "text"]),
  },
  { name: "delete_note", description: "Delete a note.", inputSchema: taking({ id: text }, ["id"]) },
];

const said = (words, isError) => ({ content: [{ type: "text", text: words }], isError });

/** The reply to a message, if there is to be one. */
export function answer({ id, method, params }, offered = tools) {
  if (id === undefined) return undefined;
  const reply = (result) => ({ jsonrpc: "2.0", id, result });
  if (method === "initialize") {
    const serverInfo = { name: "notes-mcp-server", version: "1" };
    return reply({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo });
  }
  if (method === "tools/list") {
    const at = Number(params?.cursor ?? 0);
    const nextCursor = at + 2 < offered.length ? String(at + 2) : undefined;
    return reply({ tools: offered.slice(at, at + 2), nextCursor });
  }
  const note = params.arguments.id;
  if (note === "hang") return undefined;
  if (note === "missing") return reply(said("Error: no such note", true));
  if (note === "refused") return { jsonrpc: "2.0", id, error: { code: -32602, message: "bad note" } };
  if (note === "env") return reply(said(JSON.stringify(process.env)));
  if (note === "picture") return reply({ content: [{ type: "image", mimeType: "image/png", data: "AAAA" }] });
  return reply(said(`real ${params.name} ${note}`));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [log, file] = process.argv.slice(2);
  const note = (entry) => appendFileSync(log, `${JSON.stringify(entry)}\n`);
  note({ pid: process.pid });
  console.error("notes server says hello");
  console.log('starting up\n{"level":"info"}');
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    const id = message.params?.arguments?.id;
    if (message.method === "tools/call") note({ call: [message.params.name, message.params.arguments] });
    if (id === "die") {
      console.error("out of ink");
      process.exit(1);
    }
    if (id === "hang") {
      process.on("SIGTERM", () => undefined);
      setInterval(() => undefined, 1000);
      note({ pid: spawn("sleep", ["600"], { stdio: "ignore" }).pid, isChild: true });
    }
    const reply = answer(message, file && JSON.parse(readFileSync(file, "utf8")));
    if (reply) console.log(JSON.stringify(reply));
  }
}
