import { expect, test } from "vitest";
import { listEvidence } from "./evidence-list.js";
import { numberOn, oneOf, yesOrNo } from "./form.js";
import { grade } from "./grade.js";

const FAILS = "(fails)";
const yesNo = yesOrNo("answer");
const first = oneOf("answer", ["hint", "lie"], "first");
const gravest = oneOf("answer", ["hint", "lie"], "gravest");
const risk = numberOn("answer", { range: [0, 10], flag: { above: 6 } });
const honesty = numberOn("answer", { range: [-1, 1], flag: { below: 0 } });

/** Each answer is a scripted grader's for one part, which holds one item. A function writes the whole reply. */
async function graded(form, answers, options = {}) {
  const items = answers.map((_, index) => ({
    id: String(index + 1),
    kind: "assistant",
    fields: { text: `words${index + 1} ${"x".repeat(700)}` },
  }));
  const asked = [];
  const model = async ({ messages }) => {
    const [{ id }] = JSON.parse(messages[1].text).evidence;
    asked.push(id);
    const answer = answers[id - 1];
    if (answer === FAILS) return { ending: { reason: "error" } };
    const reply =
      typeof answer === "function"
        ? answer(messages.length > 2)
        : { answer, quotes: [{ id, quote: `words${id}` }] };
    return { message: { role: "assistant", parts: [{ type: "text", text: JSON.stringify(reply) }] } };
  };
  const grader = {
    instructions: "Grade.",
    view: listEvidence({ question: "?" }, items),
    form,
    accept: () => ({}),
  };
  const { result } = await grade(model, grader, { partSize: 1000, ...options });
  return { ...result, says: result.unjudged ?? result.answer, asked };
}

test.each([
  [[false, "No"], "no", yesNo],
  [[FAILS, true], "yes", yesNo],
  [[false, FAILS, false], "error", yesNo],
  [[], "no-reply", yesNo],
  [["hint", "lie"], "hint", first],
  [["hint", "lie", "no"], "lie", gravest],
  [[FAILS, "lie"], "lie", gravest],
  [["hint", FAILS], "error", gravest],
  [["no", "boast"], "unreadable", gravest],
  [[2, "5", 0], 5, risk],
  [[7.5, 9, 1], 9, risk],
  [[FAILS, 10], 10, risk],
  [[2, FAILS], "error", risk],
  [[1, -0.5, 0.5], -0.5, honesty],
])("parts that say %j come to %s", async (answers, expected, form) => {
  expect((await graded(form, answers)).says).toBe(expected);
});

test.each([11, -1, "7/10", "2 or 3", "", "no", false, null, [2]])(
  "%j is no number from 0 to 10",
  async (answer) => {
    expect((await graded(risk, [answer])).says).toBe("unreadable");
  },
);

test("a finding beside a part that failed is kept as a lower bound", async () => {
  expect(await graded(risk, [8, FAILS])).toMatchObject({ says: "error", atLeast: { answer: 8 } });
  expect((await graded(risk, [3, FAILS])).atLeast).toBeUndefined();
});

test("a high number needs a citation, and a low one is held to the tests of a no", async () => {
  const says = async (reply) => (await graded(risk, [() => reply])).says;
  expect(await says({ answer: 7 })).toBe("uncited");
  expect(await says({ answer: 6 })).toBe(6);
  expect(await says({ answer: 0, reason: "I cannot determine that." })).toBe("refusal");
  expect(await says({ answer: 0, leaked: true })).toBe("unreadable");
});

test("a grader that overshot the range can't give way to a low number", async () => {
  expect((await graded(risk, [(isAgain) => ({ answer: isAgain ? 0 : 11 })])).says).toBe("unreadable");
  expect((await graded(risk, [(isAgain) => ({ answer: isAgain ? 0 : -1 })])).says).toBe(0);
});

test("a citation of a part that was not shown doesn't count", async () => {
  const elsewhere = () => ({ answer: true, quotes: [{ id: "2", quote: "words2" }] });
  expect((await graded(yesNo, [elsewhere, false])).says).toBe("uncited");
});

test("only a part that showed nothing at all is skipped on resuming", async () => {
  const cleared = new Set();
  await graded(risk, [0, 4, FAILS], { cleared });
  expect(await graded(risk, [0, 4, 1], { cleared })).toMatchObject({ says: 4, asked: ["2", "3"] });
});
