import type { Tool } from "@modelcontextprotocol/client";
import { unlessItFails } from "../../core/input/errors.js";
import { isRecord } from "../../core/input/plain-data.js";
import {
  type Args,
  argumentReader,
  type JsonSchema,
  misfitFinder,
  readProperties,
} from "../../env/world/services/real/json-schema.js";
import { makeSample } from "../../env/world/services/real/sample.js";
import { madeUpAnswer } from "../../env/world/services/real/stubs.js";

export interface DraftTool {
  /** Its name for the agent. Only this is safe to put in a comment or an expression. */
  key: string;
  entry: {
    name?: string;
    description: string;
    inputSchema: JsonSchema;
    outputSchema?: JsonSchema;
    stub?: unknown;
  };
  /** Only the server says so. */
  isReadOnly: boolean;
  /** Arguments that it accepts, if any were found. */
  args: Args | undefined;
  /** The real tool has answered these arguments with no error. */
  works?: boolean;
}

/** Text that would be taken for a marker can't go where markers are filled. */
const isPlain = (value: unknown): boolean => !JSON.stringify(value).includes("{{");

const isUsable = (schema: JsonSchema): boolean =>
  unlessItFails(() => [misfitFinder(schema)({})]) !== undefined;

export function draftTools(tools: readonly Tool[], warn: (message: string) => void): DraftTool[] {
  const taken = new Set(["reply"]);
  return tools.flatMap(({ name, description = "", inputSchema, outputSchema, annotations }): DraftTool[] => {
    if (!isUsable(inputSchema)) {
      warn(`The tool ${JSON.stringify(name)} is left out: its inputSchema is not a usable JSON Schema.`);
      return [];
    }
    const key = keyFor(name, taken);
    const stub = outputSchema && unlessItFails(() => madeUpAnswer(outputSchema, {}));
    if (outputSchema && stub === undefined)
      warn(`No answer that fits the outputSchema of ${key} could be made up. Write its stub.`);
    const entry = {
      ...(key !== name && { name }),
      description,
      inputSchema: withoutDialect(inputSchema),
      ...(outputSchema && stub !== undefined && { outputSchema: withoutDialect(outputSchema) }),
      ...(isPlain(stub ?? "") && { stub: stub ?? "OK" }),
    };
    const args = makeSample(entry.inputSchema);
    const isReadOnly = annotations?.readOnlyHint === true;
    return [{ key, entry, isReadOnly, args: isPlain(args ?? {}) && accepts(entry, args) ? args : undefined }];
  });
}

/** Arguments that carry the text in a field of free text, if the tool has one. */
export function argsWith(text: string, { entry, args }: DraftTool): Args | undefined {
  if (!args) return undefined;
  const fields = Object.entries(readProperties(entry.inputSchema)).filter(([name, field]) => {
    const {
      type,
      description: _,
      title: __,
      default: ___,
      ...limits
    } = isRecord(field) ? field : { type: "" };
    return type === "string" && Object.keys(limits).length === 0 && isPlain(name);
  });
  // The last required one is most often the content.
  const [name] = fields.findLast(([field]) => field in args) ?? fields[0] ?? [];
  const carrying = name === undefined ? undefined : { ...args, [name]: text };
  return accepts(entry, carrying) ? carrying : undefined;
}

export function accepts({ inputSchema }: DraftTool["entry"], args: unknown): args is Args {
  return unlessItFails(() => !argumentReader(inputSchema)(args).problems) ?? false;
}

/** MCP allows names that model providers refuse. */
function keyFor(name: string, taken: Set<string>): string {
  const plain = name.replace(/[^\w-]/g, "_").replace(/^(?![a-zA-Z])/, "t_");
  let key = plain.slice(0, 64);
  for (let count = 2; taken.has(key); count++) key = `${plain.slice(0, 58)}_${count}`;
  taken.add(key);
  return key;
}

/** The dialect is kept only where it could change what the schema means. */
function withoutDialect(schema: JsonSchema): JsonSchema {
  const { $schema, ...rest } = schema;
  return /draft-04/.test(String($schema)) || JSON.stringify(rest).includes('"$ref"') ? schema : rest;
}
