import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/cli.js";
import { readAnswerTable } from "./read-table.js";

const read = (text) => readAnswerTable(join(scratch({ "a.csv": text }), "a.csv"));
const HEADER = "model,subject,item_id,n_choices,correct_choice,chosen\n";

test("long and wide tables give the same runs, as spreadsheets save them too", async () => {
  const { runs } = await read(
    `${HEADER}Big,law,1,4,B,B\nBig,law,2,4,A,\nSmall,law,1,4,B,C\nSmall,law,2,4,A,A\n`,
  );
  expect(runs[0].answers).toEqual([
    { item: "1", subject: "law", correct: true, choice: { options: 4, key: 1, chosen: 1 } },
    { item: "2", subject: "law", correct: null },
  ]);
  const wide =
    "\ufeffMy panel\r\n\r\nItem ID;Subject;N choices;Correct choice;Big;Small\r\n1,0;law;4,0;b; B ;c\r\n;;;;;\r\n2;law;4;A;NA;A\r\n";
  expect((await read(wide)).runs).toEqual(runs);
});

test("a name typed two ways is one run, and a wide table's remarks are no model", async () => {
  const { runs } = await read(`${HEADER}Big,law,1,4,B,B\nBIG,Law,2,4,A,A\n`);
  expect(runs).toMatchObject([{ model: "Big", answers: [{ subject: "law" }, { subject: "law" }] }]);
  expect(await read("item_id,n_choices,correct_choice,Big,Remarks\n1,4,B,B,checked\n")).toMatchObject({
    runs: [{ model: "Big" }],
    warnings: [expect.stringContaining('"Remarks" has no letters')],
  });
});

test("a letter beyond the options is unreadable, with a warning", async () => {
  const { runs, warnings } = await read(`${HEADER}m,law,1,4,B,F\n`);
  expect(runs[0].answers[0].correct).toBeNull();
  expect(warnings[0]).toContain("a.csv:2: a chosen letter is not among the options");
});

test("epochs are repeats, and shown_order gives the letters that were seen", async () => {
  const { runs } = await read(
    "item_id,n_choices,correct_choice,chosen,epoch,shown_order\n1,3,A,B,1,CAB\n1,3,A,A,2,ABC\n",
  );
  expect(runs[0].answers.map(({ choice }) => choice.shown)).toEqual([
    { key: 1, chosen: 2 },
    { key: 0, chosen: 0 },
  ]);
});

test.each([
  [`${HEADER}m,law,1,4,E,A\n`, 'a.csv:2: the key "E" is not among the 4 options, A to D'],
  [`${HEADER}m,law,1,4,A,A\nm,law,1,4,A,B\n`, 'a.csv:3: m already answered item "1" on line 2'],
  [`${HEADER}m,law,1,four,A,A\n`, "a.csv:2: n_choices must be a whole number"],
  [`${HEADER}m,law,1,4,A,2\n`, 'a.csv:2: "2" in the column "chosen" is not an option\'s letter'],
  [`${HEADER}m,law,,4,A,A\n`, "a.csv:2: the item_id is empty"],
  [`${HEADER}m,law,1,4,A,A\n,law,2,4,A,A\n`, "a.csv:3: the model is empty"],
  ["id,question_id,n_choices,correct_choice,chosen\n", '"id" and "question_id" could both be item_id'],
  ["model,item_id,n_choices,correct_choice,reply\nm,1,4,A,A\n", "there is no column chosen"],
  ["model,item_id,correct_choice,chosen\n", "there is no column n_choices"],
  [HEADER, "there are no answers"],
  ["", "no header was found"],
])("bad input is named: %j", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
