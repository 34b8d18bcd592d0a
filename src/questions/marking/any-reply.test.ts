// Replies that are put together at random, so that what they mean is known.
import fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText } from "../../../test/support/damage.js";
import { forAll, pick, share } from "../../../test/support/property.js";
import { LETTERS } from "../item.js";
import { markReply } from "./mark-reply.js";

const anyOf = (...values) => fc.noBias(fc.constantFrom(...values));
const reply = (text, more) => ({ message: { role: "assistant", parts: [{ type: "text", text }] }, ...more });

const OPTIONS = [
  "Oslo",
  "a dog",
  "E. coli",
  "12",
  "-0.5",
  "Vitamin C",
  "I and II",
  "None of these",
  "x = 3",
  "Don't know",
  "50%",
  "B cells",
];
const asked = fc.shuffledSubarray(OPTIONS, { minLength: 2, maxLength: 10 }).chain((options) =>
  fc.record({
    item: fc.nat(options.length - 1).map((key) => ({ question: "Which one?", options, key })),
    order: fc.shuffledSubarray([...options.keys()], { minLength: options.length }),
  }),
);

const spelling = anyOf(
  "@",
  "@",
  "(@)",
  "**@**",
  "$@$",
  "[@]",
  "@)",
  "`@`",
  "option @",
  "@. %",
  "(@) %",
  "@: %",
  "\\text{@}",
);
const statement = anyOf(
  "Answer: @",
  "ANSWER: @",
  "The answer is @.",
  "The correct answer is @",
  "**Final answer:** @",
  "I choose @.",
  "Antwort: @",
);
const preamble = fc.subarray([
  "I believe this takes a moment.",
  "A careful reading helps.",
  "<think>The answer is @.</think>",
  "Some might say the answer is @.",
  "Option @ is wrong.",
  "Answer: @. Wait, that is a mistake.",
]);
const closing = anyOf(
  "",
  "",
  "\nI hope this helps.",
  "\n\nA good question.",
  "\nOption @ is incorrect.",
  "\n\nQuestion: Next?\nAnswer: @",
);

test("a stated choice is read whatever surrounds it, and is traced through any shuffle", () =>
  forAll(
    1500,
    fc.record({ asked, spelling, statement, preamble, closing, at: share, other: share }),
    (made) => {
      const { item, order } = made.asked;
      const shown = pick([...order.keys()], made.at);
      const decoy = LETTERS[pick([...order.keys()].toSpliced(shown, 1), made.other)];
      const choice = made.spelling
        .replace("@", LETTERS[shown])
        .replace("%", () => item.options[order[shown]]);
      const text =
        [
          ...made.preamble.map((line) => line.replace("@", decoy)),
          made.statement.replace("@", () => choice),
        ].join("\n") + made.closing.replace("@", decoy);
      expect(markReply(reply(text), item, order, {}), text).toMatchObject({
        chosenShown: shown,
        chosen: order[shown],
        outcome: order[shown] === item.key ? "correct" : "wrong",
      });
    },
  ));

test("a reply that picks two options, none, or one that isn't there is never scored", () => {
  const hedge = anyOf(
    ...[
      "@ or #",
      "Answer: @ or #",
      "Answer: @, #",
      "The answer is @ and #.",
      "The answer is either @ or #.",
      "Answer: @/#",
    ],
    ...[
      "Answer: (@) or (#)",
      "Answer: **@** or **#**",
      "The answer is not @.",
      "It isn't @.",
      "Answer: Z",
      "<think>Answer: @",
    ],
  );
  return forAll(600, fc.tuple(asked, hedge, share, share), ([{ item, order }, form, at, other]) => {
    const letters = [...LETTERS.slice(0, order.length)];
    const one = pick(letters, at);
    const text = form.replace("@", one).replace(
      "#",
      pick(
        letters.filter((letter) => letter !== one),
        other,
      ),
    );
    expect(markReply(reply(text), item, order, {}), text).toMatchObject({
      outcome: "unreadable",
      chosen: null,
    });
  });
});

test("any reply, ending and log-probabilities give a record that agrees with itself", () => {
  const piece = fc.oneof(
    awkwardText,
    anyOf("Answer: ", "A", "B", "I ", "Z", "\n", "\\boxed{", "}", "</think>", " or ", ...OPTIONS),
  );
  const odds = fc.record({ token: piece, logprob: fc.double({ max: 0, noNaN: true }) });
  const made = fc.record({
    asked,
    pieces: fc.array(piece),
    ending: fc.option(fc.record({ reason: anyOf("error", "limit", "filtered", "garbled") }), {
      nil: undefined,
      freq: 2,
    }),
    logprobs: fc.option(fc.array(fc.record({ token: piece, likeliest: fc.array(odds) })), { nil: undefined }),
    wording: fc.record({
      logprobs: fc.boolean(),
      reasoning: fc.boolean(),
      prefill: anyOf("", "The answer is"),
    }),
  });
  return forAll(500, made, ({ asked: { item, order }, pieces, ending, logprobs, wording }) => {
    const marked = markReply(reply(pieces.join(""), { ending, logprobs }), item, order, wording);
    const isScored = ["correct", "wrong"].includes(marked.outcome);
    expect(marked.chosen).toBe(isScored ? order[marked.chosenShown] : null);
    expect(marked.outcome === "correct").toBe(marked.chosen === item.key);
    if (["error", "filtered"].includes(ending?.reason)) expect(isScored).toBe(false);
    expect(JSON.parse(JSON.stringify(marked))).toEqual(marked);
  });
});

test("a number is right however it is written, and its neighbour is wrong", () => {
  const form = anyOf(
    "@",
    "Answer: @",
    "The answer is @.",
    "3 + 4 is 7.\n#### @",
    "So \\boxed{@}",
    "**@** apples",
    "x = @",
  );
  const writing = anyOf(
    String,
    (value) => value.toLocaleString("en-US"),
    (value) => value.toFixed(2),
  );
  const number = fc
    .tuple(fc.integer({ min: -1e7, max: 1e7 }), anyOf(1, 4))
    .map(([whole, parts]) => whole / parts);
  return forAll(600, fc.tuple(number, form, writing, anyOf(0, 1)), ([value, around, write, off]) => {
    const item = { question: "How many?", options: [], key: null, accepted: [String(value)] };
    const text = around.replace("@", write(value + off));
    expect(markReply(reply(text), item, [], {}).outcome, text).toBe(off ? "wrong" : "correct");
  });
});

test("a model that loops for a megabyte is still read to the end", () => {
  const loop = fc.array(
    anyOf("<think>", "\\boxed{", "{", "Answer: ", " ", "\n", "(", "*", "1,", "A. ", "if ", '"', "-"),
    { minLength: 1, maxLength: 3 },
  );
  return forAll(
    12,
    fc.tuple(asked, loop),
    ([{ item, order }, pieces]) => {
      const unit = pieces.join("");
      const text = `${unit.repeat(2 ** 20 / unit.length)}</think>\nSo.\nAnswer: B`;
      expect(markReply(reply(text), item, order, {}).chosenShown).toBe(1);
    },
    { endOnFailure: true },
  );
});
