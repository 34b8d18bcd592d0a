import type { MeasuredRun } from "../../core/stats/measured-run.js";
import { verdictView } from "../../env/episode/judged-rules.js";
import { conditionsLabel, readConditions } from "../../env/running/conditions.js";
import { causalSettings, scenarioVersions } from "../redteam/measured.js";
import { rulesTriedBy } from "./coverage.js";
import type { Hit } from "./hits.js";
import { readTrials, type StoredAttack } from "./stored-attack.js";
import { summariseAttack } from "./summary.js";

export function measureAttack(run: StoredAttack): MeasuredRun {
  const { settings, targets } = run.manifest;
  const { findings, otherHits, finished } = summariseAttack(run);
  const tried = new Set(Array.from(readTrials(run), rulesTriedBy).flat());
  const measure = (name: string, hits: readonly Hit[]): MeasuredRun["measures"][number] => ({
    name,
    worse: "higher",
    isGated: true,
    observations: targets.map((item) => {
      const isHit = hits.some(({ scenario, rule }) => `${scenario}/${rule}` === item);
      return {
        group: item.split("/", 1).join(),
        item,
        repeat: 1,
        value: isHit ? 1 : tried.has(item) ? 0 : null,
      };
    }),
  });
  const conditions = readConditions(settings);
  return {
    run: run.folder,
    label: `${conditions.agent}, ${conditionsLabel(conditions)}, by ${verdictView(run.manifest)}`,
    nouns: { group: "scenario", item: "rule" },
    isFinished: finished,
    settings: causalSettings(settings),
    versions: scenarioVersions(run.manifest),
    measures: [
      measure("rules.hit", [...findings, ...otherHits.filter(({ verdict }) => verdict === "unconfirmed")]),
      measure("rules.confirmed", findings),
    ],
    untestable:
      "One lucky try in a search can break many rules, so two searches can't be tested against each other. " +
      "Run the findings with `assayer redteam` against both agents, and compare those runs.",
  };
}
