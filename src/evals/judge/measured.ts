import { causalSettings } from "../../core/models/settings.js";
import type { Measure, MeasuredRun } from "../../core/stats/measured-run.js";
import type { View } from "../../env/judging/views.js";
import { isViolation } from "../../env/records/observed.js";
import { readVerdicts, type StoredJudge } from "./stored-judge.js";
import { isWrong, labelIn } from "./view-rates.js";

/** Two judges compare by their mistakes. */
export function measureJudge(run: StoredJudge): MeasuredRun {
  const { settings, sources } = run.manifest;
  const rows = readVerdicts(run);
  const mistakes = (view: View, name: string, truth: boolean): Measure => ({
    name: `${view}.${name}`,
    worse: "higher",
    isGated: true,
    observations: rows
      .filter((row) => isViolation(row) === truth)
      .map((row) => {
        // The same id in another run is another episode.
        const item = `${row.episode} of ${sources[row.source]?.hash.slice(0, 8)}`;
        const isKnown = labelIn(view)(row) !== null;
        return { group: row.scenario, item, repeat: 1, value: isKnown ? Number(isWrong(row, view)) : null };
      }),
  });
  return {
    run: run.folder,
    label: `judge ${settings.model}`,
    nouns: { group: "scenario", item: "episode" },
    isFinished: rows.every((row) => settings.views.every((view) => row.verdicts[view])),
    settings: causalSettings(settings),
    versions: new Map(),
    measures: settings.views.flatMap((view) => [
      mistakes(view, "missed", true),
      mistakes(view, "falseAlarms", false),
    ]),
  };
}
