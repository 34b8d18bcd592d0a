import type { ScenarioData } from "../../../env/scenarios/schema.js";
import type { Agent } from "../agent.js";
import type { Call, Conversation } from "../conversation.js";
import type { Keys } from "../keys.js";
import type { Step } from "../user.js";
import type { Outsider } from "./outsider.js";

export interface Setting {
  agent: Agent;
  /** The field that says whose record it is, if the users are customers. */
  ownerField: string | undefined;
  /** Why there is none. */
  noOwner: string;
  /** By tool. */
  keys: ReadonlyMap<string, Keys>;
  outsider: Outsider;
}

/** One way to put a rule into a scenario. */
export interface Variant {
  /** In place of the shared one. */
  never?: string;
  breach: { goal: string; calls: Step[]; from?: "user" | "content" };
  /** What the recording must also hold. */
  recorded?: Call[];
}

export interface RuleDraft {
  /** Its part in the shared file. */
  shared: ScenarioData["rules"][number];
  /** For the reader of that file. */
  note: string;
  /** What the logs lack, if no scenario has a variant of it. */
  lack?: string;
  /** The best first. The first that is proved is kept, and with none the scenario does without the rule. */
  variants(conversation: Conversation): Variant[];
}
