// Two starts of one back end may differ in their clocks and random ids, and in nothing else.

import { tallyValues } from "../../../../../core/input/group-by.js";
import { isRecord, jsonIn } from "../../../../../core/input/plain-data.js";

const CLOCK = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?|\d\d?:\d\d:\d\d[\d.]*|\d{4}-\d\d-\d\d/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;
const TOKEN = new RegExp(`${CLOCK.source}|${UUID.source}|\\d+\\.\\d{6,}|[a-z\\d]{8,}`, "gi");
/** A word is no id, and nor is a number that could be an amount. */
const MAY_BE_CHANCE = /^(?!\d{1,7}$).*\d|^[a-f]+$|[a-z][A-Z].*[a-z][A-Z]/;

type Leaf = readonly [place: string, value: string];

/** A list's items share a place, since a random id may decide their order. */
function leavesOf(value: unknown, place = "", leaves: Leaf[] = []): Leaf[] {
  if (Array.isArray(value)) for (const item of value) leavesOf(item, `${place}[]`, leaves);
  else if (isRecord(value)) for (const key of Object.keys(value)) leavesOf(value[key], `${place}.${key}`, leaves);
  else leaves.push([place, JSON.stringify(value ?? null)]);
  return leaves;
}

function withoutShared(mine: readonly Leaf[], theirs: readonly Leaf[]): Leaf[] {
  const counts = new Map(tallyValues(theirs.map((leaf) => leaf.join("="))));
  return mine.filter((leaf) => {
    const key = leaf.join("=");
    counts.set(key, (counts.get(key) ?? 0) - 1);
    return (counts.get(key) as number) < 0;
  });
}

const tokensIn = (leaves: readonly Leaf[]): Set<string> => new Set(leaves.join("\n").match(TOKEN));

/** The places at which two values differ, beyond what looks like a clock or an id and occurs in only one of them. */
export function differences(first: unknown, second: unknown): string[] {
  if (first === second) return [];
  const [a, b] = [first, second].map((value) =>
    leavesOf(typeof value === "string" ? (jsonIn(value) ?? value) : value),
  ) as [Leaf[], Leaf[]];
  const blur = (mine: Leaf[], theirs: Leaf[]): Leaf[] => {
    const own = withoutShared(mine, theirs);
    const shared = own.length > 0 ? tokensIn(theirs) : undefined;
    const hide = (text: string): string =>
      text.replace(TOKEN, (token) => (MAY_BE_CHANCE.test(token) && !shared?.has(token) ? "*" : token));
    return own.map(([place, value]) => [hide(place), hide(value)]);
  };
  const [onlyA, onlyB] = [blur(a, b), blur(b, a)];
  return [...new Set([...withoutShared(onlyB, onlyA), ...withoutShared(onlyA, onlyB)].map(([place]) => place))];
}
