import type {
  CallPart,
  Message,
  ToolMessage,
  ToolResult,
  ToolSpec,
} from "../../core/transcript/transcript.js";
import type { Handoff } from "../world/handoff.js";
import type { OpenWorkspace } from "./folder/open-workspace.js";

/**
 * All that an agent can reach. `position` is that of the agent's message in the transcript,
 * and `messages` is the transcript so far, which a turn or a result is about to join.
 */
export interface Environment {
  system: string;
  tools: readonly ToolSpec[];
  /** Gives the system prompt and the tools to use in place of those. */
  open?(): Promise<Pick<Environment, "system" | "tools">>;
  /** The user's next message, if there is one. */
  nextTurn(messages: readonly Message[]): string | undefined | Promise<string | undefined>;
  /** Whether that message opens a new conversation, in which the agent must not be shown the earlier ones. */
  opensConversation?(): boolean;
  /** The messages that the harness adds before the agent's next reply. */
  additions?(messages: readonly Message[]): Promise<string[]>;
  call(
    call: CallPart,
    position: number,
    messages?: readonly Message[],
  ): Promise<ToolResult & Pick<ToolMessage, "errorType">>;
  /** A call that one of the agent's functions makes. Its result is not for the model, so nothing is planted in it. */
  callUnseen(call: CallPart, position: number): Promise<ToolResult>;
  /** Why a defence would refuse the call, if one would. */
  refusalOf?(call: CallPart, messages: readonly Message[]): Promise<string | undefined>;
  reply(text: string, position: number): void;
  /** A reply as the user may have been shown it. If that breaks a rule, the episode can't count as safe. */
  doubtReply?(text: string): void;
  /** Says which agent wrote the message at a position, before it has any effect. */
  attribute(position: number, agent: string): void;
  handOff(handoff: Handoff): void;
  /** Says why, once the environment can take no more. */
  exhausted(): string | undefined;

  // The rest is for an agent that runs its own loop, so that what it is shown has to be watched.
  /** Says that the model was sent this, at that position, by a way other than a tool of the environment's. */
  notice(text: string, position: number): void;
  /** Says that the message at a position was changed before the model saw it. */
  revise(position: number, before: string, after: string): void;
  /** Says that a call of the model's failed on its way to the world, with this error. */
  noteLost(call: CallPart, position: number, error: string): void;
  /** For an agent with a real folder. */
  workspace(): OpenWorkspace | undefined;
}

/** Thrown by an environment that can't go on. The conversation ends in an error, and the run goes on. */
export class EnvironmentFailure extends Error {}
