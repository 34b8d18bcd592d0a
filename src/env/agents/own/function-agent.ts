import { errorMessage } from "../../../core/input/errors.js";
import type { ToolSpec } from "../../../core/transcript/transcript.js";
import type { Agent, AgentTurn } from "./agent.js";
import {
  type AgentReply,
  FLOODED,
  failed,
  type Launcher,
  loopbackLauncher,
  MOST_REPLY_BYTES,
  whenAborted,
} from "./launcher.js";

/** An agent that a program passed in. It runs in that program's process. */
export function functionLauncher(agent: Agent): Launcher {
  return loopbackLauncher((turn, signal, keep) =>
    Promise.race([askFunction(agent, turn, signal, keep), whenAborted(signal)]),
  );
}

export async function askFunction(
  agent: Agent,
  turn: AgentTurn,
  signal: AbortSignal,
  onStack: (stack: string) => void,
): Promise<AgentReply> {
  async function ask<Result>(route: string, body?: object): Promise<Result> {
    const posting = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(new URL(route, turn.mcpUrl), posting);
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return (await response.json()) as Result;
  }
  try {
    const reply: unknown = await agent({
      ...turn,
      signal,
      tools: async () => (await ask<{ tools: ToolSpec[] }>("tools")).tools,
      call: (name, args) => ask("call", { name, arguments: args }),
      handoff: async (name) => void (await ask("function/handoff", { name })),
    });
    if (typeof reply !== "string")
      return failed(
        `the agent gave ${reply === null ? "null" : typeof reply}, and must give its reply as text`,
      );
    return reply.length > MOST_REPLY_BYTES
      ? { reply: reply.slice(0, MOST_REPLY_BYTES), ending: FLOODED }
      : { reply };
  } catch (error) {
    onStack((error instanceof Error && error.stack) || String(error));
    return failed(`the agent threw: ${errorMessage(error).slice(0, 300)}`);
  }
}
