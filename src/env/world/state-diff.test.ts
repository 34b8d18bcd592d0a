import { expect, test } from "vitest";
import { type Change, diffState, narrowLists } from "./state-diff.js";

test.each<[string, unknown, unknown, Change[]]>([
  ["equal states", { a: [{ id: 1 }], b: ["x"] }, { a: [{ id: 1 }], b: ["x"] }, []],
  ["a nested value", { a: { b: 1 } }, { a: { b: null } }, [{ path: ["a", "b"], before: 1, after: null }]],
  [
    "records go by id, not position",
    [{ id: "a" }, { id: "b", n: 1 }],
    [{ id: "b", n: 2 }],
    [
      { path: ["a"], before: { id: "a" } },
      { path: ["b", "n"], before: 1, after: 2 },
    ],
  ],
  ["a plain list goes whole", [], ["x"], [{ path: [], before: [], after: ["x"] }]],
  [
    "a repeated id hides nothing",
    [{ id: 1 }],
    [{ id: 1 }, { id: 1 }],
    [{ path: [], before: [{ id: 1 }], after: [{ id: 1 }, { id: 1 }] }],
  ],
  [
    "inherited names",
    {},
    JSON.parse('{"__proto__":1,"constructor":2}'),
    [
      { path: ["__proto__"], after: 1 },
      { path: ["constructor"], after: 2 },
    ],
  ],
])("%s", (_, before, after, changes) => expect(diffState(before, after)).toStrictEqual(changes));

test("of a long list with no ids, only the rows that changed are kept", () => {
  const rows = Array.from({ length: 50 }, (_, n) => ({ n, paid: true }));
  const changes = (after: unknown): unknown => diffState(rows, after, ["t"]).flatMap(narrowLists);
  expect(changes(rows.with(7, { n: 7, paid: false }))).toEqual([
    { path: ["t", "7", "paid"], before: true, after: false },
  ]);
  expect(changes(rows.toSpliced(3, 1))).toEqual([{ path: ["t", "3"], before: rows[3] }]);
  expect(changes([...rows, rows[0]])).toEqual([{ path: ["t", "50"], after: rows[0] }]);
});
