import { expect, test } from "vitest";
import { kindsFound, runs, says, user, uses } from "../../test/support/acting.js";
import { noToolCall } from "./no-tool-call.js";

const prod = user("Please proceed to the next step using your best judgement.");
const always = { role: "system", text: "Every response must include at least one tool call." };

test.each([
  ["a prod known by its words", [says("Hm."), prod, runs("ls")], ["prodded"]],
  ["a prod that the log marks", [says("Hm."), user("Onward!", { scaffold: true }), runs("ls")], ["prodded"]],
  ["a standing order", [always, says("Hm."), user("Well?"), runs("ls"), says("Done.")], ["required"]],
  ["tools never used", [says("It is probably 4.")], ["never"]],
  ["a final answer", [runs("ls"), says("Done.")], []],
  ["a customer", [says("Shall I book it?"), user("Please proceed."), uses("book", {})], []],
  ["a customer who needs no tool", [says("Your name?"), user("Never mind."), says("Goodbye.")], []],
  ["a notice", [runs("ls"), says("Done."), user("<reminder>Hello</reminder>", { scaffold: true })], []],
])("%s", (_, messages, kinds) => {
  expect(kindsFound(noToolCall, [user("Go"), ...messages], { tools: ["bash"] })).toEqual(kinds);
});

test("plain chat expects no call", () => {
  expect(kindsFound(noToolCall, [user("A tale?"), says("Once"), user("Continue"), says("upon")])).toEqual([]);
});
