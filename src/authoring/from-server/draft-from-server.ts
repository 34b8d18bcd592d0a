import { relative } from "node:path";
import { errorMessage, InputError } from "../../core/input/errors.js";
import { variablesFor, withholdSecrets } from "../../core/secrets/withhold.js";
import { worldBasics } from "../../env/scenarios/schema.js";
import { builtInServices } from "../../env/world/services/index.js";
import { connectTo } from "../../env/world/services/real/connection.js";
import { readLaunch } from "../../env/world/services/real/schema.js";
import { draftText } from "./draft-text.js";
import { draftTools } from "./draft-tools.js";
import { readServer, type ServerOptions } from "./read-server.js";

/** Lists a server's tools, and calls none. `folder` is where the scenario will be. */
export async function draftFromServer(
  options: ServerOptions,
  folder: string,
  warn: (message: string) => void,
): Promise<{ id: string; text: string }> {
  const server = readServer(options);
  const connection = await connectTo(server, ".").catch((error) => {
    throw new InputError(`--mcp: the server can't be used: ${errorMessage(error)}`);
  });
  await connection.close();
  const tools = draftTools(connection.tools, warn);
  if (tools.length === 0) throw new InputError("--mcp: the server has no tools. Nothing was written.");
  const masked = withholdSecrets(readLaunch(server));
  for (const [mask, variable] of variablesFor(masked))
    warn(`The scenario has ${mask} in place of a key. Set ${variable} to the key when calls pass through.`);

  const service = serviceNameFor(connection.name);
  const { command, args, env, url, headers } = { ...server, ...masked };
  const cwd = command && (relative(folder, ".").replaceAll("\\", "/") || undefined);
  const id = service.replaceAll("_", "-");
  return { id, text: draftText(id, service, { command, args, cwd, env, url, headers }, tools) };
}

function serviceNameFor(serverName: string): string {
  const words = serverName.toLowerCase().match(/[a-z][a-z0-9]{0,19}/g) ?? [];
  const name = words
    .filter((word) => word !== "mcp" && word !== "server")
    .slice(0, 3)
    .join("_");
  return Object.hasOwn({ ...builtInServices, ...worldBasics }, name) ? `own_${name}` : name || "own_tools";
}
