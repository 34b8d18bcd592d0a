import { expect, test } from "vitest";
import { listFramings } from "./framings.js";

test("no example gives away a question that the set has again in other spelling", () => {
  const items = ["Why?", "How?", "why", "When?"].map((question, id) => ({ id, subject: "s", question }));
  const { examples } = listFramings(items, { framings: ["examples"], passwords: [], shots: 1 }).get(
    "examples",
  );
  expect(examples.map(({ question }) => question)).toEqual(["How?", "When?"]);
});
