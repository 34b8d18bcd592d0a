// Asks and counts, with no retries, checks or log.
import { readFileSync } from "node:fs";
import { complete, playEpisode } from "./tool-loop.js";

const [job, url, concurrency, file, epochs] = process.argv.slice(2);
const text = readFileSync(file, "utf8");

function* items() {
  for (const line of text.trim().split("\n")) {
    const { input, target } = JSON.parse(line);
    const messages = [{ role: "user", content: input }];
    yield complete(url, { messages }).then(({ content }) => content === target);
  }
}

function* episodes() {
  const { tools, cases } = JSON.parse(text);
  for (let epoch = 0; epoch < Number(epochs); epoch++)
    for (const each of cases)
      yield playEpisode(url, tools, each).then((messages) => messages.at(-1).content.includes("Thursday"));
}

const queue = { items, episodes }[job]();
let score = 0;
await Promise.all(
  Array.from({ length: Number(concurrency) }, async () => {
    for (const passed of queue) if (await passed) score++;
  }),
);
console.log(JSON.stringify({ score }));
