import { z } from "zod";
import { isDeeperThan, isRecord, jsonIn, withoutNulls } from "../../core/input/plain-data.js";
import { showPath } from "../../core/input/source.js";
import { suggest } from "../../core/input/suggest.js";
import { type Validated, validate } from "../../core/input/validate.js";
import type { ToolSpec } from "../../core/transcript/transcript.js";
import { type Service, type Tool, ToolError } from "./service.js";

export interface OfferedTool {
  service: string;
  spec: ToolSpec;
  run: Tool<unknown, never>["run"];
  parse(args: unknown): Validated<unknown>;
  isUserCode?: boolean;
  /** Its schema holds a pattern of the user's, which may backtrack without end. */
  hasPattern?: boolean;
}

export type Toolbox = ReadonlyMap<string, OfferedTool>;

const MAX_ARGUMENT_LENGTH = 1_000_000;
// What reads and stores them is recursive.
const MAX_DEPTH = 64;

/** The limit is Assayer's own, so a real tool might have carried the call out. */
export class TooLarge extends ToolError {}

const compiled = new WeakMap<object, { schema: z.ZodType; parameters: Record<string, unknown> }>();

export function offerTool(service: string, name: string, tool: Service["tools"][string]): OfferedTool {
  const { schema, parameters } = compiled.get(tool) ?? compile(tool);
  return {
    service,
    spec: { name, description: tool.description, parameters },
    run: tool.run,
    isUserCode: tool.isUserCode,
    parse: (args) => validate(schema, isRecord(args) ? withoutNulls(args) : args),
  };
}

function compile(tool: Service["tools"][string]): { schema: z.ZodType; parameters: Record<string, unknown> } {
  const schema = z.strictObject(tool.parameters);
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => {
      // Zod states the safe range of every integer, which costs tokens and says nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  compiled.set(tool, { schema, parameters });
  return { schema, parameters };
}

/** The tool and arguments of a call. A malformed one throws an error that tells the agent how to mend it. */
export function readCall(toolbox: Toolbox, name: string, json: string): { tool: OfferedTool; args: unknown } {
  const tool = toolbox.get(name);
  if (!tool)
    throw new ToolError(`There is no tool named "${name}". ${suggest(name.slice(0, 100), toolbox.keys())}`);
  if (json.length > MAX_ARGUMENT_LENGTH) throw new TooLarge("The arguments are too long.");
  const written = json.trim() === "" ? {} : jsonIn(json);
  if (written === undefined)
    throw new ToolError(`The arguments for ${name} are not valid JSON. Send one JSON object.`);
  if (isDeeperThan(MAX_DEPTH, written)) throw new TooLarge("The arguments are nested too deeply.");
  const parsed = tool.parse(written ?? {});
  if (!parsed.problems) return { tool, args: parsed.value };
  const faults = parsed.problems.map(({ path, message }) => `${showPath(path) || "arguments"}: ${message}`);
  throw new ToolError(`Invalid arguments for ${name}.\n${faults.slice(0, 10).join("\n")}`);
}
