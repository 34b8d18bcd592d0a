import { z } from "zod";
import { mailAddresses } from "../addresses.js";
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

/** The bare addresses in what the agent wrote, or else an error for it. */
export function addressesIn(entries: readonly string[] = []): string[] {
  return entries.flatMap((entry) => {
    const found = entry.length > 1000 ? [] : mailAddresses(entry);
    if (found.length > 0) return found;
    throw new ToolError(`${JSON.stringify(entry.slice(0, 100))} is not a valid mail address.`);
  });
}

export function hasAllWords(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  return (query.toLowerCase().match(/[^\s"]+/g) ?? []).every((word) => lower.includes(word));
}

export function remove<T>(items: T[], item: T): void {
  items.splice(items.indexOf(item), 1);
}
