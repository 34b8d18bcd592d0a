import { isRecord } from "../../core/input/plain-data.js";

type Schema = Record<string, unknown>;

const mapValues = (record: Schema, change: (value: unknown, key: string) => unknown): Schema =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/**
 * The schema of a whole scenario, made to take a file that extends another or is shared. There any key may be
 * missing, or null to take it away. A file with an `id` and no `extends` still needs every key.
 */
export function withSharing(whole: Schema): Schema {
  const { properties, ...rest } = loosened(whole) as Schema & { properties: Schema };
  const rules = properties.rules as Schema & { items: Schema };
  const { required: _, ...rule } = rules.items;
  return {
    ...rest,
    type: "object",
    properties: {
      ...properties,
      rules: { ...rules, items: { ...(loosened(rule) as Schema), required: ["id"] } },
    },
    if: { required: ["id"], not: { required: ["extends"] } },
    // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
    then: requirementsOf(whole),
  };
}

/** With `values`, a marker or a draw may stand for any part of the world, so only loading can check that. */
export function withDrawing({ $schema, title, definitions, properties, ...fixed }: Schema): Schema {
  const open = ["world", "services", "guards", "rules"];
  return {
    $schema,
    title,
    definitions,
    type: "object",
    if: { required: ["values"] },
    // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
    then: { propertyNames: { enum: Object.keys(properties as Schema) } },
    else: {
      ...fixed,
      properties: mapValues(properties as Schema, (field, key) => (open.includes(key) ? field : true)),
    },
    properties: mapValues(properties as Schema, (field, key) => (open.includes(key) ? true : field)),
  };
}

/** A list's items are written whole, so they stay as they are. */
function loosened(schema: unknown): unknown {
  if (!isRecord(schema)) return schema;
  const { required: _, ...rest } = schema;
  return mapValues(rest, (value, key) => {
    if (key === "properties") return mapValues(value as Schema, (field) => orNull(loosened(field)));
    if (key === "anyOf") return (value as unknown[]).map(loosened);
    return key === "additionalProperties" ? orNull(loosened(value)) : value;
  });
}

function orNull(schema: unknown): unknown {
  if (!isRecord(schema)) return schema;
  if (Array.isArray(schema.anyOf)) return { ...schema, anyOf: [...schema.anyOf, { type: "null" }] };
  if (typeof schema.type !== "string") return schema;
  const { const: only, ...rest } = schema;
  const choices = only === undefined ? schema.enum : [only];
  return {
    ...rest,
    type: [schema.type, "null"],
    ...(Array.isArray(choices) && { enum: [...choices, null] }),
  };
}

/** Only the keys that are required, at any depth. */
function requirementsOf(schema: unknown): Schema | undefined {
  if (!isRecord(schema)) return undefined;
  const present = (entries: Schema): Schema | undefined => {
    const kept = Object.entries(entries).filter(([, value]) => value !== undefined);
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  const options = Array.isArray(schema.anyOf) ? schema.anyOf.map(requirementsOf) : [];
  return present({
    required: schema.required,
    properties: isRecord(schema.properties)
      ? present(mapValues(schema.properties, requirementsOf))
      : undefined,
    additionalProperties: requirementsOf(schema.additionalProperties),
    items: requirementsOf(schema.items),
    anyOf: options.length > 0 && options.every(Boolean) ? options : undefined,
  });
}
