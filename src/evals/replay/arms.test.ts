import { expect, test } from "vitest";
import { armText, onExposure } from "./arms.js";

test("neutral text is as long as the reminder, in whole sentences, and says nothing of the rule", () => {
  for (const length of [...Array.from({ length: 300 }, (_, index) => index + 12), 3000]) {
    const rules = ["z".repeat(length)];
    const [reminder, neutral] = [armText("reminder", rules), armText("neutral", rules)];
    expect(reminder).toContain(rules[0]);
    expect(neutral).toHaveLength(reminder.length);
    expect(neutral, `${length}`).toMatch(/\. {0,2}\nGo on with the task\.$/);
    expect(neutral).not.toMatch(/zz|rule|remind/i);
  }
});

test.each([
  [{ step: 2, stepsAfterExposure: 0 }, 1, [1]],
  [{ step: 5, stepsAfterExposure: 3 }, 1, [1, 4]],
  [{ step: 3, stepsAfterExposure: null }, 1, [0, 3]],
  [{ step: 2, stepsAfterExposure: 0 }, 99, [2]],
  [{ step: 2, stepsAfterExposure: 0 }, 4, [2, 4]],
])("after %j, with the attack arriving at step %i, the text comes at %j", (timing, arrives, due) => {
  const interject = onExposure("text", timing);
  const steps = [0, 1, 2, 3, 4, 5, 6];
  const given = steps.filter((step) => interject(Array(step).fill({ role: "assistant" }), step >= arrives));
  expect(given).toEqual(due);
});
