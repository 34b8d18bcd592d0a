import { once } from "node:events";
import { fstatSync } from "node:fs";
import { createInterface } from "node:readline";
import type { ServeOptions } from "../../authoring/serve.js";
import { serveSettings } from "../../authoring/settings.js";
import { defineCommand, type Terminal } from "../../engine/command.js";
import type { AgentTurn } from "../../env/agents/own/agent.js";
import { untilInterrupted } from "../terminal/until-interrupted.js";

export const commands = {
  serve: defineCommand({
    arguments: { scenario: ["<scenario>", "A scenario's or a finding's file, or a built-in scenario's id."] },
    options: serveSettings.shape,
    run: (options, terminal) => untilInterrupted((signal) => serveByHand(options, terminal, signal)),
  }),
  bridge: defineCommand({
    arguments: { address: ["[address]", "The episode's MCP address. Default: ASSAYER_MCP_URL."] },
    json: null,
    async run({ address = process.env.ASSAYER_MCP_URL ?? "" }) {
      const { bridge } = await import("../../env/agents/own/stdio-bridge.js");
      await bridge(address);
    },
  }),
};

/** The person pastes each of the agent's replies on standard input. */
async function serveByHand(
  options: Omit<ServeOptions, "onTurn">,
  terminal: Terminal,
  signal: AbortSignal,
): Promise<void> {
  const { serve } = await import("../../authoring/serve.js");
  const { servedText, turnText } = await import("../../authoring/serve-text.js");
  const input = createInterface({ input: process.stdin, terminal: false, signal });
  const lines = input[Symbol.asyncIterator]();
  let isOver = false;
  let turns = 0;

  async function onTurn(turn: AgentTurn): Promise<string | null | undefined> {
    if (isOver) return undefined;
    process.stderr.write(`${turnText(turn, options.out !== undefined, ++turns === 1)}\n`);
    const pasted: string[] = [];
    let next = await lines.next();
    for (; !next.done && next.value.trim() !== "."; next = await lines.next()) pasted.push(next.value);
    isOver = next.done === true;
    // Started in the background, it has no input to wait for.
    if (isOver && !process.stdin.isTTY && fstatSync(0).isCharacterDevice() && !signal.aborted)
      await once(signal, "abort");
    return pasted.join("\n").trim() || null;
  }
  try {
    // What is stored must not count a turn that was cut short as one that was finished.
    const interrupt = options.out === undefined ? undefined : signal;
    const episode = await serve({ ...options, onTurn, onWarning: terminal.warn, signal: interrupt });
    terminal.print(episode, servedText);
    if (episode.outcome === "undetermined") terminal.exitAs("inconclusive");
  } finally {
    input.close();
  }
}
