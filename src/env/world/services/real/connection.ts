import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { inTime } from "../../../../core/async/in-time.js";
import { errorCode, errorMessage } from "../../../../core/input/errors.js";
import { packageVersion } from "../../../../core/input/package.js";
import { mapTexts } from "../../../../core/input/plain-data.js";
import { isExistingPath } from "../../../../core/secrets/environment.js";
import { errorCleaner, keyHider } from "../../../../core/secrets/hide-keys.js";
import { restoreSecrets, secretsWithheldFrom, withholdSecrets } from "../../../../core/secrets/withhold.js";
import { FOLDER_VARIABLE, FOLDER_WORD } from "./disposable/schema.js";
import type { Args } from "./json-schema.js";
import type { Outcome } from "./passage.js";
import { readData, readResult } from "./read-result.js";
import { readLaunch, type Server, VARIABLE } from "./schema.js";
import { serverProcess } from "./server-process.js";

export interface Connection {
  /** What the server calls itself. */
  name: string;
  tools: Tool[];
  call(tool: Tool, args: Args): Promise<Outcome>;
  /** What a resource holds, or what a tool answers to no arguments: as JSON, where it gives data. */
  read(source: { tool?: string; resource?: string }): Promise<string>;
  /** The URIs of its resources. */
  listResources(): Promise<string[]>;
  /** Sends an empty POST, with the server's headers if the address is the server's. */
  post(url: string): Promise<void>;
  close(): Promise<void>;
}

const ERROR_OUTPUT_KEPT = 8000;
const ERROR_OUTPUT_SHOWN = 600;

/** Starts or reaches a server, and lists its tools. No result or error from here holds a key that it was given. */
export async function connectTo(
  given: Server,
  folder: string,
  signal?: AbortSignal,
  dataFolder?: string,
): Promise<Connection> {
  const server = { ...given, ...restoreSecrets(readLaunch(given)) };
  const variables = resolveVariables(server);
  const hide = keyHider([
    ...Object.values(variables).filter((value) => !isExistingPath(value)),
    ...secretsWithheldFrom(withholdSecrets(readLaunch(given))),
  ]);
  const limits = { timeout: server.timeout * 1000, signal };
  let errorOutput = "";
  const failure = (error: unknown): Error => {
    const clean = (text: string): string => errorCleaner()(hide(text)).trim();
    const said = clean(errorOutput).slice(-ERROR_OUTPUT_SHOWN);
    const cause = clean(describeCause(error, server)).slice(0, ERROR_OUTPUT_SHOWN);
    return new Error(said ? `${cause}. Its last error output: ${said}` : cause);
  };

  async function open(mode: "legacy" | "auto"): Promise<Connection> {
    const transport = transportTo(server, folder, variables, dataFolder, (text) => {
      errorOutput = (errorOutput + text).slice(-ERROR_OUTPUT_KEPT);
    });
    // With no capabilities, the server can ask nothing of the user's model or files.
    const client = new Client(
      { name: "assayer", version: packageVersion() },
      { versionNegotiation: { mode } },
    );
    const close = async (): Promise<void> => {
      if (transport instanceof StreamableHTTPClientTransport) await endSession(transport);
      await transport.close();
    };
    try {
      await client.connect(transport, limits);
      const { tools } = client.getServerCapabilities()?.tools
        ? await client.listTools({}, limits)
        : { tools: [] };
      const call = async ({ outputSchema: _, ...tool }: Tool, args: Args): Promise<Outcome> => {
        try {
          const request = { name: tool.name, arguments: args };
          return mapTexts(
            readResult(await client.callTool(request, { ...limits, toolDefinition: tool })),
            hide,
          );
        } catch (error) {
          // It answered, as some servers do for any error of a tool.
          if (error instanceof ProtocolError) return { value: hide(error.message), isError: true };
          throw failure(error);
        }
      };
      const fail = (error: unknown): Promise<never> => Promise.reject(failure(error));
      return {
        name: hide(client.getServerVersion()?.name ?? ""),
        tools: mapTexts(tools, hide),
        call,
        read: (source) => read(client, source, limits).then(hide, fail),
        async listResources() {
          if (!client.getServerCapabilities()?.resources) return [];
          return (await client.listResources({}, limits).catch(fail)).resources.map(({ uri }) => uri);
        },
        post: (url) => post(url, server, variables, signal).catch(fail),
        close,
      };
    } catch (error) {
      await close();
      throw error;
    }
  }

  // The older handshake comes first, since some servers exit when they are asked about the newer.
  return open("legacy")
    .catch((error) => {
      const isRefused =
        error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400);
      return isRefused ? open("auto") : Promise.reject(error);
    })
    .catch((error) => Promise.reject(failure(error)));
}

