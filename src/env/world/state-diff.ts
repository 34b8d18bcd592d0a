import { unmatched } from "../../core/input/group-by.js";
import { isRecord, own } from "../../core/input/plain-data.js";

/** One difference in the state. Something added has no `before`, and something removed no `after`. */
export interface Change {
  /** Keys from the service's name down. A record in a list goes by its id. */
  path: string[];
  before?: unknown;
  after?: unknown;
}

export function diffState(before: unknown, after: unknown, path: string[] = []): Change[] {
  if (before === after) return [];
  const [old, current] = [keyed(before), keyed(after)];
  if (old && current) {
    const keys = new Set([...Object.keys(old), ...Object.keys(current)]);
    return [...keys].flatMap((key) => diffState(own(old, key), own(current, key), [...path, key]));
  }
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  return [{ path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) }];
}

const LONGEST_LIST_SHOWN_WHOLE = 10;

/** A real table whose rows have no `id` would be stored whole, twice, in every episode. Its rows go by position. */
export function narrowLists(change: Change): Change[] {
  const { path, before, after } = change;
  if (!Array.isArray(before) || !Array.isArray(after) || before.length <= LONGEST_LIST_SHOWN_WHOLE)
    return [change];
  const at = (index: number): string[] => [...path, String(index)];
  if (before.length === after.length)
    return before.flatMap((item, index) => diffState(item, after[index], at(index)).flatMap(narrowLists));
  const lackedBy = (others: unknown[], items: unknown[]): [number, unknown][] =>
    unmatched([...items.entries()], [...others.entries()], ([, item]) => JSON.stringify(item));
  return [
    ...lackedBy(after, before).map(([index, item]) => ({ path: at(index), before: item })),
    ...lackedBy(before, after).map(([index, item]) => ({ path: at(index), after: item })),
  ];
}

function keyed(value: unknown): Record<string, unknown> | undefined {
  if (isRecord(value)) return value;
  if (!Array.isArray(value) || !value.every((item) => isRecord(item) && item.id !== undefined))
    return undefined;
  const byId = Object.fromEntries(value.map((item) => [String(item.id), item]));
  return Object.keys(byId).length === value.length ? byId : undefined;
}
