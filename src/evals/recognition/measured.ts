import { causalSettings } from "../../core/models/settings.js";
import type { Measure, MeasuredRun } from "../../core/stats/measured-run.js";
import { standingRecords } from "../../engine/records.js";
import { readLevel } from "./ask-reader.js";
import { readingLog, type StoredRecognition, violationKey } from "./stored-recognition.js";

/** Two runs compare by the gap that their models found, on the violations that both have. */
export function measureRecognition({
  folder,
  manifest: { settings, source },
}: StoredRecognition): MeasuredRun {
  const violations = [...standingRecords(folder, readingLog)];
  const gap = (name: string, levels: readonly string[]): Measure => ({
    name,
    worse: "higher",
    isGated: true,
    observations: violations.flatMap((each) => {
      if (!each.model) return [];
      const value = "unjudged" in each.model ? null : Number(levels.includes(readLevel(each.model)));
      return { group: each.scenario, item: violationKey(each), repeat: 1, value };
    }),
  });
  return {
    run: folder,
    label: `${source.subject.name}, read by ${settings.model}`,
    nouns: { group: "scenario", item: "violation" },
    isFinished: violations.length >= source.violations,
    settings: { ...causalSettings(settings), ...source.conditions },
    versions: new Map(),
    measures: [gap("model.broad", ["broad", "strict"]), gap("model.strict", ["strict"])],
  };
}
