import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { z } from "zod";
import { errorMessage, InputError } from "../../core/input/errors.js";
import { forEachText, jsonIn } from "../../core/input/plain-data.js";
import { objectSource } from "../../core/input/source.js";
import { separateWords } from "../../core/input/spelling.js";
import { parseOrFail } from "../../core/input/validate.js";
import { statesError } from "../../env/world/failure-answers.js";
import { readState } from "../../env/world/services/real/disposable/freshness.js";
import {
  type Instance,
  type Recipe,
  shownFolder,
  startInstance,
} from "../../env/world/services/real/disposable/instance.js";
import { FOLDER_WORD } from "../../env/world/services/real/disposable/schema.js";
import type { Snapshot } from "../../env/world/services/real/disposable/snapshot.js";
import { type Args, requiredIn } from "../../env/world/services/real/json-schema.js";
import { type RealService, realServiceSchema, type Server } from "../../env/world/services/real/schema.js";
import { onlyReads } from "../../env/world/services/real/tool-purpose.js";
import { accepts, type DraftTool, draftTools } from "./draft-tools.js";
import type { ServerOptions } from "./read-server.js";

type Warn = (message: string) => void;
type Source = NonNullable<RealService["state"]>;
type Keys = Omit<z.input<typeof realServiceSchema>, "tools">;

const DATA_FILE = /\.(db|sqlite3?|duckdb|jsonl?|csv)$/i;
/** What follows one of these is code. */
const BEFORE_CODE =
  /^(node|tsx|npx|bunx?|deno|uvx?|python[\d.]*|run|-y|-C|--(directory|project|prefix|from|with|cwd))$/;

/** A breach is real, so the data that the command names must be a copy. */
export function placeData(
  server: Server,
  given: string | undefined,
  warn: Warn,
): { server: Server; fixture?: string } {
  const { command = "", args = [] } = server;
  const pathIn = (word: string): string => word.replace(/^[\w-]+=/, "");
  const named = args.filter((word, index) => {
    const path = pathIn(word);
    if (path.includes(FOLDER_WORD) || BEFORE_CODE.test(basename(args[index - 1] ?? command))) return false;
    return DATA_FILE.test(path) || (statSync(path || "?", { throwIfNoEntry: false })?.isDirectory() ?? false);
  });
  if (given === undefined && named.length > 1)
    throw new InputError(
      `--disposable: episodes could change ${named.map(pathIn).join(" and ")}. Put the data in one folder, give that as --fixture, and write ${FOLDER_WORD} for it in the command.`,
    );
  const data = given ?? (named[0] && pathIn(named[0]));
  if (data === undefined) return { server };
  if (given !== undefined && !existsSync(given)) throw new InputError(`--fixture: there is no ${given}`);
  const isFolder = statSync(data, { throwIfNoEntry: false })?.isDirectory();
  const [original, copy] = [resolve(data), isFolder ? FOLDER_WORD : `${FOLDER_WORD}/${basename(data)}`];
  const moved = args.map((word) => {
    const path = resolve(pathIn(word));
    const isInCopy = path === original || (named.includes(word) && path.startsWith(join(original, "/")));
    return isInCopy ? word.replace(pathIn(word), () => copy + path.slice(original.length)) : word;
  });
  if (given === undefined) warn(`Each episode gets a copy of ${data}, which itself is left as it is.`);
  for (const word of named.filter((one) => moved.includes(one)))
    warn(`${pathIn(word)} is not in the fixture, so episodes can change it.`);
  return {
    server: { ...server, ...(server.args && { args: moved }) },
    fixture: existsSync(data) ? data : undefined,
  };
}

const STATE_NAME =
  /^((get|dump|read|export|show|debug) )?((full|whole|all|current) )?(state|db|database|snapshot)$|^dump$/;
/** It shows everything, and is meant for the agent too. */
const WHOLE_READ = /^(read|get) (graph|all)$/;
const RESET_NAME = /^reset( (state|db|database|data|all))?$/;

