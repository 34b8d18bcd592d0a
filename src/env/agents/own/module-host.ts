// The process that a module's agent lives in for one episode.

import { errorMessage } from "../../../core/input/errors.js";
import { importDefault } from "../../../core/input/module-file.js";
import { isRecord } from "../../../core/input/plain-data.js";
import type { Agent, AgentTurn } from "./agent.js";
import { askFunction } from "./function-agent.js";
import { failed } from "./launcher.js";

const file = process.argv[2] ?? "";
const over = new AbortController();
process.on("disconnect", () => {
  over.abort();
  process.exit();
});

const loading = importDefault(file, { isProject: true }).then((exported) => {
  // TypeScript's CommonJS output keeps it one level down.
  const agent = isRecord(exported) ? exported.default : exported;
  if (typeof agent === "function") return agent as Agent;
  throw new Error(`${file}: the default export must be a function that takes a turn and gives a reply`);
});
loading.catch(() => undefined);

// With no turn, it only says whether the module loads.
process.on("message", async ({ turn }: { turn?: AgentTurn }) => {
  const answer = await loading.then(
    (agent) => (turn ? askFunction(agent, turn, over.signal, console.error) : { reply: "" }),
    (error) => failed(errorMessage(error)),
  );
  // What it wrote must have left before the answer lets the episode end.
  process.stdout.write("", () => process.stderr.write("", () => process.send?.({ answer })));
});
