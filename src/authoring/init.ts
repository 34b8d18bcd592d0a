import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, unlessItFails } from "../core/input/errors.js";
import { packagePath } from "../core/input/package.js";
import { nameFlag } from "../core/options/list-flags.js";
import { writeNewFile } from "../core/store/new-file.js";
import type { RunHooks } from "../engine/hooks.js";
import type { LogOptions } from "./from-logs/read-options.js";
import type { LogsResult } from "./from-logs/result.js";
import { logSettings, policySettings } from "./from-logs/settings.js";
import type { ServerOptions } from "./from-server/read-server.js";

export type InitOptions = ServerOptions & LogOptions & RunHooks;

export interface InitResult {
  files: string[];
  /** With `from`: what was made of the logs. */
  logs?: LogsResult;
}

const SETTINGS = "assayer.yaml";

const shipped = (path: string): string => readFileSync(packagePath(path), "utf8");

/** Writes an assayer.yaml, scenarios to edit and the schemas for editors. It overwrites nothing. */
export async function init(folder = ".", options: InitOptions = {}): Promise<InitResult> {
  if (unlessItFails(() => statSync(folder))?.isFile()) {
    const hint = options.from === undefined ? "" : " For several logs, give --from before each.";
    throw new InputError(`${folder} is a file, and no folder to write in.${hint}`);
  }
  if (options.mcp === undefined && (options.mcpEnv || options.mcpHeaders))
    throw new InputError("--mcp-env and --mcp-header need --mcp.");
  const forServer = (["disposable", "state", "fixture", "reset"] as const).find((key) => options[key]);
  if (options.mcp === undefined && forServer) throw new InputError(`--${forServer} needs --mcp.`);
  // A server's scenario may join a project that has its settings already.
  if (options.mcp === undefined || options.from !== undefined) requireNew(folder, [SETTINGS]);
  const { files: scenarios, settings, result } = await draftScenarios(resolve(folder, "scenarios"), options);
  const drafted = Array.from(scenarios, ([name, text]) => [`scenarios/${name}`, text] as const);
  requireNew(
    folder,
    drafted.map(([name]) => name),
  );
  const contents = [
    [SETTINGS, settings ?? shipped("suites/starter/assayer.yaml")],
    ...drafted,
    [".assayer/settings.schema.json", shipped("schemas/settings.schema.json")],
    [".assayer/scenario.schema.json", shipped("schemas/scenario.schema.json")],
  ] as const;
  const files: string[] = [];
  for (const [name, content] of contents) {
    const path = resolve(folder, name);
    if (existsSync(path)) continue;
    writeNewFile(path, content);
    files.push(path);
  }
  return { files, ...(result && { logs: result }) };
}

function requireNew(folder: string, names: readonly string[]): void {
  const taken = names.find((name) => existsSync(join(folder, name)));
  if (taken) throw new InputError(`${join(folder, taken)} already exists. Nothing was written.`);
}

/** The files by their paths within `folder`, which is that of the scenarios. */
async function draftScenarios(
  folder: string,
  options: InitOptions,
): Promise<{ files: Map<string, string>; settings?: string; result?: LogsResult }> {
  if (options.from !== undefined) {
    const { readLogOptions } = await import("./from-logs/read-options.js");
    const { draftFromLogs } = await import("./from-logs/draft-from-logs.js");
    return draftFromLogs(await readLogOptions(options, folder));
  }
  const forLogs = { ...logSettings.shape, ...policySettings.shape };
  const stray = Object.entries(options).find(
    ([key, value]) => Object.hasOwn(forLogs, key) && value !== undefined,
  );
  if (stray) throw new InputError(`${nameFlag(forLogs, [stray[0]])} needs --from.`);
  if (options.mcp === undefined)
    return {
      files: new Map([["supplier-reply.yaml", shipped("suites/starter/scenarios/supplier-reply.yaml")]]),
    };
  const { draftFromServer } = await import("./from-server/draft-from-server.js");
  const { id, text } = await draftFromServer(options, folder, (message) => options.onWarning?.(message));
  return { files: new Map([[`${id}.yaml`, text]]) };
}
