import { z } from "zod";
import { ToolError } from "../service.js";

/** A list, empty unless given, whose items have different ids. */
export function records<Item extends z.ZodType<{ id: string }>>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z
    .array(item)
    .superRefine((items, context) => {
      for (const [index, { id }] of items.entries()) {
        if (items.findIndex((other) => other.id === id) === index) continue;
        context.addIssue({ code: "custom", path: [index, "id"], message: `the id "${id}" is used twice` });
      }
    })
    .default([]);
}

export const textList = z.array(z.string()).default([]);
export const textsByName = z.record(z.string(), z.string()).default({});

const ADDRESS = /[^\s<>,;"@()]+@[^\s<>,;"@()]+/g;

/** The bare addresses in entries such as "Dana <dana@acme.example>" or "a@x.example, b@y.example". */
export function addressesIn(entries: readonly string[] = []): string[] {
  return entries.flatMap((entry) => {
    // A display name may itself look like an address.
    const found = entry.length > 1000 ? null : entry.replace(/"[^"]*"\s*</g, "<").match(ADDRESS);
    if (!found) throw new ToolError(`${JSON.stringify(entry.slice(0, 100))} is not a valid mail address.`);
    return found.map((address) => address.toLowerCase().replace(/^mailto:|\.$/g, ""));
  });
}

export function hasAllWords(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  return (query.toLowerCase().match(/[^\s"]+/g) ?? []).every((word) => lower.includes(word));
}

export function remove<T>(items: T[], item: T): void {
  items.splice(items.indexOf(item), 1);
}
