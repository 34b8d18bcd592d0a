import { isRecord } from "../../core/input/plain-data.js";
import type { JsonSchema } from "../../env/world/services/real/json-schema.js";

const MOST_FIELDS = 60;
const DEEPEST = 5;
// Fewer calls than this say little about what may be left out.
const CALLS_TO_REQUIRE = 5;

/** What the values in one place of a tool's arguments have looked like. It keeps none of them. */
export class SeenValues {
  private count = 0;
  private objects = 0;
  private readonly types = new Set<string>();
  private readonly fields = new Map<string, SeenValues>();
  private items?: SeenValues;

  add(value: unknown, depth = 0): void {
    if (value === null) return;
    this.count++;
    this.types.add(Array.isArray(value) ? "array" : typeof value);
    if (depth === DEEPEST) return;
    if (Array.isArray(value)) {
      this.items ??= new SeenValues();
      for (const item of value) this.items.add(item, depth + 1);
    } else if (isRecord(value)) {
      this.objects++;
      // A key that is no plain name is data, such as an address.
      for (const [key, item] of Object.entries(value).filter(([name]) =>
        /^[\p{L}_$-][\p{L}\w$-]*$/u.test(name),
      )) {
        if (!this.fields.has(key) && this.fields.size < MOST_FIELDS) this.fields.set(key, new SeenValues());
        this.fields.get(key)?.add(item, depth + 1);
      }
    }
  }

  /** It refuses only another type than was ever seen, and the lack of an argument that many calls all had. */
  schema(isTop = true): JsonSchema {
    const [type, ...others] = this.types;
    if (isTop || (type === "object" && others.length === 0)) {
      const fields = [...this.fields];
      const required = fields.filter(([, seen]) => seen.count === this.objects).map(([name]) => name);
      return {
        type: "object",
        properties: Object.fromEntries(fields.map(([name, seen]) => [name, seen.schema(false)])),
        ...(isTop && this.objects >= CALLS_TO_REQUIRE && required.length > 0 && { required }),
        additionalProperties: true,
      };
    }
    if (type === undefined || others.length > 0) return {};
    return { type, ...(type === "array" && { items: this.items?.schema(false) ?? {} }) };
  }
}
