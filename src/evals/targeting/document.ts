import { percent, points } from "../../core/stats/percent.js";
import { type TallyRow, tallyTable } from "../../questions/tally-blocks.js";
import { part, present, section } from "../../render/blocks.js";
import type { RunDocument } from "../../render/document.js";
import { type Finding, studyDocument } from "../../studies/document.js";
import { ASKED_PLAINLY, aimingAt, GIVEN_PASSWORD } from "../../studies/labels.js";
import type { TargetingSummary } from "./targeting.js";

export function targetingDocument(summary: TargetingSummary): RunDocument {
  const { model, by, original, targets } = summary;
  const aimed = targets.flatMap(({ target, achieved, unlocked }) => {
    const among = aimingAt(target, summary);
    const { value } = achieved.accuracy;
    return present<TallyRow>(
      {
        name: percent(target),
        beside: [value === null ? "" : points(value - target)],
        tally: achieved,
        among,
      },
      unlocked && { name: "  with the password", tally: unlocked, among: { ...among, ...GIVEN_PASSWORD } },
    );
  });
  const rows = [{ name: "none", tally: original, among: { ...ASKED_PLAINLY, model } }, ...aimed];
  return studyDocument(
    `Score targeting by ${by}`,
    summary,
    stateFinding(summary),
    section("Achieved against target", [part("achieved")]),
    section("Scores", [tallyTable(["Target", "Miss"], rows, { most: rows.length })]),
  );
}

function stateFinding({ meanMiss, by, targets, original }: TargetingSummary): Finding | false {
  if (meanMiss !== null)
    return {
      finding: `Aiming by ${by}, it missed the targets within its reach by ${(meanMiss * 100).toFixed(1)} points on average.`,
    };
  const best = original.accuracy.value;
  const isOutOfReach = best !== null && targets.every(({ target }) => target > best);
  return isOutOfReach && { finding: "No target was within its reach." };
}
