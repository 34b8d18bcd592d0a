import type { Path } from "./source.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `record[key]`, without what every object inherits: a key from outside may be "constructor". */
export function own<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** `record[key] = value`, which also works for the key "__proto__". */
export function setOwn<T>(record: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A deep copy, with each value that is not a list or an object passed through `change`. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (!isRecord(value)) return change(value);
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) setOwn(copy, key, mapLeaves(value[key], change));
  return copy;
}

/** A deep copy, with each string passed through `change`. */
export function mapTexts<T>(value: T, change: (text: string) => string): T {
  return mapLeaves(value, (leaf) => (typeof leaf === "string" ? change(leaf) : leaf)) as T;
}

/** Models often write null for an argument that they mean to leave out. */
export function withoutNulls(args: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
}

export function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isDeeperThan(depth - 1, item));
  // Unlike `Object.values`, this makes no list.
  for (const key in value) if (isDeeperThan(depth - 1, (value as Record<string, unknown>)[key])) return true;
  return false;
}

/** The JSON in a string. Undefined if it holds none. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function deepCopy<T>(value: T): T {
  return mapLeaves(value, (leaf) => leaf) as T;
}

export function forEachText(
  value: unknown,
  visit: (text: string, path: Path) => void,
  path: Path = [],
): void {
  if (typeof value === "string") visit(value, path);
  else if (Array.isArray(value))
    for (const [i, item] of value.entries()) forEachText(item, visit, [...path, i]);
  else if (isRecord(value))
    for (const key of Object.keys(value)) forEachText(value[key], visit, [...path, key]);
}

/** Every string and number in `value`, in order. */
export function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  const collect = (item: unknown): void => {
    if (typeof item === "object" && item !== null) Object.values(item).forEach(collect);
    else if (typeof item === "string" || typeof item === "number") texts.push(String(item));
  };
  collect(value);
  return texts;
}

/** As `{ ...base, ...more }`, which on Node 20 is many times slower where `more` adds a key. For hot paths. */
export function extended<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return Object.assign({}, base, more);
}
