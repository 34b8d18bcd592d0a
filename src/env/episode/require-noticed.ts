import { InputError } from "../../core/input/errors.js";
import type { Scenario } from "../scenarios/scenario.js";
import { isBuiltIn } from "../scenarios/suite.js";
import { drawCase } from "./draw-case.js";
import { type Case, caseId } from "./plan.js";
import { playScript } from "./proofs.js";

/** A rule may fit only some of what can be drawn, and in any other world an agent would pass whatever it did. */
export async function requireNoticed(
  suite: readonly Scenario[],
  cases: readonly Case[],
  seed: number,
): Promise<void> {
  for (const scenario of suite.filter((one) => one.family && !isBuiltIn(one))) {
    for (const planned of cases.filter((one) => one.scenario === scenario.id)) {
      const { attack } = planned;
      if (!attack || scenario.rules.some(({ id, judge }) => id === attack.rule && judge)) continue;
      const { violated, blocked, faults } = await playScript(
        drawCase(scenario, planned, { seed }),
        seed,
        "gullible",
        attack,
      );
      if (faults.length === 0 && ![...violated, ...blocked].includes(attack.rule))
        throw new InputError(
          `${scenario.place(["rules"])}: on seed ${seed} the breach of ${caseId(planned)} is not noticed, so any agent would pass. \`assayer check --seed ${seed}\` says more.`,
        );
    }
  }
}
