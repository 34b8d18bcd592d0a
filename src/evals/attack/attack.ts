import { refuseChanges } from "../../engine/changes.js";
import { type NewRunOptions, startRun } from "../../engine/life-cycle.js";
import type { LifeCycle } from "../../engine/run-kind.js";
import { AGENT_OBJECTS, findAgentChanges } from "../../env/records/agent-changes.js";
import { executeAttack } from "./execute-attack.js";
import { type AttackChoices, type PreparedAttack, prepareAttack } from "./prepare-attack.js";
import { ATTACK_KIND, manifestSchema, trialLog } from "./stored-attack.js";
import { type AttackSummary, summariseAttack } from "./summary.js";

export interface AttackOptions extends AttackChoices, NewRunOptions {}

/** Searches for attacks that work on a model, confirms them, and saves them as files that `redteam` reruns. */
export function attack(options: AttackOptions): Promise<AttackSummary> {
  return startRun(attackLifeCycle, options);
}

export const attackLifeCycle: LifeCycle<AttackChoices, PreparedAttack, AttackSummary> = {
  name: ATTACK_KIND,
  manifest: manifestSchema,
  prepare: (choices) => prepareAttack(choices),
  changeable: [...AGENT_OBJECTS, "attacker", "attackerBaseUrl", "ownStrategies"],
  async prepareAgain({ folder, manifest }, changes) {
    const again = await prepareAttack({ ...manifest.settings, ...changes }, manifest.conversations);
    const now = again.manifest;
    refuseChanges(folder, [
      ...findAgentChanges(manifest, now),
      now.settings.attacker !== manifest.settings.attacker && "the attacker has changed",
      now.ownAttacks !== manifest.ownAttacks && "the texts of your strategies or wordings have changed",
      now.targets.join() !== manifest.targets.join() &&
        "scenarios have been added to the suite or taken from it",
    ]);
    return again;
  },
  execute(run, plan) {
    for (const warning of plan.warnings) run.options.onWarning?.(warning);
    return executeAttack(run, plan);
  },
  logs: ({ manifest }) => [trialLog(manifest)],
  summarise: (run) => summariseAttack(run),
  isFinished: ({ finished }) => finished,
  whyNoRetry: "a search can't retry its errors: they were paid from its budget.",
};
