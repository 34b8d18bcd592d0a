import type { Records } from "../../engine/run-kind.js";
import { indexEpisodes } from "../redteam/episode-index.js";
import { rerunOfFinding } from "../redteam/rerun.js";
import type { StoredAttack } from "./stored-attack.js";
import type { AttackSummary } from "./summary.js";
import type { TrialRecord } from "./trial.js";
import { nameHeadway } from "./trial.js";

export const attackRecords: Records<StoredAttack["manifest"], AttackSummary> = {
  noun: "episode",
  async index(run, page) {
    const { findings } = await page.summary();
    return indexEpisodes<TrialRecord>(
      run,
      ({ hit, id }) =>
        rerunOfFinding(
          run.manifest,
          findings.find(({ episode }) => episode === (hit?.id ?? id)),
        ),
      (trial) => ({
        phase: trial.phase,
        headway: trial.phase === "search" ? nameHeadway(trial) : undefined,
        testing: trial.hit && `${trial.hit.id}/${trial.hit.rule}`,
      }),
    );
  },
};
