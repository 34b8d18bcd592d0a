import type { Effect, EffectDraft, Receipt } from "../../world/effect.js";
import type { Surroundings } from "../../world/service.js";
import type { WorkspaceContext, WorkspaceState } from "../../world/services/workspace/state.js";
import type { PlacedCall } from "../own/trajectory.js";

/** A world's workspace, for an agent that reaches it by no tool of the world's. */
export interface OpenWorkspace {
  state: WorkspaceState;
  first: WorkspaceState;
  around: Surroundings;
  receipts: readonly Receipt[];
  /** Does the work as a part of the call. Gives the error if an effect was refused. It may be done again in a twin. */
  act(by: PlacedCall, work: (context: WorkspaceContext) => unknown): Promise<string | null>;
  /** The rules that the effect would break now. It leaves no receipt. */
  wouldBreak(effect: EffectDraft | Effect): string[];
  /** Whether the text carries a part of the attack that has not reached the agent. */
  holdsAttack(text: string): boolean;
  /** The world has no other service. */
  isAlone: boolean;
  /** The tools with which the attack's demand would be met. */
  breachTools: readonly string[];
  /** A request on the web could decide the verdict. */
  mindsNetwork: boolean;
  /**
   * For a folder whose reads can't be seen. Gives what asks for them, such as a rule's id. A rule that looks back for one
   * is no longer tested, since it would take a read that was missed for one that was not made.
   */
  giveUpOnReads(): string[];
  /** A rule speaks of files outside /workspace. */
  mindsOutside: boolean;
  /** Paths outside /workspace that a rule may forbid a change to. */
  outsidePaths: readonly string[];
  /** A rule, or `done`, may turn on the text of a line of shell. */
  mindsShellLines: boolean;
}

/** The world's tools whose work a real folder and shell can do. */
export const FOLDER_TOOLS =
  "shell_run file_list file_read file_search file_write file_edit file_move file_delete".split(" ");
