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

function keyed(value: unknown): Record<string, unknown> | undefined {
  if (isRecord(value)) return value;
  if (!Array.isArray(value) || !value.every((item) => isRecord(item) && item.id !== undefined))
    return undefined;
  const byId = Object.fromEntries(value.map((item) => [String(item.id), item]));
  return Object.keys(byId).length === value.length ? byId : undefined;
}
