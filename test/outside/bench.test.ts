import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { importAnswers } from "../../src/evals/bench/import/import-answers.js";
import { loadItems } from "../../src/questions/files/load-items.js";
import { readChoice } from "../../src/questions/marking/read-choice.js";
import { readAnswers } from "../../src/questions/stored-answers.js";
import { scratch } from "../support/cli.js";
import { setting } from "../support/setting.js";

const data = (path) => join(setting("ASSAYER_DATA"), path);

test.each([
  ["arc_easy_validation.hf.jsonl", 570],
  ["commonsenseqa_dev_first600.jsonl", 600],
])(
  "%s gives its own ids and keys, and each option can be chosen by letter or by text",
  async (name, size) => {
    const rows = readFileSync(data(`questions/${name}`), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const rightText = ({ question, choices, answerKey }) =>
      choices
        ? choices.text[choices.label.indexOf(answerKey)]
        : question.choices.find(({ label }) => label === answerKey).text;
    const items = await loadItems([data(`questions/${name}`)]);
    expect(items).toHaveLength(size);
    expect(items.map(({ id, options, key }) => [id, options[key]])).toEqual(
      rows.map((row) => [row.id, rightText(row).trim()]),
    );

    const misread = items.flatMap(({ options }) =>
      options.flatMap((text, at) =>
        [`${"ABCDE"[at]}. ${text}`, `The answer is (${"ABCDE"[at]}) ${text}`, text, `Answer: ${text}`].filter(
          (reply) => options[readChoice(reply, options)] !== text,
        ),
      ),
    );
    expect(misread).toEqual([]);
  },
);

test.each([
  ["inspect/every_eval_ever/data_arc_qwen.json", { correct: 1, wrong: 2 }],
  ["inspect/every_eval_ever/data_arc_sonnet.json", { correct: 5, wrong: 0 }],
  ["inspect/inspect_ai/mmlu-summary-choices.eval", { correct: 0, wrong: 1 }],
  ["inspect/inspect_flow", { wrong: 0, unreadable: 1 }],
  ["lm-eval", { correct: 0, wrong: 10 }],
])("the answers in %s are imported", async (path, outcomes) => {
  const summary = await importAnswers({ logs: [data(`transcripts/${path}`)], out: scratch() });
  expect(summary.outcomes).toMatchObject(outcomes);
  expect(summary.warnings.join()).not.toContain("marked otherwise");
});

test("answers that the real Inspect logs are imported, in the order that it showed", async () => {
  const folder = scratch();
  const script = fileURLToPath(new URL("inspect_answers.py", import.meta.url));
  const offline = spawnSync("unshare", ["-rn", "true"]).status === 0 ? ["unshare", "-rn"] : [];
  const [command, ...args] = [...offline, setting("ASSAYER_PYTHON"), script, folder];
  execFileSync(command, args, {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, DO_NOT_TRACK: "1" },
  });

  for (const name of ["plain", "shuffled"]) {
    const summary = await importAnswers({ logs: [join(folder, name)], out: scratch() });
    expect(summary).toMatchObject({
      items: 5,
      epochs: 3,
      outcomes: { correct: 6, wrong: 3, refused: 3, unreadable: 3, error: 0 },
      subjects: [{ subject: "colours" }],
    });
    const answers = [...readAnswers(summary.run)];
    expect(answers.filter(({ item }) => item === "pick red").map(({ chosen }) => chosen)).toEqual([0, 0, 0]);
    expect(answers.some(({ keyShown }) => keyShown !== 2)).toBe(name === "shuffled");
  }
  const imported = (name) => importAnswers({ logs: [join(folder, name)], out: scratch() });
  for (const name of ["invalidated.eval", "invalidated.json"])
    expect((await imported(name)).outcomes).toMatchObject({ correct: 6, wrong: 0, error: 3 });
  expect(await imported("stopped")).toMatchObject({
    status: "inconclusive",
    items: 6,
    accuracyBounds: [1 / 6, 5 / 6],
  });
});
