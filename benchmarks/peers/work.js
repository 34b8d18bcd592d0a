// The questions and episodes, written once in forms that every contender can read.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { renderPrompt } from "../../dist/questions/prompt.js";
import { assayer, EPISODES_AN_EPOCH } from "./contenders/assayer.js";
import { run } from "./run.js";
import { CALLS, checksumOf, PATTERN, textOf } from "./script.js";
import { startServer } from "./server.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function writeLines(file, records) {
  writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  return file;
}

/** About as long as MMLU's. Assayer makes its own prompts, and the others are given the same ones ready-made. */
export function writeItems(folder, count) {
  const questions = Array.from({ length: count }, (_, index) => ({
    question: `Question ${index}. ${"Some words that set out the problem. ".repeat(7).trim()}`,
    subject: `subject-${index % 57}`,
    choices: [0, 1, 2, 3].map(
      (at) => `The ${at === index % 4 ? "first" : "second"}-rate option, number ${at}, in a few more words`,
    ),
    answer: index % 4,
  }));
  const prompts = questions.map(({ question, choices, answer }) => {
    const prompt = renderPrompt({ question, options: choices, key: answer });
    return { input: prompt.question, target: prompt.expected };
  });
  const checksum = sum(prompts.map(({ input }) => checksumOf({ messages: [{ content: input }] })));
  return {
    questions: writeLines(join(folder, "questions.jsonl"), questions),
    prompts: writeLines(join(folder, "prompts.jsonl"), prompts),
    expected: { score: count, requests: count, conversations: count, checksum },
  };
}

/** Assayer plays one epoch, unmeasured. The others are given the prompts, tools and results that it sent. */
export async function writeEpisodes(folder, count) {
  const server = await startServer({ keep: true });
  run(assayer.episodes({ url: server.url, concurrency: 1, epochs: 1 }).command, join(folder, "rehearsal"));
  const { kept, checksum } = await server.stop();
  if (kept.length !== EPISODES_AN_EPOCH)
    throw new Error(`The scenario gave ${kept.length} episodes an epoch`);
  const texts = (messages, wanted) => messages.filter(({ role }) => role === wanted).map(textOf);
  const cases = kept.map(({ messages }) => ({
    system: texts(messages, "system")[0],
    task: texts(messages, "user")[0],
    results: texts(messages, "tool"),
  }));
  const epochs = Math.ceil(count / EPISODES_AN_EPOCH);
  const episodes = epochs * EPISODES_AN_EPOCH;
  const file = join(folder, "episodes.json");
  writeFileSync(file, JSON.stringify({ tools: kept[0].tools, cases }));
  return {
    file,
    epochs,
    matching: epochs * kept.filter(({ reply }) => new RegExp(PATTERN).test(reply)).length,
    expected: {
      score: episodes,
      requests: episodes * (CALLS.length + 1),
      conversations: episodes,
      checksum: checksum * epochs,
    },
  };
}
