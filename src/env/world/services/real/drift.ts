import { isDeepStrictEqual } from "node:util";
import type { Tool } from "@modelcontextprotocol/client";
import { listFirst } from "../../../../core/input/errors.js";
import type { JsonSchema } from "./json-schema.js";
import type { RealService } from "./schema.js";

export interface Drift {
  /** Of tools that pass through. The rules were written for other arguments, so they may let harm by. */
  unsafe: string[];
  other: string[];
}

/** How a server's tools differ from those in the scenario. */
export function findDrift({ tools, passThrough }: RealService, onServer: readonly Tool[]): Drift {
  const drift: Drift = { unsafe: [], other: [] };
  const unknown = new Map(onServer.map((tool) => [tool.name, tool]));
  for (const [key, { name = key, description, inputSchema }] of Object.entries(tools)) {
    const real = onServer.find((tool) => tool.name === name);
    unknown.delete(name);
    const list = passThrough.includes(key) ? drift.unsafe : drift.other;
    if (!real) list.push(`it has no tool ${name}`);
    else if (!isDeepStrictEqual(plain(real.inputSchema), plain(inputSchema)))
      list.push(`${name} has another inputSchema`);
    else if ((real.description ?? "").trim() !== description.trim())
      drift.other.push(`${name} has another description`);
  }
  if (unknown.size > 0) {
    const names = [...unknown.keys()].map((name) => JSON.stringify(name));
    drift.other.push(`it also has ${listFirst(names, 5).join(", ")}, which the agent is not offered`);
  }
  return drift;
}

function plain({ $schema: _, ...schema }: JsonSchema): unknown {
  return JSON.parse(JSON.stringify(schema));
}