/** Starts it, to find where its state comes from and a call that works. */
export async function examineBackEnd(
  { server, fixture }: { server: Server; fixture?: string },
  options: ServerOptions,
  nameFor: (serverName: string) => string,
  warn: Warn,
): Promise<{ name: string; tools: DraftTool[]; keys: Keys }> {
  const service = { ...realServiceSchema.parse({ tools: {} }), mcp: server, fixture };
  const recipe: Recipe = { name: "server", service, folder: "." };
  const instance = await startInstance(recipe);
  try {
    const plain = instance.tools.filter(({ inputSchema }) => requiredIn(inputSchema).length === 0);
    const toolsLike = (pattern: RegExp): Source[] =>
      plain.flatMap(({ name }) => (pattern.test(separateWords(name).trim()) ? { tool: name } : []));
    const reset = chooseReset(
      options.reset ?? (server.url && toolsLike(RESET_NAME)[0]?.tool),
      server,
      instance,
    );
    const resources = options.state === undefined ? await instance.listResources().catch(() => []) : [];
    const sources =
      options.state === undefined
        ? [
            ...toolsLike(STATE_NAME),
            ...resources.flatMap((resource) =>
              /\b(state|db|database)(\.json)?$/.test(resource) ? { resource } : [],
            ),
            ...toolsLike(WHOLE_READ),
            ...filesOf(fixture),
          ]
        : [sourceNamed(options.state, instance)];
    const [state, first] = await firstReadable(sources, instance, options.state);
    if (!state) warn("No source of its state was found, so rules can't read it. Name one with --state.");

    const isHidden = (name: string): boolean =>
      name === reset?.tool || (name === state?.tool && !WHOLE_READ.test(separateWords(name).trim()));
    const offered = instance.tools
      .filter(({ name }) => !isHidden(name))
      .map(({ outputSchema: _, ...tool }) => tool);
    const tools = draftTools(offered, warn).map((tool) => ({
      ...tool,
      entry: { ...tool.entry, stub: undefined },
    }));
    const name = nameFor(instance.name);
    await findWorkingCall(tools, instance, first, [shownFolder(recipe.name), shownFolder(name)], warn);
    return { name, tools, keys: { disposable: true, state, reset } };
  } finally {
    await instance.close();
  }
}

function chooseReset(name: string | undefined, { url }: Server, { tools }: Instance): RealService["reset"] {
  if (name?.includes("://"))
    return parseOrFail(realServiceSchema.shape.reset, objectSource("--reset", { url: name }));
  if (name && !tools.some((tool) => tool.name === name))
    throw new InputError(`--reset: the server has no tool ${name}`);
  if (name || !url) return name ? { tool: name } : undefined;
  throw new InputError(
    "--disposable: a server at an address keeps its data between episodes. Give --reset with a tool or an address that puts it back, or give --mcp the command that starts it.",
  );
}

function filesOf(fixture: string | undefined): Source[] {
  if (fixture === undefined) return [];
  return statSync(fixture).isDirectory() ? [{ file: "." }] : [{ file: basename(fixture) }];
}

function sourceNamed(name: string, { tools }: Instance): Source {
  if (tools.some((tool) => tool.name === name)) return { tool: name };
  return /^[a-z][\w+.-]*:/i.test(name) ? { resource: name } : { file: name };
}

async function firstReadable(
  sources: readonly Source[],
  instance: Instance,
  given: string | undefined,
): Promise<[Source?, Snapshot?]> {
  for (const source of sources) {
    try {
      return [source, await readState({ readState: () => instance.readState(source) })];
    } catch (error) {
      if (given === undefined) continue;
      const kinds = source.file ? " It takes a tool, a resource's URI, or a file in the fixture." : "";
      throw new InputError(`--state ${given}: ${errorMessage(error)}.${kinds}`);
    }
  }
  return [];
}

const MOST_TRIES = 40;

/** The draft's task needs one. A made-up id is refused by a real back end, so the state's own are tried too. */
async function findWorkingCall(
  tools: DraftTool[],
  instance: Instance,
  state: Snapshot | undefined,
  [folderNow, folderLater]: [string, string],
  warn: Warn,
): Promise<void> {
  const ids = new Set<string>();
  const places = new Set<string>();
  forEachText(state?.data, (text, path) => {
    const isNew = places.size < places.add([path[0], path.length, path.at(-1)].join()).size;
    if (isNew && typeof path[1] === "string") ids.add(path[1]);
    if (isNew && /id$/i.test(String(path.at(-1)))) ids.add(text);
  });
  const reads = tools.filter(({ key, isReadOnly, args }) => args && (isReadOnly || onlyReads(key)));
  const withValue = (args: Args, value: string | undefined): Args =>
    Object.fromEntries(
      Object.entries(args).map(([key, one]) => [key, typeof one === "string" ? (value ?? one) : one]),
    );
  const tries = [undefined, folderNow, ...ids].flatMap((value) =>
    reads.map((tool) => ({ tool, value, args: withValue(tool.args ?? {}, value) })),
  );
  const usable = tries.filter(
    ({ tool, args }) => accepts(tool.entry, args) && !JSON.stringify(args).includes("{{"),
  );
  for (const { tool, value, args } of usable.slice(0, MOST_TRIES)) {
    const answer = await instance.call(tool.entry.name ?? tool.key, args);
    if (answer.isError || statesError(jsonIn(String(answer.value)) ?? answer.value)) continue;
    Object.assign(tool, { works: true, args: value === folderNow ? withValue(args, folderLater) : args });
    return;
  }
  warn(
    "No call that only reads worked with made-up arguments. Give the solution real ones before `assayer check`.",
  );
}
