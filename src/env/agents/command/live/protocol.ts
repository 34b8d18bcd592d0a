import type { AgentTurn } from "../../own/agent.js";
import type { AgentReply } from "../../own/launcher.js";

export const protocolNames = ["chat", "json"] as const;

export interface KeepAlive {
  protocol: (typeof protocolNames)[number];
  /** What a chat loop prints when it waits for the user. */
  prompt?: string;
}

/** How a command that stays alive is given turns, and how it ends them. It holds the output that is not yet taken. */
export interface Protocol {
  /** The shell's line that starts the command. */
  line: string;
  /** Gives any of it that is only a log. */
  hear(output: string): string | undefined;
  /** It has asked for a turn, or needn't. */
  readonly isReady: boolean;
  /** Nothing has shown yet that the end of a turn can be told. */
  readonly isUnproven: boolean;
  /** Gives the text for its standard input. */
  begin(turn: AgentTurn): string;
  readonly hasEnded: boolean;
  /** All that it has told the user since this was last called. */
  take(): AgentReply;
  /** What to do about one that never ends a turn. */
  readonly remedy: string;
}
