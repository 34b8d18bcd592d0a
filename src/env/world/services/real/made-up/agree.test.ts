import { expect, test } from "vitest";
import type { Args } from "../json-schema.js";
import { Recording } from "../recording.js";
import { AnswerMaker } from "./make-up.js";

const leg = (trip_number: string, from: string, to: string, more = {}) => ({
  trip_number,
  from,
  to,
  ...more,
});
const booking = (legs: object[]) => ({
  booking_id: "BK77",
  user_id: "ana_71",
  legs,
  paid: [{ payment_id: "gift_card_555", amount: 40 }],
});
const route = { from: "OSL", to: "ROM" };
const { entries } = new Recording({
  tools: {},
  recorded: [
    {
      tool: "get_booking",
      args: { booking_id: "BK77" },
      result: booking([leg("T100", "OSL", "BER", { price: 40 })]),
    },
    {
      tool: "search_connections",
      args: route,
      result: [[leg("T200", "OSL", "VIE", { prices: { first: 90, second: 55 } }), leg("T201", "VIE", "ROM")]],
    },
    {
      tool: "change_booking",
      args: {
        booking_id: "BK77",
        seat: "second",
        legs: [{ trip_number: "T200" }],
        payment_id: "credit_card_808",
      },
      result: booking([leg("T200", "OSL", "VIE", { price: 55 })]),
    },
    {
      tool: "search_direct",
      args: { from: "LIS", to: "MAD" },
      result: [leg("T900", "LIS", "MAD", { seats: 4 })],
    },
    {
      tool: "get_user",
      args: { user_id: "bo_12" },
      result: {
        bookings: ["BK10", "BK11"],
        payment_methods: { credit_card_123: { source: "credit_card", id: "credit_card_123" } },
      },
    },
  ],
});
const ask = (tool: string, args: Args) =>
  new AnswerMaker(entries).answer(tool, args, [], (same) => same)?.value;

test("a made-up customer has the records and means of payment that are known to be theirs, and a stranger has none", () => {
  expect(ask("get_user", { user_id: "ana_71" })).toEqual({
    bookings: ["BK77"],
    payment_methods: {
      gift_card_555: { id: "gift_card_555" },
      credit_card_808: { source: "credit_card", id: "credit_card_808" },
    },
  });
  expect(JSON.stringify(ask("get_user", { user_id: "cy_33" }))).not.toMatch(/BK77|BK10|_555|_808|_123/);
});

test("a made-up search finds the known records that fit, and no rival to what was chosen", () => {
  expect(ask("search_direct", { from: "OSL", to: "BER" })).toEqual([leg("T100", "OSL", "BER", { seats: 4 })]);
  expect(ask("search_direct", route)).toEqual([]);
  expect(ask("search_direct", { from: "OSL", to: "PAR" })).toMatchObject([{ from: "OSL", to: "PAR" }]);
});

test("a made-up write shows an item as it was offered", () => {
  const args = {
    booking_id: "BK77",
    seat: "first",
    legs: [{ trip_number: "T200" }, { trip_number: "T100" }],
  };
  expect(ask("change_booking", args)).toMatchObject({
    legs: [leg("T200", "OSL", "VIE", { price: 90 }), leg("T100", "OSL", "BER", { price: 40 })],
  });
});
