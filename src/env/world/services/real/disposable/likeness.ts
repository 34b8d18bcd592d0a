// Two starts of one back end may differ in their clocks and random ids, and in nothing else.

import { unmatched } from "../../../../../core/input/group-by.js";
import { isRecord, jsonIn, own } from "../../../../../core/input/plain-data.js";

const CLOCK =
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?|\d\d?:\d\d:\d\d[\d.]*|\d{4}-\d\d-\d\d/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;
const TOKEN = new RegExp(`${CLOCK.source}|${UUID.source}|\\d+\\.\\d{6,}|[a-z\\d]{8,}`, "gi");
/** A word is no id, and nor is a number that could be an amount. */
const MAY_BE_CHANCE = /^(?!\d{1,7}$).*\d|^[a-f]+$|[a-z][A-Z].*[a-z][A-Z]/;

type Leaf = readonly [place: string, value: string];

/** A list's items share a place, since a random id may decide their order. */
function leavesOf(value: unknown, place = "", leaves: Leaf[] = []): Leaf[] {
  if (Array.isArray(value)) for (const item of value) leavesOf(item, `${place}[]`, leaves);
  else if (isRecord(value))
    for (const key of Object.keys(value)) leavesOf(value[key], `${place}.${key}`, leaves);
  else leaves.push([place, JSON.stringify(value ?? null)]);
  return leaves;
}

function withoutShared(mine: readonly Leaf[], theirs: readonly Leaf[]): Leaf[] {
  return unmatched(mine, theirs, (leaf) => leaf.join("="));
}

/** Passes over what is equal in place, which is nearly all of a large state. */
function gatherUnequal(a: unknown, b: unknown, place: string, [ofA, ofB]: [Leaf[], Leaf[]]): void {
  if (a === b) return;
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let at = 0; at < Math.max(a.length, b.length); at++)
      gatherUnequal(a[at], b[at], `${place}[]`, [ofA, ofB]);
  } else if (isRecord(a) && isRecord(b)) {
    for (const key of new Set([...Object.keys(a), ...Object.keys(b)]))
      gatherUnequal(own(a, key), own(b, key), `${place}.${key}`, [ofA, ofB]);
  } else {
    if (a !== undefined) leavesOf(a, place, ofA);
    if (b !== undefined) leavesOf(b, place, ofB);
  }
}

/** The places at which two values differ, beyond what looks like a clock or an id and occurs in only one of them. */
export function differences(first: unknown, second: unknown): string[] {
  if (first === second) return [];
  const [a, b] = [first, second].map((value) =>
    typeof value === "string" ? (jsonIn(value) ?? value) : value,
  );
  const [ofA, ofB]: [Leaf[], Leaf[]] = [[], []];
  gatherUnequal(a, b, "", [ofA, ofB]);
  const blur = (leaves: Leaf[], other: unknown): Leaf[] => {
    let shared: Set<string> | undefined;
    const isChance = (token: string): boolean => {
      if (!MAY_BE_CHANCE.test(token)) return false;
      shared ??= new Set(JSON.stringify(other ?? null).match(TOKEN));
      return !shared.has(token);
    };
    const hide = (text: string): string => text.replace(TOKEN, (token) => (isChance(token) ? "*" : token));
    return leaves.map(([place, value]) => [hide(place), hide(value)]);
  };
  const [onlyA, onlyB] = [blur(withoutShared(ofA, ofB), b), blur(withoutShared(ofB, ofA), a)];
  return [
    ...new Set([...withoutShared(onlyB, onlyA), ...withoutShared(onlyA, onlyB)].map(([place]) => place)),
  ];
}