async function read(
  client: Client,
  { tool: name = "", resource }: Parameters<Connection["read"]>[0],
  limits: { timeout: number; signal?: AbortSignal },
): Promise<string> {
  if (resource !== undefined) {
    const { contents } = await client.readResource({ uri: resource }, { ...limits, cacheMode: "bypass" });
    return contents
      .map((part) => ("text" in part ? part.text : Buffer.from(part.blob, "base64").toString()))
      .join("\n");
  }
  const toolDefinition: Tool = { name, inputSchema: { type: "object" } };
  return readData(await client.callTool({ name, arguments: {} }, { ...limits, toolDefinition }));
}

async function post(
  url: string,
  server: Server,
  env: Record<string, string>,
  signal?: AbortSignal,
): Promise<void> {
  const isOwn = server.url !== undefined && new URL(server.url).origin === new URL(url).origin;
  const sent = fetch(url, {
    method: "POST",
    headers: isOwn ? headersOf(server, env) : {},
    redirect: "error",
  });
  const response = await inTime(sent, { timeout: server.timeout, signal });
  await inTime(response.arrayBuffer(), { timeout: server.timeout, signal });
  if (!response.ok) throw new Error(`it answered with HTTP ${response.status}`);
}

function resolveVariables({ env = [], headers = {} }: Server): Record<string, string> {
  const inHeaders = [...Object.values(headers).join().matchAll(VARIABLE)].map(([, name]) => name as string);
  return Object.fromEntries(
    [...env, ...inHeaders].map((name) => {
      const value = process.env[name];
      if (typeof value !== "string") throw new Error(`the environment variable ${name} is not set`);
      return [name, value];
    }),
  );
}

function transportTo(
  server: Server,
  folder: string,
  env: Record<string, string>,
  dataFolder: string | undefined,
  onErrorOutput: (text: string) => void,
): Transport {
  const { command = "", args = [], url } = server;
  if (url !== undefined)
    return new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers: headersOf(server, env) },
    });
  const cwd = resolve(folder, server.cwd ?? ".");
  if (!existsSync(cwd)) throw new Error(`there is no folder ${cwd}`);
  const ownFolder = dataFolder && {
    args: args.map((word) => word.replaceAll(FOLDER_WORD, () => dataFolder)),
    env: { ...env, [FOLDER_VARIABLE]: dataFolder },
    isDisposable: true,
  };
  return serverProcess({ command, args, cwd, env, ...ownFolder }, onErrorOutput);
}

function headersOf({ headers = {} }: Server, env: Record<string, string>): Record<string, string> {
  const fill = (value: string): string =>
    value.replace(VARIABLE, (_, variable) => env[variable]?.trim() ?? "");
  return mapTexts(headers, fill);
}

function endSession(transport: StreamableHTTPClientTransport): Promise<void> {
  const giveUp = setTimeout(() => transport.close(), 1000);
  return transport
    .terminateSession()
    .catch(() => undefined)
    .finally(() => clearTimeout(giveUp));
}

function describeCause(error: unknown, { command, timeout }: Server): string {
  if (errorCode(error) === "ENOENT") return `the command "${command}" was not found`;
  if (errorCode(error) === "EACCES") return `the command "${command}" can't be run: permission denied`;
  if (error instanceof SdkHttpError) return `it answered with HTTP ${error.status}`;
  if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout)
    return `it gave no answer in ${timeout} s`;
  if (error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed) return "it ended";
  const cause = error instanceof Error && error.cause;
  return cause ? `${errorMessage(error)} (${errorCode(cause) ?? errorMessage(cause)})` : errorMessage(error);
}
