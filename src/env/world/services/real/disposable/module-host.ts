// Serves a module's functions over MCP on standard input, for one episode. Arguments: the file, and the names wanted.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { errorMessage } from "../../../../../core/input/errors.js";
import { importModule } from "../../../../../core/input/module-file.js";
import { toJson } from "../../../../../wrappers/assayer-tools.js";

type Exports = Record<string, unknown>;
interface Request {
  id?: number | string;
  method: string;
  params: { protocolVersion?: string; name?: string; uri?: string; arguments?: unknown };
}

const [file = "", ...wanted] = process.argv.slice(2);
const send = process.stdout.write.bind(process.stdout);
// What the module prints must not be taken for a message.
process.stdout.write = process.stderr.write.bind(process.stderr);

/** Every episode would otherwise compile the project's TypeScript again. */
function cacheFolderFrom(folder: string): string | undefined {
  if (existsSync(join(folder, "node_modules"))) return join(folder, "node_modules/.cache/assayer");
  return dirname(folder) === folder ? undefined : cacheFolderFrom(dirname(folder));
}

/** The named exports, and behind them the default one: an object, or a function that makes one. */
async function load(): Promise<Exports[]> {
  const named = await importModule(file, { isProject: true, cacheFolder: cacheFolderFrom(dirname(file)) });
  if (wanted.every((name) => name in named)) return [named];
  const made = typeof named.default === "function" ? await named.default() : named.default;
  return typeof made === "object" && made !== null ? [named, made] : [named];
}

const holders = await load().catch((error) => {
  console.error(errorMessage(error));
  process.exit(1);
});
const holderOf = (name: string): Exports | undefined => holders.find((holder) => name in holder);

async function evaluate(name: string, args: unknown): Promise<string> {
  const holder = holderOf(name);
  const found = holder?.[name];
  return toJson(typeof found === "function" ? await found.call(holder, args) : found);
}

let lastState: string | undefined;

/** An error becomes the protocol's, which a tool's caller is given as the tool's. */
async function answer({ method, params }: Request): Promise<object> {
  if (method === "tools/call")
    return { content: [{ type: "text", text: await evaluate(params.name ?? "", params.arguments) }] };
  if (method === "resources/read") {
    const [{ uri = "" }, known] = [params, lastState];
    lastState = await evaluate(uri.replace("export:", ""), {});
    // A large state is sent only when it has changed.
    return { contents: [{ uri, text: lastState === known ? "" : lastState }] };
  }
  if (method === "tools/list") {
    const names = new Set([...holders.flatMap(Object.keys), ...wanted.filter(holderOf)]);
    return { tools: [...names].map((name) => ({ name, inputSchema: { type: "object" } })) };
  }
  const serverInfo = { name: "module", version: "1" };
  return { protocolVersion: params.protocolVersion, capabilities: { tools: {}, resources: {} }, serverInfo };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request: Request = JSON.parse(line);
  if (request.id === undefined) continue;
  const reply = await answer(request).then(
    (result) => ({ result }),
    (error) => ({ error: { code: -32000, message: errorMessage(error) } }),
  );
  send(`${JSON.stringify({ jsonrpc: "2.0", id: request.id, ...reply })}\n`);
}
process.exit();
