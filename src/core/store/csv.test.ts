import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { csvLine } from "./csv.js";

const roundTrip = (cells) => parse(csvLine(cells))[0];

test.each(["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", " =1", '=A1&"x",2'])(
  "%j stays text in a spreadsheet",
  (text) => {
    expect(roundTrip([text])).toEqual([`'${text}`]);
  },
);

test("numbers and other text are written as they are", () => {
  const texts = ["-1.5", 'say "a", b', "a\nb", "a;=b", "a=b"];
  expect(roundTrip([-2, true, null, ...texts])).toEqual(["-2", "true", "", ...texts]);
});
