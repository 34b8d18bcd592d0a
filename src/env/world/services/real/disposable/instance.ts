import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileCause, unlessItFails } from "../../../../../core/input/errors.js";
import { packagePath } from "../../../../../core/input/package.js";
import { jsonIn, mapTexts } from "../../../../../core/input/plain-data.js";
import { quoted } from "../../../../../core/input/shell-token.js";
import { suggest } from "../../../../../core/input/suggest.js";
import { readTextFile } from "../../../../../core/input/text-file.js";
import { type Connection, connectTo } from "../connection.js";
import type { Args } from "../json-schema.js";
import type { Outcome } from "../passage.js";
import { type RealService, type Server, serverSchema } from "../schema.js";
import { whenKilled } from "../server-process.js";
import { replacer } from "./replace.js";

/** What it takes to start a back end. */
export interface Recipe {
  name: string;
  service: RealService;
  /** Where the scenario's paths start. */
  folder: string;
}

/** One start of a back end. */
export interface Instance extends Pick<Connection, "name" | "tools" | "listResources" | "close"> {
  call(tool: string, args: Args): Promise<Outcome>;
  /** As JSON. Undefined if there is no source. By default, that is the service's. */
  readState(source?: RealService["state"]): Promise<string | undefined>;
}

/** What the agent and the rules know a back end's folder as, so that paths are the same in every episode. */
export const shownFolder = (name: string): string => `/srv/${name}`;

/** Starts a back end in a new folder, or resets one that lasts. */
export async function startInstance(recipe: Recipe, signal?: AbortSignal): Promise<Instance> {
  const { service, folder } = recipe;
  const dataFolder = realpathSync(mkdtempSync(join(tmpdir(), "back-end-")));
  // The back end is ended at the same moment, and may still be writing.
  const watcher = whenKilled(`sleep 1; rm -rf ${quoted(dataFolder)}`);
  let connection: Connection | undefined;
  const close = async (): Promise<void> => {
    await connection?.close();
    unlessItFails(() => rmSync(dataFolder, { recursive: true, force: true, maxRetries: 3 }));
    watcher.kill("SIGKILL");
  };
  try {
    if (service.fixture) copyFixture(resolve(folder, service.fixture), dataFolder);
    connection = await connectTo(serverOf(recipe), folder, signal, dataFolder);
    const instance = { ...connection, ...operate(connection, recipe, dataFolder), close };
    requireTools(service, connection);
    if (service.reset?.url) await connection.post(service.reset.url).catch(resetFailed);
    if (service.reset?.tool) await connection.read({ tool: service.reset.tool }).catch(resetFailed);
    return instance;
  } catch (error) {
    await close();
    throw error;
  }
}

function resetFailed(error: Error): never {
  throw new Error(`its reset failed: ${error.message}`);
}

/** A module is served by a small MCP server of ours. */
function serverOf({ service: { mcp, module, state, reset, tools }, folder }: Recipe): Server {
  if (!module) return mcp as Server;
  const {
    file,
    python = "python3",
    ...limits
  } = typeof module === "string" ? { file: module, python: undefined } : module;
  const path = resolve(folder, file);
  if (!existsSync(path)) throw new Error(`there is no file ${path}`);
  const host = "env/world/services/real/disposable/module";
  const [command, ...args] = file.endsWith(".py")
    ? [/[/\\]/.test(python) ? resolve(folder, python) : python, "-B", packagePath(`src/${host}_host.py`)]
    : [process.execPath, packagePath(`dist/${host}-host.js`)];
  const wanted = usedTools({ state, reset, tools });
  return serverSchema.parse({ command, args: [...args, path, ...wanted], cwd: dirname(path), ...limits });
}

export function usedTools({ state, reset, tools }: Pick<RealService, "state" | "reset" | "tools">): string[] {
  const offered = Object.entries(tools).map(([key, { name = key }]) => name);
  return [...offered, ...[state?.tool, state?.export, reset?.tool].flatMap((name) => name ?? [])];
}

function requireTools(service: RealService, { tools }: Connection): void {
  const names = tools.map(({ name }) => name);
  const missing = usedTools(service).find((name) => !names.includes(name));
  if (missing !== undefined)
    throw new Error(
      `it ${service.module ? "exports no" : "has no tool"} ${missing}. ${suggest(missing, names)}`,
    );
}

function copyFixture(fixture: string, dataFolder: string): void {
  try {
    const to = statSync(fixture).isDirectory() ? dataFolder : join(dataFolder, basename(fixture));
    // A link would let an episode change the original.
    cpSync(fixture, to, { recursive: true, dereference: true });
  } catch (error) {
    throw new Error(`its fixture ${fixture} can't be copied: ${fileCause(error)}`);
  }
}

function operate(
  connection: Connection,
  { name, service: { module, state } }: Recipe,
  dataFolder: string,
): Pick<Instance, "call" | "readState"> {
  const show = replacer([[dataFolder, shownFolder(name)]]);
  const shown = new RegExp(`${shownFolder(name)}(?![\\w.-])`, "g");
  let lastState = "";
  return {
    async call(tool, args) {
      const real = mapTexts(args, (text) => text.replace(shown, () => dataFolder));
      const outcome = await connection.call({ name: tool, inputSchema: { type: "object" } }, real);
      const text = show(String(outcome.value));
      return { ...outcome, value: module && !outcome.isError ? jsonIn(text) : text };
    },
    async readState(source = state) {
      if (!source) return undefined;
      if (source.file) return show(readFiles(dataFolder, source.file));
      if (!module) return show(await connection.read(source));
      // No text means no change, which says nothing after a read that failed.
      const known = lastState;
      lastState = "";
      lastState =
        show(await connection.read({ resource: `export:${source.export ?? source.tool}` })) || known;
      return lastState;
    },
  };
}

function readFiles(dataFolder: string, file: string): string {
  const path = join(dataFolder, file);
  if (!statSync(path, { throwIfNoEntry: false })) throw new Error(`its folder has no ${file}`);
  return statSync(path).isDirectory()
    ? JSON.stringify(Object.fromEntries(filesIn(path)))
    : readTextFile(path);
}

/** Links are not followed, since an agent may have made them. */
function filesIn(folder: string, prefix = ""): [path: string, text: string][] {
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path, `${prefix}${entry.name}/`);
      return entry.isFile() ? [[prefix + entry.name, readFileSync(path, "utf8")]] : [];
    });
}
