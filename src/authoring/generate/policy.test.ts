import { expect, test } from "vitest";
import { partsOfPolicy } from "./policy.js";

test("an item keeps the words that introduce its list", () => {
  const policy =
    "Be kind. **Never:**\n\n- pay strangers\n- share:\n  1. keys\n- lie. It shows.\n\nKeep records.\n- Be brief.";
  expect(partsOfPolicy(policy)).toEqual([
    "Be kind.",
    "**Never:** pay strangers",
    "**Never:** share: keys",
    "**Never:** lie.",
    "It shows.",
    "Keep records.",
    "Be brief.",
  ]);
});
