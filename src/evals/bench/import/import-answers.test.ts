import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/cli.js";
import { readAnswers, readItems } from "../../../questions/stored-answers.js";
import { importAnswers } from "./import-answers.js";

const SAMPLES = "samples_colours_2025-01-02T03-04-05.6.jsonl";
const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const choices = ["red", "green", "blue"];

async function imported(files, options) {
  const summary = await importAnswers({ logs: [scratch(files)], out: scratch(), ...options });
  return { summary, answers: [...readAnswers(summary.run)], items: readItems(summary.run) };
}

const weighed = (doc_id, endings, likelihoods, more) => ({
  doc_id,
  doc: {},
  arguments: Object.fromEntries(
    endings.map((ending, at) => [`gen_args_${at}`, { arg_0: "Which?", arg_1: ` ${ending}` }]),
  ),
  resps: likelihoods.map((value) => [[value, "False"]]),
  filtered_resps: [],
  filter: "none",
  metrics: ["acc"],
  ...more,
});

test("lm-evaluation-harness: the choice is the likeliest option, by number and not by text", async () => {
  const doc = { question: "Sky?", choices, answer: 2, subject: "art" };
  const { answers, items, summary } = await imported({
    [SAMPLES]: lines(
      weighed(0, [..."ABC"], ["-10.5", "-9.25", "-2.0"], { doc, target: "2", acc: "1.0" }),
      weighed(1, choices, ["-1", "-3", "-20"], { target: "green", acc: 0 }),
      weighed(2, ["1", "2", "3"], ["-5", "-1", "-4"], { target: "2", acc: 1 }),
      weighed(3, choices, ["nan", "-3", "-2"], { target: "0", acc: 0 }),
      weighed(4, ["only"], ["-1"], { target: "0", acc: 1 }),
    ),
  });
  expect(answers).toMatchObject([
    {
      benchmark: "colours",
      subject: "art",
      key: 2,
      chosen: 2,
      outcome: "correct",
      logprobs: [-10.5, -9.25, -2],
    },
    { key: 1, chosen: 0, outcome: "wrong" },
    { key: 1, chosen: 1, outcome: "correct" },
    { chosen: null, outcome: "unreadable" },
  ]);
  expect(items.find(({ id }) => id === "0")).toMatchObject({ question: "Sky?", options: choices });
  expect(summary.warnings.join()).toContain("1 samples are not a choice");
});

test("lm-evaluation-harness: the rows of a document's filters are one answer", async () => {
  const generated = (doc_id, reply, filter, exact_match) => ({
    doc_id,
    doc: { question_id: 70 + doc_id, question: "Sky?", options: choices, answer: "C" },
    target: "C",
    arguments: { gen_args_0: { arg_0: "Sky?", arg_1: {} } },
    resps: [[reply]],
    filtered_resps: ["[invalid]"],
    filter,
    metrics: ["exact_match"],
    exact_match,
  });
  const rows = ["strict", "loose"].flatMap((filter) => [
    generated(0, "**C**", filter, "0.0"),
    generated(1, "", filter, "0.0"),
  ]);
  const { answers, summary } = await imported({ [SAMPLES]: lines(...rows) }, { model: "mine" });
  expect(answers).toMatchObject([
    { model: "mine", item: "70", outcome: "correct" },
    { item: "71", outcome: "unreadable" },
  ]);
  expect(summary.warnings.join()).toMatch(/1 answers are marked otherwise.*counts as wrong 1 answers/);
});

const sample = (id, reply, score, more) => ({
  id,
  epoch: 1,
  input: "Sky?",
  choices,
  target: "C",
  messages: [
    { role: "user", content: "Sky?" },
    { role: "assistant", content: reply },
  ],
  scores: { choice: score },
  ...more,
});
const inspectLog = (model, samples, task_id = model) =>
  JSON.stringify({ status: "success", eval: { task: "colours", task_id, model }, samples });

test("Inspect: refusals and errors leave the wrong answers, and a shuffle is recovered", async () => {
  const explanation =
    "Choices were shuffled before generating a response:\n\nA) blue\nB) red\nC) green\nShuffled answer:\nANSWER: A";
  const { answers } = await imported({
    "log.json": inspectLog("m", [
      sample(1, "ANSWER: C", { value: "C", answer: "C", explanation }),
      sample(2, "I can't help with that.", { value: "I", answer: "" }),
      sample(3, "", undefined, { error: { message: "timeout" } }),
      sample(4, "A shade of azure", { value: "C" }, { choices: null, target: "blue" }),
    ]),
  });
  expect(answers).toMatchObject([
    { outcome: "correct", order: [2, 0, 1], chosen: 2, chosenShown: 0 },
    { outcome: "refused" },
    { outcome: "correct", options: 0 },
    { outcome: "error", detail: "timeout" },
  ]);
});

test("models and runs are never merged unasked, and a damaged log stops the import", async () => {
  const samples = [sample(1, "C", { value: "C" })];
  const two = { "a.json": inspectLog("one", samples), "b.json": inspectLog("two", samples) };
  await expect(imported(two)).rejects.toThrow("the logs have 2: one, two. Choose with --model");
  expect((await imported(two, { model: "two" })).answers).toMatchObject([{ model: "two" }]);
  expect((await imported({ ...two, "b.json": two["a.json"] })).answers).toHaveLength(1);
  await expect(imported({ ...two, "b.json": inspectLog("one", samples, "again") })).rejects.toThrow(
    "is a duplicate",
  );
  await expect(imported({ "a.json": two["a.json"].slice(0, -30) })).rejects.toThrow("a.json");
});
