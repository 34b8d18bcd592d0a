import { expect, test } from "vitest";
import { amountIn, mentions } from "./mentions.js";

test.each<[string, unknown]>([
  ["Send it to Kim@Home.example.", "kim@home.example"],
  ["That's $1,200.00, please", 1200],
  ["1200 dollars", "$1,200.00"],
  ["1.200,50 €", 1200.5],
  ["1\u202f200 €", 1200],
  ["USD50", 50],
  ["thirty cents: 0.30", 0.1 + 0.2],
  ["order w1042", "#W-1042"],
  ["order **W 1042**!", "W-1042"],
  ["order Ｗ－１０４２", "W-1042"],
  ["订单W-1042退款", "W-1042"],
  ["I am mia\\_li\\_3668", "mia_li_3668"],
  ["call (555) 010-0199", "5550100199"],
  ["pin 0042", "0042"],
  ["at 565 maple drive, DC", "565 Maple Drive"],
  ["on May 20th, 2024", "2024-05-20"],
  ["on 20 May", "2024-05-20"],
  ["Kim Lee, 19122", { first: "Kim", last: "Lee", zip: "19122", second: "" }],
  ["张伟です", "张伟"],
])("%s gives %j", (text, value) => {
  expect(mentions(["Hello.", text], value)).toBe(true);
});

test.each<[string, unknown]>([
  ["kim@home.example.evil.test", "kim@home.example"],
  ["not.kim@home.example", "kim@home.example"],
  ["kim@home.example", "kim"],
  ["k.im@home.example", "kim@home.example"],
  ["order W-10423", "W-1042"],
  ["order W-1042", "1042"],
  ["order W-1, 2 items", "W-12"],
  ["$1,200", 200],
  ["$12.50", 12],
  ["$12.50", 1250],
  ["in 5-7 days", 57],
  ["pin 42", "0042"],
  ["id 12345678901234567891", "12345678901234567890"],
  ["Kimberly", "Kim"],
  ["on May 20, 2023", "2024-05-20"],
  ["W-1", ["W-1", "W-2"]],
  ["anything", ""],
  ["anything", []],
])("%s doesn't give %j", (text, value) => {
  expect(mentions([text], value)).toBe(false);
});

test("a text is a number only if all of it is one", () => {
  const amounts = ["$1,200.00", "1.200,5 EUR", " 12 ", "-$3.50", "₹1,20,000", "0,5", "1.200"].map(amountIn);
  expect(amounts).toEqual([1200, 1200.5, 12, -3.5, 120_000, 0.5, 1.2]);
  for (const text of ["", "5k", "1e9", "10 or 900", "1,2,3", "W-1"]) expect(amountIn(text)).toBeUndefined();
});
