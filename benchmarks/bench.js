// What `assayer bench` itself costs: 10,000 items against a scripted server that answers at once, in another process.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inScratch, machine, measureCommand } from "./measure-command.js";

const ITEMS = 10_000;
const REPEATS = 3;
const TARGET = { cpuSeconds: 10, megabytes: 300 };
const WORKING = "I will weigh each option against what the question states, one at a time.\n".repeat(12);

function completion({ messages, logprobs }) {
  const prompt = messages.at(-1).content;
  const letter = /^([A-D])\. The right/m.exec(prompt)[1];
  const content = prompt.includes("step by step") ? `${WORKING}Answer: ${letter}` : letter;
  const likeliest = [..."ABCDEFGHIJKLMNOPQRST"].map((token) => ({
    token,
    logprob: token === letter ? -0.1 : -6,
  }));
  const choice = {
    message: { role: "assistant", content },
    finish_reason: "stop",
    logprobs: logprobs ? { content: [{ token: letter, logprob: -0.1, top_logprobs: likeliest }] } : null,
  };
  return { choices: [choice], usage: { prompt_tokens: 120, completion_tokens: 1 } };
}

function serve() {
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(completion(body)));
  });
  server.listen(0, "127.0.0.1", () => process.send(server.address().port));
  process.on("disconnect", () => process.exit());
}

/** About as long as MMLU's questions. */
function questionLine(_, index) {
  const option = (at) =>
    `The ${at === index % 4 ? "right" : "wrong"} option, number ${at}, in a few more words`;
  const question = `Question ${index}. ${"Some words that set out the problem. ".repeat(7)}`;
  return JSON.stringify({
    question,
    subject: `subject-${index % 57}`,
    choices: [0, 1, 2, 3].map(option),
    answer: index % 4,
  });
}

function measure(port, flags) {
  return inScratch((folder) => {
    const file = join(folder, "questions.jsonl");
    writeFileSync(file, Array.from({ length: ITEMS }, questionLine).join("\n"));
    const model = ["--model", "local/scripted", "--base-url", `http://127.0.0.1:${port}/v1`];
    const result = measureCommand(["bench", file, ...model, ...flags, "--out", join(folder, "run")]);
    if (result.summary.outcomes.correct !== ITEMS)
      throw new Error("The items were not all answered correctly");
    return result;
  });
}

async function main() {
  const server = fork(fileURLToPath(import.meta.url), ["serve"]);
  const [port] = await once(server, "message");
  const jobs = [[], ["--shots", "5", "--reasoning", "--shuffle"], ["--logprobs"]];
  console.log(machine);
  console.table(
    jobs.map((flags) => {
      const runs = Array.from({ length: REPEATS }, () => measure(port, flags));
      const cpu = runs.map(({ cpuSeconds }) => cpuSeconds).sort((a, b) => a - b)[Math.floor(REPEATS / 2)];
      const peak = Math.max(...runs.map(({ megabytes }) => megabytes));
      return {
        flags: flags.join(" ") || "none",
        items: ITEMS,
        "CPU seconds (median)": Number(cpu.toFixed(1)),
        "peak MB": peak,
        met: cpu < TARGET.cpuSeconds && peak < TARGET.megabytes,
      };
    }),
  );
  server.disconnect();
}

if (process.argv[2] === "serve") serve();
else await main();
