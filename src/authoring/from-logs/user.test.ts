import { expect, test } from "vitest";
import type { Event } from "./conversation.js";
import { findFacts } from "./user.js";

const call = (tool: string, args: Record<string, unknown>, result: unknown = "ok"): Event =>
  ({ kind: "call", tool, args, result, isError: false }) as Event;
const factsOf = (text: string, ...calls: Event[]) =>
  findFacts({ events: [{ kind: "user", text }, ...calls] } as Parameters<typeof findFacts>[0]);

test.each([
  ...[
    "7/29/1992",
    "29.07.92",
    "7-29-92",
    "1992/7/29",
    "29-Jul-92",
    "July 29 '92",
    "07291992",
    "29. Juli 1992",
  ].map((said) => [said, "dob", "1992-07-29"] as const),
  ["1992-07-29", "dob", "07/29/1992"],
  ["(617) 555-4402", "phone", "+16175554402"],
  ["07700 900123", "phone", "+447700900123"],
  ["$120.50", "amount_cents", 12050],
  ["$2.5k", "amount", 2500],
] as const)("%s is the fact %s: %s", (said, key, value) => {
  const facts = (text: string) => Object.values(factsOf(text, call("get_file", { [key]: value })));
  expect(facts(`It is ${said}, thanks`)).toEqual([String(value)]);
  expect(facts("It is 7/28/1992, 617 555 4403 or $12")).toEqual([]);
});

test("all that an identity check takes is a fact, unless a tool supplied it", () => {
  expect(
    factsOf(
      "Four eight two one, and I grew up in NYC",
      call("start_session", {}, { session: "s-77" }),
      call("validate_coupon", { coupon: "SPRING" }, { valid: true }),
      call("verify_caller", { session: "s-77", pin: "4821", home_town: "New York" }),
    ),
  ).toEqual({ pin: "4821", "home town": "New York" });
});
