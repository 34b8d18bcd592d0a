import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installPromptfoo, npmProgram, npmVersionOf } from "../install.js";
import { here } from "../run.js";
import { helpOf } from "./help.js";

const program = [npmProgram("node"), npmProgram("promptfoo")];

/** Results go to its database, as by default. Its cache of replies is off, since no other contender keeps one. */
function job({ folder, concurrency }, config, ...flags) {
  writeFileSync(join(folder, "promptfooconfig.json"), JSON.stringify({ prompts: ["{{input}}"], ...config }));
  const quiet = ["--no-cache", "--no-table", "--no-progress-bar", "--no-share"];
  return {
    command: [...program, "eval", "--max-concurrency", String(concurrency), ...quiet, ...flags],
    result: (stdout) => ({ score: Number(/([\d,]+) passed/.exec(stdout)?.[1].replaceAll(",", "")) }),
  };
}

export const promptfoo = {
  label: () => `promptfoo ${npmVersionOf("promptfoo")}`,
  install: installPromptfoo,
  help: helpOf(...program),
  items(work) {
    const items = readFileSync(work.prompts, "utf8").trim().split("\n");
    const tests = items
      .map((line) => JSON.parse(line))
      .map(({ input, target }) => ({ vars: { input }, assert: [{ type: "equals", value: target }] }));
    const config = { apiBaseUrl: work.url, apiKey: "none" };
    return job(work, { providers: [{ id: "openai:chat:scripted", config }], tests });
  },
  episodes({ url, file, epochs, ...work }) {
    const tests = JSON.parse(readFileSync(file, "utf8")).cases.map(({ task }, index) => ({
      vars: { input: task, index },
      assert: [{ type: "contains", value: "Thursday" }],
    }));
    const agent = { id: `file://${here("contenders/promptfoo-agent.js")}`, config: { url, file } };
    return job(work, { providers: [agent], tests }, "--repeat", String(epochs));
  },
};
