import { unlessItFails } from "../../../../core/input/errors.js";
import { isRecord, own } from "../../../../core/input/plain-data.js";
import { type Args, type JsonSchema, misfitFinder, readProperties, requiredIn } from "./json-schema.js";

const FORMATS: Record<string, string> = {
  date: "2026-03-16",
  "date-time": "2026-03-16T09:00:00Z",
  time: "09:00:00Z",
  duration: "PT1H",
  email: "sam@acme.example",
  hostname: "acme.example",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
  uri: "https://acme.example/",
  url: "https://acme.example/",
  uuid: "6f1c2a9e-4b7d-4e38-9a51-0c3d8e7f2b64",
};

// A schema may contain itself, or ask for a list of any length.
const MOST_VALUES = 2000;
const DEEPEST = 12;

/**
 * A plain value that fits the schema, or undefined if the simple ways here find none.
 * A field that has the name of one of `echoed` repeats it, as a real answer often would.
 */
export function makeSample(schema: JsonSchema, echoed: Args = {}): unknown {
  const fits = (value: unknown): boolean =>
    unlessItFails(() => misfitFinder(schema)(value) === undefined) ?? false;
  return [echoed, {}].map((known) => build(schema, known)).find(fits);
}

function build(root: JsonSchema, echoed: Args): unknown {
  let left = MOST_VALUES;
  const make = (schema: unknown, name: string, depth: number): unknown => {
    if (!isRecord(schema) || depth > DEEPEST || left-- <= 0) return null;
    const inner = (child: unknown, as = name): unknown => make(child, as, depth + 1);
    if (typeof schema.$ref === "string") return inner(referredTo(root, schema.$ref));
    const stated = [schema.const, first(schema.enum), first(schema.examples), schema.default ?? undefined];
    const given = stated.find((value) => value !== undefined);
    if (given !== undefined) return given;
    const option = first(schema.anyOf) ?? first(schema.oneOf) ?? first(schema.allOf);
    if (option && !schema.properties) return inner(option);
    switch (first(schema.type) ?? schema.type ?? (schema.properties ? "object" : "string")) {
      case "object": {
        const required = requiredIn(schema);
        const field = (key: string): unknown =>
          own(echoed, key) ?? inner(own(readProperties(schema), key) ?? {}, key);
        return Object.fromEntries(required.map((key) => [key, field(key)]));
      }
      case "array": {
        const length = Math.min(numberOr(schema.minItems, 0), MOST_VALUES);
        return Array.from({ length }, () => inner(schema.items ?? {}));
      }
      case "integer":
      case "number":
        return numberIn(schema);
      case "boolean":
        return !/error|fail|more|truncated/i.test(name);
      case "string":
        return textFor(schema, name);
      default:
        return null;
    }
  };
  return make(root, "", 0);
}

function first(list: unknown): unknown {
  return Array.isArray(list) ? list[0] : undefined;
}

function numberOr(value: unknown, otherwise: number): number {
  return typeof value === "number" ? value : otherwise;
}

function referredTo(root: JsonSchema, pointer: string): unknown {
  const keys = pointer.split("/").slice(1);
  return keys.reduce<unknown>((part, key) => (isRecord(part) ? own(part, key) : undefined), root);
}

function numberIn({ minimum, exclusiveMinimum, maximum, multipleOf }: JsonSchema): number {
  const step = numberOr(multipleOf, 1);
  const least = Math.max(1, numberOr(minimum, 1), numberOr(exclusiveMinimum, 0) + 1);
  return Math.min(Math.ceil(least / step) * step, numberOr(maximum, Number.POSITIVE_INFINITY));
}

function textFor({ format, minLength, maxLength }: JsonSchema, name: string): string {
  const byName = /(^|_)id$|Id$/.test(name)
    ? "1042"
    : /status|state|result|content|message/i.test(name) && "OK";
  const text = own(FORMATS, String(format)) ?? (byName || "example");
  return text
    .padEnd(Math.min(numberOr(minLength, 0), MOST_VALUES), "x")
    .slice(0, numberOr(maxLength, Infinity));
}
