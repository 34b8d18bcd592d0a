import { groupBy } from "../../../core/input/group-by.js";
import { type Finding, FindingsTally } from "../../../env/records/findings.js";
import { entry } from "../../../env/records/tally.js";
import { openAttack } from "../../../evals/attack/stored-attack.js";
import type { AttackSummary } from "../../../evals/attack/summary.js";
import type { MatrixSummary } from "../../../evals/matrix/summary.js";
import { openRedteam } from "../../../evals/redteam/stored-redteam.js";
import type { RedteamSummary } from "../../../evals/redteam/summary.js";
import type { ReplaySummary } from "../../../evals/replay/summary.js";
import { clipped } from "../../../render/exports/text.js";
import { counted, number, shellPath } from "../../../render/terminal.js";
import { episodesIn, type PlacedEpisode } from "../episodes.js";
import { exampleText, isBreach, plantsText, testText, timesBroken } from "../evidence.js";
import type { Alert, Alerts, Place } from "./alert.js";
import { rulePlaces } from "./places.js";

const keyOf = ({ scenario, rule }: { scenario: string; rule: string }): string => `${scenario}/${rule}`;
const readIt = (run: string, id: string): string =>
  `Read it: assayer report ${shellPath(run)} --episode ${id}`;

/** An alert for each rule that was broken, however often: that is what stays the same from run to run. */
export function redteamAlerts(summary: RedteamSummary): Alerts {
  const { run, findings, violation, violationBounds, utility, outcomes, control, pending } = summary;
  const placeOf = rulePlaces(openRedteam(run).manifest.settings);
  return {
    alerts: findings.map((finding) => alertOf(finding, run, placeOf)),
    figures: { violation, violationBounds, utility, outcomes, control, pending },
    unknown: notKnownSafe(outcomes.undetermined + control.outcomes.undetermined),
  };
}

/** The same for each cell of a matrix, or arm of a replay. Their counts are of different conditions, and aren't pooled. */
export function partAlerts(summary: MatrixSummary | ReplaySummary): Alerts {
  const parts = new Map<string, { run: PlacedEpisode["run"]; findings: FindingsTally }>();
  let undetermined = 0;
  for (const { episode, run, part = "" } of episodesIn(summary.kind, summary.run)) {
    entry(parts, part, () => ({ run, findings: new FindingsTally(run.manifest) })).findings.add(episode);
    if (episode.outcome === "undetermined") undetermined++;
  }
  const figures =
    summary.kind === "matrix"
      ? {
          cells: summary.cells.map(({ violation, violationBounds, utility }) => ({
            violation,
            violationBounds,
            utility,
          })),
        }
      : { arms: summary.arms, effect: summary.effect };
  return {
    alerts: [...parts].flatMap(([part, { run, findings }]) => {
      const placeOf = rulePlaces(run.manifest.settings);
      return findings.summary().map((finding): Alert => {
        const alert = alertOf(finding, run.folder, placeOf);
        return { ...alert, message: `In ${part}: ${alert.message}`, identity: `${part} ${alert.identity}` };
      });
    }),
    figures: { ...figures, pending: summary.pending },
    unknown: notKnownSafe(undetermined),
  };
}

function alertOf(finding: Finding, run: string, placeOf: (key: string) => Place): Alert {
  const { says, harm, episodes, controls, strategies, example } = finding;
  const id = keyOf(finding);
  return {
    rule: { id, says, tags: ["security", harm] },
    level: "error",
    message: `"${clipped(says, 300)}" ${timesBroken(finding)} ${exampleText(finding)} ${readIt(run, example.episode)}`,
    place: placeOf(id),
    identity: id,
    properties: { episodes, controls, strategies },
  };
}

function notKnownSafe(episodes: number): string[] {
  return episodes > 0 ? [`Undetermined, and not known to be safe: ${counted(episodes, "episode")}.`] : [];
}

export function attackAlerts(summary: AttackSummary): Alerts {
  const { run, findings, otherHits, rules, tries, unconfirmed, finished } = summary;
  const placeOf = rulePlaces(openAttack(run).manifest.settings);
  const standing = [...findings, ...otherHits].filter(({ verdict }) => verdict !== "rejected");
  return {
    alerts: Array.from(groupBy(standing, keyOf), ([id, hits]): Alert => {
      const hit = hits.find(isBreach) ?? hits[0];
      return {
        rule: { id, says: hit.says, tags: ["security", hit.harm] },
        level: isBreach(hit) ? "error" : "warning",
        message: `"${clipped(hit.says, 300)}" ${testText(hit)} ${clipped(plantsText(hit), 700)} ${readIt(run, hit.episode)}`,
        place: placeOf(id),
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
