import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { installPython, pythonProgram, pythonVersionOf } from "../install.js";
import { here, run } from "../run.js";
import { PATTERN } from "../script.js";
import { helpOf } from "./help.js";

const logScript = (...args) => [pythonProgram("python"), here("contenders/inspect_logs.py"), ...args];

/** It writes an `.eval` log under ./logs, as by default. */
function job({ url, concurrency, folder }, task, file, ...flags) {
  // It takes only a relative path.
  copyFileSync(here("contenders/inspect_tasks.py"), join(folder, "tasks.py"));
  return {
    command: [
      ...[pythonProgram("inspect"), "eval", `tasks.py@${task}`, "-T", `file=${file}`, "--display", "none"],
      ...["--model", "openai-api/local/scripted", "--max-connections", String(concurrency), ...flags],
    ],
    env: { LOCAL_BASE_URL: url, LOCAL_API_KEY: "none" },
    result: () => JSON.parse(run(logScript("score", "logs"), folder).stdout),
  };
}

export const inspect = {
  label: () => `Inspect ${pythonVersionOf("inspect_ai")}`,
  install: installPython,
  help: helpOf(pythonProgram("inspect")),
  items: (work) => job(work, "items", work.prompts),
  episodes: (work) => job(work, "episodes", work.file, "--epochs", String(work.epochs)),
  transcripts: ({ logs }) => ({ command: logScript("search", logs, PATTERN), result: JSON.parse }),
};
