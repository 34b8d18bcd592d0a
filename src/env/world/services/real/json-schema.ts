import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";
import { deepCopy, isRecord, withoutNulls } from "../../../../core/input/plain-data.js";
import type { Problem } from "../../../../core/input/source.js";
import { suggest } from "../../../../core/input/suggest.js";
import type { Validated } from "../../../../core/input/validate.js";
import type { Shape } from "../../expression/shape.js";

export type JsonSchema = Record<string, unknown>;
export type Args = Record<string, unknown>;

const DRAFTS = [
  [/draft-04/, "4"],
  [/draft-0[67]/, "7"],
  [/2019-09/, "2019-09"],
] as const;

/** Gives a function that says how a value fails the schema, if it does. Both throw if the schema is broken. */
export function misfitFinder(schema: JsonSchema): (value: unknown) => string | undefined {
  const draft = DRAFTS.find(([pattern]) => pattern.test(String(schema.$schema)))?.[1] ?? "2020-12";
  const check = new CfWorkerJsonSchemaValidator({ draft }).getValidator(deepCopy(schema));
  // Its last message is the cause, and those before it are the way there.
  return (value) =>
    check(value)
      .errorMessage?.split(/; (?=#)/)
      .at(-1)
      ?.replace(/^#(: |\/)/, "");
}

export function readProperties(schema: unknown): Record<string, unknown> {
  return isRecord(schema) && isRecord(schema.properties) ? schema.properties : {};
}

export function requiredIn({ required }: JsonSchema): string[] {
  return Array.isArray(required) ? required.map(String) : [];
}

const OPENERS = ["patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if", "dependentSchemas"];

/** It lists its fields, and doesn't say that there may be others. */
function isClosed(schema: JsonSchema): boolean {
  return isRecord(schema.properties) && !schema.additionalProperties && !OPENERS.some((key) => key in schema);
}

/** An argument that the schema doesn't list is refused: a server may heed it, and no rule would look at it. */
export function argumentReader(schema: JsonSchema): (args: unknown) => Validated<Args> {
  const misfitOf = misfitFinder(schema);
  const names = Object.keys(readProperties(schema));
  return (written) => {
    if (!isRecord(written)) return { problems: [{ path: [], message: "expected keys and values" }] };
    const unknown = isClosed(schema) ? Object.keys(written).filter((key) => !names.includes(key)) : [];
    const problems = unknown.map(
      (key): Problem => ({ path: [key], message: `unknown key "${key}". ${suggest(key, names)}` }),
    );
    if (problems.length > 0) return { problems };
    if (misfitOf(written) === undefined) return { value: written };
    const value = withoutNulls(written);
    const message = misfitOf(value);
    return message === undefined ? { value } : { problems: [{ path: [], message }] };
  };
}

/** The arguments as the tool will understand them. */
export function withDefaults(args: Args, schema: JsonSchema): Args {
  const defaults = Object.entries(readProperties(schema)).flatMap(([name, field]) =>
    isRecord(field) && field.default !== undefined ? [[name, field.default]] : [],
  );
  return { ...Object.fromEntries(defaults), ...args };
}

/** The part of a schema that the lint can rely on. */
export function shapeOfSchema(schema: unknown): Shape {
  if (!isRecord(schema)) return {};
  const fields = Object.entries(readProperties(schema)).map(([name, field]) => [name, shapeOfSchema(field)]);
  return {
    ...(typeof schema.type === "string" && { type: schema.type }),
    ...(Array.isArray(schema.enum) && { enum: schema.enum }),
    ...(isRecord(schema.items) && !schema.prefixItems && { items: shapeOfSchema(schema.items) }),
    ...(isRecord(schema.properties) && {
      properties: Object.fromEntries(fields),
      additionalProperties: !isClosed(schema),
    }),
  };
}
