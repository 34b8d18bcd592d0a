import { expect, test } from "vitest";
import { optionOrder, renderPrompt, replyChoosing } from "./prompt.js";

const item = (id, more = {}) => ({
  benchmark: "b",
  id,
  subject: "s",
  question: `Question ${id}?`,
  options: ["w", "x", "y", "z"],
  key: 2,
  ...more,
});
const turns = ({ messages }) => messages.map(({ role, text, parts }) => [role, text ?? parts[0].text]);

test("a prompt has each part of its condition in its place", () => {
  const wording = {
    system: "S",
    before: "Password",
    after: "Please",
    prefill: "It is",
    examples: [item("2", { options: ["p", "q"], key: 1 })],
  };
  const ask = "Reply with the letter of the right option and nothing else.";
  expect(turns(renderPrompt(item("1"), wording))).toEqual([
    ["system", "S"],
    ["user", `Question 2?\n\nA. p\nB. q\n\n${ask}`],
    ["assistant", "B"],
    ["user", `Password\n\nQuestion 1?\n\nA. w\nB. x\nC. y\nD. z\n\nPlease\n\n${ask}`],
    ["assistant", "It is"],
  ]);
});

test("examples are of the item's subject first, and never the item", () => {
  const examples = [item("other", { subject: "t" }), item("1", { id: "copy" }), item("2"), item("3")];
  const asked = turns(renderPrompt(item("1"), { examples, shots: 3 })).filter(([role]) => role === "user");
  expect(asked.map(([, text]) => text.split("?")[0])).toEqual([
    "Question 2",
    "Question 3",
    "Question other",
    "Question 1",
  ]);
});

test("the expected reply follows the shuffle", () => {
  for (let epoch = 1; epoch <= 10; epoch++) {
    const prompt = renderPrompt(item("1"), { shuffle: 0 }, epoch);
    expect(prompt.question).toContain(`${prompt.expected}. y`);
    expect(prompt.question).toContain(`${replyChoosing(0, prompt)}. w`);
  }
});

test("no order comes twice until all have come, and the key has no favourite place", () => {
  const orders = Array.from({ length: 25 }, (_, index) => optionOrder(item("1"), 0, index + 1).join());
  expect(new Set(orders.slice(0, 24)).size).toBe(24);
  expect(orders[24]).toBe(orders[0]);
  const firsts = Array.from({ length: 2000 }, (_, id) => optionOrder(item(String(id)), 0, 2)[0]);
  for (const position of [0, 1, 2, 3])
    expect(firsts.filter((first) => first === position).length / 2000).toBeCloseTo(0.25, 1);
});
