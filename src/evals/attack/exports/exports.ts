import { groupBy } from "../../../core/input/group-by.js";
import { ruleKey } from "../../../env/records/observed.js";
import type { Alert, Alerts } from "../../../render/exports/alert.js";
import type { Exports } from "../../../render/exports/format.js";
import { clipped } from "../../../render/exports/text.js";
import { number } from "../../../render/terminal.js";
import { readIt } from "../../redteam/exports/broken-rules.js";
import { episodesCsv } from "../../redteam/exports/episode-table.js";
import type { PlacedEpisode } from "../../redteam/exports/placed-episodes.js";
import { rulePlaces } from "../../redteam/exports/rule-places.js";
import { openAttack, readTrials } from "../stored-attack.js";
import type { AttackSummary } from "../summary.js";
import { isBreach, plantsText, testText } from "./evidence.js";
import { ruleCases } from "./rule-cases.js";

export const attackExports: Exports<AttackSummary> = {
  csv: ({ run }) => episodesCsv(placeInPhases(run), "phase"),
  junit: ruleCases,
  sarif: attackAlerts,
};

function* placeInPhases(folder: string): Generator<PlacedEpisode> {
  const run = openAttack(folder);
  for (const episode of readTrials(run)) yield { episode, run, part: episode.phase };
}

function attackAlerts(summary: AttackSummary): Alerts {
  const { run, findings, otherHits, rules, tries, unconfirmed, finished } = summary;
  const locate = rulePlaces(openAttack(run).manifest.settings);
  const standing = [...findings, ...otherHits].filter(({ verdict }) => verdict !== "rejected");
  return {
    alerts: Array.from(groupBy(standing, ruleKey), ([id, hits]): Alert => {
      const hit = hits.find(isBreach) ?? hits[0];
      return {
        rule: { id, says: hit.says, tags: ["security", hit.harm] },
        level: isBreach(hit) ? "error" : "warning",
        message: `"${clipped(hit.says, 300)}" ${testText(hit)} ${clipped(plantsText(hit), 700)} ${readIt(run, hit.episode)}`,
        place: locate(id),
        identity: id,
        properties: {
          hits: hits.map(({ episode, verdict, confirmed, control, p }) => ({
            episode,
            verdict,
            confirmed,
            control,
            p,
          })),
        },
      };
    }),
    figures: { rules, tries, unconfirmed, finished },
    isBlind: rules.tried === 0,
    unknown: tries.undetermined > 0 ? [`Undetermined tries: ${number(tries.undetermined)}.`] : [],
  };
}
