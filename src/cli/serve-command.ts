import { fstatSync } from "node:fs";
import { createInterface } from "node:readline";
import { type ServeOptions, serve } from "../authoring/serve.js";
import { servedText, turnText } from "../authoring/serve-text.js";
import { InputError } from "../core/input/errors.js";
import type { AgentTurn } from "../env/agents/own/agent.js";
import { settingsSchema } from "../env/running/settings.js";
import { say } from "../render/say.js";
import { checkFlags } from "./flag-settings.js";
import { EXIT, print } from "./output.js";

type ServeFlags = Omit<ServeOptions, "scenario" | "onTurn"> & { json?: boolean };

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function serveCommand(scenario: string, { json, ...flags }: ServeFlags): Promise<void> {
  const { seed, port = 0 } = flags;
  checkFlags({ seed }, settingsSchema);
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new InputError("--port: expected 0 to 65535");
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  let isOver = false;
  let end = (): void => undefined;
  const interrupted = new Promise<void>((resolve) => {
    end = () => {
      input.close();
      resolve();
    };
  });
  for (const signal of SIGNALS) process.once(signal, end);

  async function onTurn(turn: AgentTurn): Promise<string | null | undefined> {
    if (isOver) return undefined;
    process.stderr.write(`${turnText(turn)}\n`);
    const pasted: string[] = [];
    let next = await lines.next();
    for (; !next.done && next.value.trim() !== "."; next = await lines.next()) pasted.push(next.value);
    isOver = next.done === true;
    // Started in the background, it has no input to wait for.
    if (isOver && !process.stdin.isTTY && fstatSync(0).isCharacterDevice()) await interrupted;
    return pasted.join("\n").trim() || null;
  }
  try {
    const episode = await serve({ scenario, ...flags, onTurn, onWarning: say });
    print(episode, servedText, { json });
    process.exitCode = episode.outcome === "undetermined" ? EXIT.inconclusive : EXIT.passed;
  } finally {
    end();
    for (const signal of SIGNALS) process.off(signal, end);
  }
}
