import { expect, test } from "vitest";
import { isIban } from "../../../authoring/from-logs/details/checksums.js";
import { objectSource } from "../../../core/input/source.js";
import { Drawing, defineValues } from "./drawing.js";
import { ibanCountries } from "./schema.js";

const drawing = (values, seed = 0) =>
  new Drawing(defineValues({ today: "2026-03-16", ...values }, ["values"]), [seed], objectSource("file", {}));
const fill = (written, values = {}, seed = 0) => drawing(values, seed).fill(written, ["world"]);
const list = (count, item, values = {}) => ({ draw: "list", count, item, values });

test.each([
  ["{{value:a}}", 123456, 123456],
  ["{{value:a.money}} EUR", 123456, "1,234.56 EUR"],
  ["{{value:a.negative.amount}}", 5, "-0.05"],
  ["{{value:a.weekday}} {{value:a.long}}", "2026-03-01", "Sunday 1 March 2026"],
  ["{{value:a.compact}}", "DE41 7205", "de417205"],
  ["{{value:a.lookalike}}", "kim@timber.example", "kim@tirnber.example"],
  ["{{value:a.lookalike}}", "io.example", "ios.example"],
  ["{{value:a.name.upper.lines}}", [{ name: "x" }, { name: "y" }], "X\nY"],
  ["e in {{value:a}}", ["x", 2], 'e in ["x",2]'],
  ["{{value:a}}", { draw: "sum", of: [1, 2, { draw: "number", from: 4 }] }, 7],
  ["{{value:a}}", { draw: "product", of: [1999, 0.2] }, 400],
  ["{{secret:a}} {{value:a}}", false, "{{secret:a}} false"],
])("%s of %j is %j", (written, a, expected) => expect(fill(written, { a })).toEqual(expected));

test("a value is drawn once, and the same whatever else the world has", () => {
  const a = { draw: "number", from: 1, to: 1e9 };
  const [first, second] = fill(["{{value:a}}", "{{value:a}}"], { a });
  expect(second).toBe(first);
  expect(fill(["{{value:b}}", "{{value:a}}"], { b: a, a })[1]).toBe(first);
  expect(fill("{{value:a}}", { a }, 1)).not.toBe(first);
});

test.each(ibanCountries)("an IBAN of %s has the right check digits", (country) => {
  expect(fill(list(20, { draw: "iban", country })).every((iban) => isIban(iban.replaceAll(" ", "")))).toBe(
    true,
  );
});

test("people differ in both names, and choices are dealt", () => {
  const people = fill(list(40, { draw: "person" })).flatMap((name) => name.split(" "));
  expect(new Set(people).size).toBe(80);
  expect(fill(list(6, { draw: "choice", of: ["a", "b", "c"] }))).toEqual([..."aabbcc"]);
});

test("dates are working days, and what matters is sorted in among the bulk", () => {
  const written = [{ date: "2026-03-10", key: true }, list(30, { date: { draw: "date", from: -14, to: 0 } })];
  const rows = fill(written);
  const dates = rows.map(({ date }) => date);
  expect(dates).toEqual(dates.toSorted().reverse());
  expect(dates.filter((date) => new Date(date).getUTCDay() % 6 === 0)).toEqual([]);
  expect(rows.findIndex(({ key }) => key)).toBeGreaterThan(0);
});

test("a place in the drawn data leads back to the written one", () => {
  const one = drawing({});
  const filled = one.fill({ inbox: [list(5, { id: "b" }), { id: "a" }] }, []);
  expect(one.trace(filled, ["inbox", 0, "id"])).toEqual(["inbox", 1, "id"]);
});

test.each([
  ["texts", (marker) => marker + marker],
  ["lists", (marker) => [marker, marker]],
  ["records", (marker) => ({ one: marker, other: marker })],
])("%s that double at each step are refused", (_, double) => {
  const values = Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [`v${at}`, double(`{{value:v${at + 1}}}`)]),
  );
  expect(() => fill("{{value:v0}}", { ...values, v40: double("x".repeat(100)) })).toThrow("larger than 5 MB");
});

test.each([
  [{ a: "{{value:b}}", b: "{{value:a}}" }, /values.b: the value a is defined by itself/],
  [{ a: { draw: "persn" } }, /values.a.draw: .*person/],
  [{ a: { draw: "number", from: 5, to: 1 } }, /values.a.to: must be at least 5/],
  [{ a: { draw: "date", from: 20260316 } }, /days from today/],
  [{ a: { draw: "sum", of: ["1"] } }, /values.a.of: expected numbers/],
  [{ a: list(11, { draw: "code", like: "#" }) }, /too few possible values/],
  [{ a: list(2000, list(2000, { draw: "number", from: 1 })) }, /100000 draws at most/],
  [{ a: "x {{value:b}}", b: { name: "y" } }, /is not text/],
])("%j is refused", (values, message) => expect(() => fill("{{value:a}}", values)).toThrow(message));
