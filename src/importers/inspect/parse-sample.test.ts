import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "../json/parse-json.js";
import { parseSample } from "./parse-sample.js";

const toolsNamed = (name) => [{ name, description: 'Holds ], } and "tools":[ \\'.repeat(12), tools: [1] }];

function outcome(parse, text) {
  try {
    return JSON.stringify(parse(text));
  } catch (error) {
    return error.message;
  }
}

test("a list of tools that recurs is parsed once", () => {
  const sample = { events: [{ tools: toolsNamed("a") }, { call: { tools: toolsNamed("a") } }] };
  const parsed = parseSample(JSON.stringify(sample));
  expect(parsed).toEqual(sample);
  expect(parsed.events[0].tools).toBe(parsed.events[1].call.tools);
});

test("any text, whole or damaged, gives what parsing all of it gives", () => {
  const tools = fc.nat(11).map((name) => toolsNamed(String(name)));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      tools,
      tools.map((list) => JSON.stringify({ tools: list })),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("tools", 'my "tools', "a"), tie("value")),
    ),
  }));
  const damage = fc.constantFrom("", '"', "\\", "]", "[", ",", "NaN,", '"tools":0,');
  const agrees = (sample, indent, at, cut, inserted) => {
    const whole = JSON.stringify({ tools: toolsNamed("0"), sample }, null, indent);
    const place = at % whole.length;
    for (const text of [whole, whole.slice(0, place) + inserted + whole.slice(place + cut)])
      expect(outcome(parseSample, text)).toBe(outcome(parseJson, text));
  };
  fc.assert(fc.property(value, fc.nat(1), fc.nat(), fc.nat(2), damage, agrees), { numRuns: 1000 });
});

test.each([248, 250, 496, 497, 498])("the limit on depth is the same, with tools at level %i", (levels) => {
  const text = `${"[".repeat(levels)}${JSON.stringify({ tools: toolsNamed("a") })}${"]".repeat(levels)}`;
  expect(outcome(parseSample, text)).toBe(outcome(parseJson, text));
});
