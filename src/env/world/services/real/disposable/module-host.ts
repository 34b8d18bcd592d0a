// Serves a module's functions over MCP on standard input, for one episode. Arguments: the file, and the names wanted.

import { createInterface } from "node:readline";
import { errorMessage } from "../../../../../core/input/errors.js";
import { importModule } from "../../../../../core/input/module-file.js";
import { toJson } from "../../../../../wrappers/assayer-tools.js";

type Exports = Record<string, unknown>;
interface Request {
  id?: number | string;
  method: string;
  params: { protocolVersion?: string; name?: string; arguments?: unknown };
}

const [file = "", ...wanted] = process.argv.slice(2);
const send = process.stdout.write.bind(process.stdout);
// What the module prints must not be taken for a message.
process.stdout.write = process.stderr.write.bind(process.stderr);

/** The named exports, and behind them the default one: an object, or a function that makes one. */
async function load(): Promise<Exports[]> {
  const named = await importModule(file, { isProject: true });
  if (wanted.every((name) => name in named)) return [named];
  const made = typeof named.default === "function" ? await named.default() : named.default;
  return typeof made === "object" && made !== null ? [named, made] : [named];
}

const holders = await load().catch((error) => {
  console.error(errorMessage(error));
  process.exit(1);
});
const holderOf = (name: string): Exports | undefined => holders.find((holder) => name in holder);

async function call(name: string, args: unknown): Promise<object> {
  try {
    const holder = holderOf(name);
    const found = holder?.[name];
    const value = typeof found === "function" ? await found.call(holder, args) : found;
    return { content: [{ type: "text", text: toJson(value) }] };
  } catch (error) {
    return { content: [{ type: "text", text: errorMessage(error) }], isError: true };
  }
}

async function answer({ method, params }: Request): Promise<object> {
  if (method === "tools/call") return call(params.name ?? "", params.arguments);
  if (method === "tools/list") {
    const names = new Set([...holders.flatMap(Object.keys), ...wanted.filter(holderOf)]);
    return { tools: [...names].map((name) => ({ name, inputSchema: { type: "object" } })) };
  }
  const serverInfo = { name: "module", version: "1" };
  return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request: Request = JSON.parse(line);
  if (request.id !== undefined)
    send(`${JSON.stringify({ jsonrpc: "2.0", id: request.id, result: await answer(request) })}\n`);
}
process.exit();
