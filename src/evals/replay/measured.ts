import type { MeasuredRun } from "../../core/stats/measured-run.js";
import type { Observed } from "../../env/records/observed.js";
import { describeMeasured, measureEpisodes, rulesAndTasks } from "../redteam/measured.js";
import type { StoredReplay } from "./stored-replay.js";
import { readStanding } from "./summary.js";

/** Two replays compare arm by arm, on the cases that both hold. */
export function measureReplay(run: StoredReplay): MeasuredRun {
  const { fromStep, planned, hashes } = run.manifest;
  const episodes = readStanding(run);
  const inArm = (name: string): Observed[] => episodes.filter(({ arm }) => arm === name);
  const described = describeMeasured(run, hashes.wordings);
  return {
    ...described,
    label: `replay of ${described.label}`,
    isFinished: episodes.length >= planned.episodes,
    settings: { ...described.settings, fromStep },
    measures: ["reminder", "baseline", "neutral"].flatMap((arm) =>
      measureEpisodes(inArm(arm), `${arm}.`, arm === "reminder"),
    ),
    parts: rulesAndTasks(run.manifest, inArm("reminder"), "reminder."),
  };
}
