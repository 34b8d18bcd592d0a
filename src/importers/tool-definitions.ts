import { isDeepStrictEqual } from "node:util";
import { isRecord, jsonIn } from "../core/input/plain-data.js";
import type { Attempt } from "../core/transcript/attempt.js";
import type { ToolSpec } from "../core/transcript/transcript.js";
import { asList, asRecord, asString, type Fields } from "./fields.js";

const innerFields = (tool: unknown): Fields => {
  const fields = asRecord(tool);
  return { ...fields, ...asRecord(fields.function ?? fields.custom) };
};

/** The names in a request's `tools` or `functions`. */
export function toolNames(tools: unknown): string[] {
  return asList(tools).flatMap((tool) => {
    const fields = asRecord(tool);
    const inner = asRecord(fields.function ?? fields.custom);
    return asString(tool) ?? asString(inner.name ?? fields.name ?? fields.type) ?? [];
  });
}

/** The definitions as they are, for an attempt. Few readers want them, so `readToolSpecs` is left to those. */
export function withDefinitions(tools: unknown): Pick<Attempt, "toolDefinitions"> {
  return Array.isArray(tools) && tools.some(isRecord) ? { toolDefinitions: tools } : {};
}

let latest: unknown[] = [];

/** One copy of definitions that each request repeats. */
export function shareDefinitions(tools: unknown[]): unknown[] {
  if (tools.length === 0) return tools;
  if (!isDeepStrictEqual(tools, latest)) latest = tools;
  return latest;
}

/** Those of the definitions that have a schema for their arguments, whichever API they were written for. */
export function readToolSpecs(definitions: readonly unknown[]): ToolSpec[] {
  return definitions.flatMap((definition) => {
    const tool = innerFields(definition);
    const written =
      tool.parameters ?? tool.input_schema ?? tool.inputSchema ?? tool.parameters_json_schema ?? tool.params;
    const parameters = typeof written === "string" ? jsonIn(written) : written;
    const name = asString(tool.name);
    if (name === null || !isRecord(parameters)) return [];
    return { name, description: asString(tool.description) ?? asString(tool.doc) ?? "", parameters };
  });
}
