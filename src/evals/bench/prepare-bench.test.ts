import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/cli.js";
import { prepareBench } from "./prepare-bench.js";

test("options that name others by their place are pointed out, where a shuffle would move them", async () => {
  const rows = [
    "1,Which?,x,y,Both A and B,C",
    "2,What?,x,y,None of the above,A",
    "3,Where?,above,below,both,A",
  ];
  const folder = scratch({ "set.csv": `id,question,A,B,C,answer\n${rows.join("\n")}\n` });
  const notes = async (shuffle) =>
    (await prepareBench({ questions: [join(folder, "set.csv")], model: "local/none", shuffle })).manifest
      .notes;
  expect(await notes(true)).toEqual([expect.stringContaining("In 2 of the items")]);
  expect(await notes(false)).toEqual([]);
});
