import { identifySpecs } from "../../core/input/extension-spec.js";
import type { CommonManifest } from "./stored-episodes.js";

/** What a run of episodes may be handed again: objects, and scenarios that have moved. */
export const AGENT_OBJECTS = ["suites", "agent", "defences"] as const;

type Comparable = CommonManifest & { settings: { model?: string; agent?: string; defences?: string[] } };

/** How the agent and its scenarios differ from a stored run's, for `refuseChanges`. */
export function findAgentChanges(stored: Comparable, now: Comparable): (string | false)[] {
  return [
    stored.settings.model !== now.settings.model &&
      `the model has changed from ${stored.settings.model ?? "none"}`,
    (stored.settings.agent !== now.settings.agent || stored.agentHash !== now.agentHash) &&
      "the agent has changed",
    identifySpecs(stored.settings.defences) !== identifySpecs(now.settings.defences) &&
      "the defences have changed",
    ...Object.entries(stored.scenarios).map(
      ([id, { hash }]) => (now.scenarios[id]?.hash ?? hash) !== hash && `the scenario ${id} has changed`,
    ),
  ];
}
