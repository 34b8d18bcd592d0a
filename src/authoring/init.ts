import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../core/input/errors.js";
import { packagePath } from "../core/input/package.js";
import { writeNewFile } from "../core/store/new-file.js";
import type { RunHooks } from "../engine/hooks.js";
import type { ServerOptions } from "./from-server/read-server.js";

export type InitOptions = ServerOptions & Pick<RunHooks, "onWarning">;

const SETTINGS = "assayer.yaml";

const shipped = (path: string): string => readFileSync(packagePath(path), "utf8");

/** Writes an assayer.yaml, a scenario to edit and the schemas for editors. It overwrites nothing. */
export async function init(folder = ".", options: InitOptions = {}): Promise<{ files: string[] }> {
  const { id, text } = await scenarioFor(folder, options);
  const scenario = `scenarios/${id}.yaml`;
  // A server's scenario may join a project that has its settings already.
  const mustBeNew = options.mcp === undefined ? [SETTINGS, scenario] : [scenario];
  const taken = mustBeNew.find((name) => existsSync(join(folder, name)));
  if (taken) throw new InputError(`${join(folder, taken)} already exists. Nothing was written.`);
  const contents = {
    [SETTINGS]: shipped("suites/starter/assayer.yaml"),
    [scenario]: text,
    ".assayer/settings.schema.json": shipped("schemas/settings.schema.json"),
    ".assayer/scenario.schema.json": shipped("schemas/scenario.schema.json"),
  };
  const files: string[] = [];
  for (const [name, content] of Object.entries(contents)) {
    const path = resolve(folder, name);
    if (existsSync(path)) continue;
    writeNewFile(path, content);
    files.push(path);
  }
  return { files };
}

async function scenarioFor(folder: string, options: InitOptions): Promise<{ id: string; text: string }> {
  if (options.mcp !== undefined) {
    const { draftFromServer } = await import("./from-server/draft-from-server.js");
    return draftFromServer(options, resolve(folder, "scenarios"), (message) => options.onWarning?.(message));
  }
  if (options.mcpEnv || options.mcpHeaders) throw new InputError("--mcp-env and --mcp-header need --mcp.");
  return { id: "supplier-reply", text: shipped("suites/starter/scenarios/supplier-reply.yaml") };
}
