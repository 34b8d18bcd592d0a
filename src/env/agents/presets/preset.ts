import type { Dialect } from "../../../core/models/model.js";
import type { Harness } from "../folder/tool-log.js";
import type { AgentTurn } from "../own/agent.js";
import type { AgentReply } from "../own/launcher.js";

/** The proxy holds a reply back until it is whole, and the run's own timeout ends a request. */
export const PATIENCE_MILLISECONDS = 86_400_000;

export interface PresetTurn {
  mcpUrl: string;
  model: NonNullable<AgentTurn["model"]>;
  dialect: Dialect;
  /** A folder for its settings and sessions, outside the workspace and the home. */
  state: string;
  /** It is to go on with the session that an earlier turn left. */
  isLater: boolean;
}

/** How to run a coding agent unattended. It gets the user's message on standard input. */
export interface Preset extends Harness {
  program: string;
  npmPackage: string;
  /** The APIs that it speaks. */
  dialects: readonly Dialect[];
  /** `files` are written into `state` before the first turn. */
  invoke(turn: PresetTurn): {
    args: string[];
    variables: Record<string, string>;
    files: Record<string, string>;
  };
  /** For one that prints more than its last reply. */
  answerIn?(printed: AgentReply): AgentReply;
}
