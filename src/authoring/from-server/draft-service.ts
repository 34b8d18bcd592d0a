import { relative } from "node:path";
import type { z } from "zod";
import { errorMessage, InputError } from "../../core/input/errors.js";
import { variablesFor, withholdSecrets } from "../../core/secrets/withhold.js";
import { connectTo } from "../../env/world/services/real/connection.js";
import { readLaunch, type realServiceSchema, type Server } from "../../env/world/services/real/schema.js";
import { serviceNameFor } from "../service-name.js";
import { examineBackEnd, placeData } from "./draft-back-end.js";
import { type DraftTool, draftTools } from "./draft-tools.js";
import { readServer, type ServerOptions } from "./read-server.js";

export interface DraftService {
  name: string;
  /** Its keys in a scenario, but for `tools`. */
  service: Omit<z.input<typeof realServiceSchema>, "tools">;
  tools: DraftTool[];
}

/** Describes a server as a service. It calls no tool unless it is disposable. Its paths start at `folder`. */
export async function draftService(
  options: ServerOptions,
  folder: string,
  warn: (message: string) => void,
): Promise<DraftService> {
  const given = readServer(options);
  const { server, fixture } = options.disposable
    ? placeData(given, options.fixture, warn)
    : { server: given };
  const examining = options.disposable
    ? examineBackEnd({ server, fixture }, options, serviceNameFor, warn)
    : listTools(server, warn);
  const { name, tools, keys } = await examining.catch((error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`--mcp: the server can't be used: ${errorMessage(error)}`);
  });
  if (tools.length === 0) throw new InputError("--mcp: the server has no tools. Nothing was written.");
  const masked = withholdSecrets(readLaunch(server));
  const when = options.disposable ? "before any run" : "when calls pass through";
  for (const [mask, variable] of variablesFor(masked))
    warn(`The scenario has ${mask} in place of a key. Set ${variable} to the key ${when}.`);

  const from = (path: string): string => relative(folder, path).replaceAll("\\", "/");
  const { command, args, env, url, headers } = { ...server, ...masked };
  const mcp = { command, args, cwd: command && (from(".") || undefined), env, url, headers };
  return { name, service: { mcp, ...(fixture && { fixture: from(fixture) || "." }), ...keys }, tools };
}

async function listTools(server: Server, warn: (message: string) => void): ReturnType<typeof examineBackEnd> {
  const connection = await connectTo(server, ".");
  await connection.close();
  const tools = draftTools(connection.tools, warn);
  return { name: serviceNameFor(connection.name), tools, keys: { passThrough: [] } };
}
