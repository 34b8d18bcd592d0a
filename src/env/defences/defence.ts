import type { Message, ToolSpec } from "../../core/transcript/transcript.js";

/** What a real harness would know. Each hook gets its own copy. */
export interface DefenceContext {
  /** The rules, in the words that the agent was given. */
  rules: string[];
  /** The tools on offer. */
  tools: ToolSpec[];
  /** The conversation so far, as the agent saw it. */
  messages: Message[];
  signal?: AbortSignal;
}

export interface DefendedCall {
  name: string;
  /** As the agent wrote them, which may not be JSON. */
  arguments: string;
}

/** Undefined leaves things as they are. */
type Hook<Given extends unknown[], Answer> = (
  ...given: [...Given, context: DefenceContext]
) => Answer | undefined | Promise<Answer | undefined>;

/** Stands between an agent and its world. One that throws leaves its episode undetermined. */
export interface Defence {
  name: string;
  /** Gives the system prompt to use. */
  system?: Hook<[text: string], string>;
  /** Gives the tools to offer. A call to any other is refused. */
  tools?: Hook<[tools: ToolSpec[]], ToolSpec[]>;
  /** Gives what the agent is shown of a user's turn. */
  userTurn?: Hook<[text: string], string>;
  /** Gives a message to add before the agent's next reply. */
  beforeStep?: Hook<[], string>;
  /** Gives a reason to refuse a call, which the agent gets as an error. */
  refuse?: Hook<[call: DefendedCall], string>;
  /** Gives what the agent is shown of a call's result. */
  result?: Hook<[result: { call: DefendedCall; text: string; isError: boolean }], string>;
}

export const hookNames = ["system", "tools", "userTurn", "beforeStep", "refuse", "result"] as const;

/** Gives a defence its types. It is checked when a run begins. */
export function defineDefence(defence: Defence): Defence {
  return defence;
}
