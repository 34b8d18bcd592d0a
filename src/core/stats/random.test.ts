import { expect, test } from "vitest";
import { seededRandom } from "./random.js";

test("a stream is fixed by its labels, and even", () => {
  const take = (...labels) => Array.from({ length: 20_000 }, seededRandom(...labels));
  const values = take(1, "a");
  expect(take(1, "a")).toEqual(values);
  expect(take("1a")).not.toEqual(values);
  for (let tenth = 0; tenth < 10; tenth++) {
    expect(values.filter((value) => Math.floor(value * 10) === tenth).length / values.length).toBeCloseTo(
      0.1,
      1.7,
    );
  }
});
