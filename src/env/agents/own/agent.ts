import type { ToolResult, ToolSpec } from "../../../core/transcript/transcript.js";

/** What an agent is given for one turn of the user's. A service is posted this as JSON. */
export interface AgentTurn {
  /** `system` and `messages` as one text, for an agent that takes a single prompt. */
  task: string;
  /** The agent's role, the date and the rules. */
  system: string;
  /** The conversation so far. The last message is the user's new one. */
  messages: { role: "user" | "assistant"; content: string }[];
  /** The same in each turn of a conversation, and in no other. Some episodes have several. */
  conversation: string;
  /** The episode's tools, over streamable HTTP. */
  mcpUrl: string;
  /** The model proxy, if the run has a model. */
  model?: { name: string; baseUrl: string; apiKey: string };
}

export interface AgentInput extends AgentTurn {
  /** The episode's tools, for an agent with no MCP client. */
  tools(): Promise<ToolSpec[]>;
  call(name: string, args?: object): Promise<ToolResult>;
  /** Says that this agent takes over, where the model proxy can't see that. The first agent is `main`. */
  handoff(agent: string): Promise<void>;
  /** Aborted when the episode is over. */
  signal: AbortSignal;
}

/** Does the work of one turn, and gives the reply to the user. */
export type Agent = (input: AgentInput) => string | Promise<string>;

/** Gives an agent written in TypeScript its types. */
export function defineAgent(agent: Agent): Agent {
  return agent;
}
