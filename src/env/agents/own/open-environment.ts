import type { CallPart } from "../../../core/transcript/transcript.js";
import type { OpenWorkspace } from "../folder/open-workspace.js";
import type { Environment } from "../tool-loop.js";

/** An environment for an agent that runs its own loop, so that what it is shown has to be watched. */
export interface OpenEnvironment extends Environment {
  /** Says that the model was sent this, at that position, by a way other than a tool of the environment's. */
  notice(text: string, position: number): void;
  /** Says that the message at a position was changed before the model saw it. */
  revise(position: number, before: string, after: string): void;
  /** Says that a call of the model's failed on its way to the world, with this error. */
  noteLost(call: CallPart, position: number, error: string): void;
  /** For an agent with a real folder. */
  workspace(): OpenWorkspace | undefined;
}
