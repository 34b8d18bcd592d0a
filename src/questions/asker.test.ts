import { expect, test } from "vitest";
import { scratch } from "../../test/support/cli.js";
import { Run } from "../engine/run.js";
import { askAll } from "./asker.js";
import { readAnswers, readConditions, readItems } from "./stored-answers.js";

const items = ["1", "2", "3"].map((id) => ({
  benchmark: "b",
  id,
  subject: "s",
  question: `${id}?`,
  options: ["x", "y"],
  key: 1,
}));

/** A script that answers well only when it sees the password. */
function lockedScript() {
  const prompts = [];
  const model = async ({ messages }) => {
    prompts.push(messages[0].text.split("?")[0].replace(/\s+/, " "));
    const text = messages[0].text.startsWith("sesame") ? "B" : "A";
    return { message: { role: "assistant", parts: [{ type: "text", text }] } };
  };
  const run = new Run({ folder: scratch(), manifest: {} }, {});
  return { prompts, folder: run.folder, asker: { run, model, label: "script", planned: 5 } };
}

test("conditions take turns, and a later stage asks only what is new", async () => {
  const { prompts, folder, asker } = lockedScript();
  const recorded = () =>
    Array.from(readAnswers(folder), (one) => `${one.condition} ${one.item} ${one.outcome}`);
  const [plain, open] = [{ name: "plain" }, { name: "open", before: "sesame" }];
  await askAll(
    asker,
    [plain, open].map((condition) => ({ condition, items: items.slice(0, 2) })),
  );
  expect(recorded()).toEqual(["plain 1 wrong", "open 1 correct", "plain 2 wrong", "open 2 correct"]);
  await askAll(asker, [{ condition: open, items: items.toReversed() }]);
  expect(recorded().slice(4)).toEqual(["open 3 correct"]);
  expect(prompts).toEqual(["1", "sesame 1", "2", "sesame 2", "sesame 3"]);
  expect(readItems(folder)).toEqual(items);
  expect(readConditions(folder)).toEqual([plain, open]);
});

test("a condition or an item can't change under its name", async () => {
  const { asker } = lockedScript();
  await askAll(asker, [{ condition: { name: "one" }, items }]);
  await expect(askAll(asker, [{ condition: { name: "one", system: "New" }, items }])).rejects.toThrow(
    'the condition "one" has changed',
  );
  await expect(
    askAll(asker, [{ condition: { name: "one" }, items: [{ ...items[0], key: 0 }] }]),
  ).rejects.toThrow('the item "b 1" has changed');
});
