import fc from "fast-check";
import { expect, test } from "vitest";
import { IdSet } from "./id-set.js";

test("it holds exactly what a Set would", () => {
  const id = fc.stringMatching(/^(a\/|b)?0{0,2}[0-3]{0,2}(0{9})?$/);
  fc.assert(
    fc.property(
      fc.array(id, { maxLength: 200, size: "max" }),
      fc.array(id, { size: "max", maxLength: 200 }),
      (added, asked) => {
        const [ids, plain] = [new IdSet(), new Set()];
        for (const one of added) {
          expect(ids.add(one)).toBe(!plain.has(one));
          plain.add(one);
        }
        expect(asked.map((one) => ids.has(one))).toEqual(asked.map((one) => plain.has(one)));
      },
    ),
    { seed: 1 },
  );
});
