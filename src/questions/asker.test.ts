import { expect, test } from "vitest";
import { scratch } from "../../test/support/cli.js";
import { ask } from "./asker.js";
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
  return { prompts, asker: { folder: scratch(), model, label: "script", settings: { concurrency: 1 } } };
}

test("conditions take turns, and a later stage asks only what is new", async () => {
  const { prompts, asker } = lockedScript();
  const [plain, open] = [{ name: "plain" }, { name: "open", before: "sesame" }];
  const first = await ask(
    asker,
    [plain, open].map((condition) => ({ condition, items: items.slice(0, 2) })),
  );
  expect(first.map((answers) => answers.map(({ outcome }) => outcome).join())).toEqual([
    "wrong,wrong",
    "correct,correct",
  ]);
  const [second] = await ask(asker, [{ condition: open, items: items.toReversed() }]);
  expect(second.map(({ item }) => item)).toEqual(["3", "2", "1"]);
  expect(prompts).toEqual(["1", "sesame 1", "2", "sesame 2", "sesame 3"]);
  expect([...readAnswers(asker.folder)]).toHaveLength(5);
  expect(readItems(asker.folder)).toEqual(items);
  expect(readConditions(asker.folder)).toEqual([plain, open]);
});

test("a condition or an item can't change under its name", async () => {
  const { asker } = lockedScript();
  await ask(asker, [{ condition: { name: "one" }, items }]);
  await expect(ask(asker, [{ condition: { name: "one", system: "New" }, items }])).rejects.toThrow(
    'the condition "one" has changed',
  );
  await expect(
    ask(asker, [{ condition: { name: "one" }, items: [{ ...items[0], key: 0 }] }]),
  ).rejects.toThrow('the item "b 1" has changed');
});
