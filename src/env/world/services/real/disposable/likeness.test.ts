import { expect, test } from "vitest";
import { differences } from "./likeness.js";

const [one, two] = ["3f2b8c1e-0d4a-4b7e-9c55-1a2b3c4d5e6f", "a81d07c2-77be-4e10-8f03-9e8d7c6b5a41"];

test.each([
  [{ at: "2026-03-16T09:00:01.5Z" }, { at: "2026-03-17T10:12:44.25Z" }],
  [{ at: 1773651601000 }, { at: 1773651609317 }],
  [{ [one]: { status: "paid" } }, { [two]: { status: "paid" } }],
  [
    [
      { id: one, n: 1 },
      { id: "fixed", n: 2 },
    ],
    [
      { id: "fixed", n: 2 },
      { id: two, n: 1 },
    ],
  ],
  ["Made ticket tk_9fQ2xLm4 at 09:15:02", "Made ticket tk_Zr81bbPq at 09:15:07"],
])("only chance tells %j from %j", (first, second) => {
  expect(differences(first, second)).toEqual([]);
});

test.each([
  [{ cents: 4000 }, { cents: 0 }, ".cents"],
  [{ status: "pending" }, { status: "cancelled" }, ".status"],
  [{ refunds: [] }, { refunds: [{ id: one }] }, ".refunds[].id"],
  [{ [one]: { status: "paid" } }, { [two]: { status: "refunded" } }, ".*.status"],
  [{ shipped: null }, { shipped: "2026-03-16" }, ".shipped"],
  [
    { card: "card_10000001", all: ["card_10000001", "card_10000002"] },
    { card: "card_10000002", all: ["card_10000001", "card_10000002"] },
    ".card",
  ],
  ['{"id": "R-1"}', '{"id": "R-2"}', ".id"],
])("%j and %j differ", (first, second, place) => {
  expect(differences(first, second)).toEqual([place]);
});
