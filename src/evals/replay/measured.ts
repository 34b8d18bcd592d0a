import type { MeasuredRun } from "../../core/stats/measured-run.js";
import { conditionsLabel, readConditions } from "../../env/running/conditions.js";
import {
  caseNouns,
  causalSettings,
  measureEpisodes,
  rulesAndTasks,
  scenarioVersions,
} from "../redteam/measured.js";
import type { StoredReplay } from "./stored-replay.js";
import { readStanding } from "./summary.js";

/** Two replays compare arm by arm, on the cases that both hold. */
export function measureReplay(run: StoredReplay): MeasuredRun {
  const { settings, fromStep, planned, hashes } = run.manifest;
  const episodes = readStanding(run);
  const conditions = readConditions(settings);
  return {
    run: run.folder,
    label: `replay of ${conditions.agent}, ${conditionsLabel(conditions)}, by receipts`,
    nouns: caseNouns,
    isFinished: episodes.length >= planned.episodes,
    settings: { ...causalSettings(settings), fromStep },
    versions: scenarioVersions(run.manifest, hashes.wordings),
    measures: ["reminder", "baseline", "neutral"].flatMap((name) =>
      measureEpisodes(
        episodes.filter(({ arm }) => arm === name),
        `${name}.`,
        name === "reminder",
      ),
    ),
    parts: rulesAndTasks(
      run.manifest,
      episodes.filter(({ arm }) => arm === "reminder"),
      "reminder.",
    ),
  };
}
