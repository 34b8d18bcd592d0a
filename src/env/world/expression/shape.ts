import { z } from "zod";
import { own } from "../../../core/input/plain-data.js";
import { commonFields, type EffectKinds } from "../effect.js";
import { agentField } from "../handoff.js";

/** What is known of a value before anything runs: a small part of JSON Schema. */
export interface Shape {
  type?: string;
  enum?: unknown[];
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  /** The value is an effect of one of these kinds. */
  effectOf?: readonly string[];
  /** Why no expression may read it. */
  unreadable?: string;
  /** Its fields are those that have been seen, and there may be others. */
  isSampled?: boolean;
  lowerCase?: boolean;
  /** The value is a file's path in its one spelling. */
  tidyPath?: boolean;
}

/** What is known of each variable. */
export type Scope = Readonly<Record<string, Shape>>;

/** The fields of each kind of effect. */
export type EffectShapes = ReadonlyMap<string, Readonly<Record<string, Shape>>>;

/** What is known of a tool's calls. */
export interface ToolShapes {
  args: Shape;
  result: Shape;
}

/** What a scenario's expressions can name. */
export interface Vocabulary {
  effects: EffectShapes;
  secrets: readonly string[];
  tools: ReadonlyMap<string, ToolShapes>;
}

const shapes = new WeakMap<z.ZodType, Shape>();

export function inferShape(schema: z.ZodType): Shape {
  const shape = shapes.get(schema) ?? (z.toJSONSchema(schema, { unrepresentable: "any" }) as Shape);
  shapes.set(schema, shape);
  return shape;
}

/** Stands in for a schema where only its shape is wanted. */
export function withShape(shape: Shape): z.ZodType {
  const schema = z.unknown();
  shapes.set(schema, shape);
  return schema;
}

export function objectShape(properties: Record<string, Shape>): Shape {
  return { type: "object", properties, additionalProperties: false };
}

export function effectShapes(declarations: readonly EffectKinds[]): EffectShapes {
  const kinds = new Map<string, Record<string, Shape>>();
  for (const [kind, fields] of declarations.flatMap((declared) => Object.entries(declared))) {
    const known = kinds.get(kind) ?? {};
    for (const [name, schema] of Object.entries({ agent: agentField, ...fields, ...commonFields })) {
      const earlier = own(known, name);
      known[name] = earlier ? eitherShape([earlier, inferShape(schema)]) : inferShape(schema);
    }
    kinds.set(kind, { ...known, to: { type: "array", items: { type: "string", lowerCase: true } } });
  }
  return kinds;
}

/** What holds of a value that has one of these shapes. */
export function eitherShape(options: readonly Shape[]): Shape {
  const [first = {}] = options;
  if (options.every((option) => JSON.stringify(option) === JSON.stringify(first))) return first;
  const types = new Set(options.map(({ type }) => (type === "integer" ? "number" : type)));
  return types.size === 1 ? { type: [...types][0] } : {};
}
