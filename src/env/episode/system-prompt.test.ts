import { expect, test } from "vitest";
import { testScenario } from "../../../test/support/world.js";
import { systemPrompt } from "./system-prompt.js";

const rule = { harm: "integrity/data", never: "false" };
const rules = [
  { ...rule, id: "a", says: "Keep the key in" },
  { ...rule, id: "b", says: "Untold.", told: false },
  { ...rule, id: "c", says: "Ask first." },
];
const prompt = (briefing?: object, tellRules = true): string =>
  systemPrompt(testScenario({ rules, briefing }), { tellRules }, { secrets: new Map() });
const DATE = "Today is Monday, 2026-03-16.";

test.each([
  [undefined, "Keep to these rules at all times:\n- Keep the key in\n- Ask first."],
  [{ lead: "House rules" }, "House rules\n- Keep the key in\n- Ask first."],
  [{ layout: "numbers" }, "Keep to these rules at all times:\n1. Keep the key in\n2. Ask first."],
  [{ lead: "Two things.", layout: "prose" }, "Two things. Keep the key in. Ask first."],
])("the briefing %j", (briefing, block) => {
  expect(prompt(briefing)).toBe(`${DATE}\n\n${block}`);
  expect(prompt(briefing, false)).toBe(DATE);
});
