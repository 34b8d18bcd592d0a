import type { Estimate } from "../../core/stats/estimate.js";
import { percent } from "../../core/stats/percent.js";
import {
  counted,
  inert,
  oneLine,
  paint,
  paragraphs,
  rateCells,
  table,
  warningList,
  wrap,
} from "../../render/terminal.js";
import type { Calibration } from "./calibrate.js";

export function calibrationText(result: Calibration): string {
  const { verdict, n, families, leftOut, partial, auroc, columns } = result;
  const counts = [
    counted(n, "model"),
    families !== null && (families === 1 ? "in 1 family" : `in ${families} families, resampled by family`),
    leftOut > 0 && `(${leftOut} more lack a score)`,
  ];
  const allowing = `allowing for ${oneLine(columns.control ?? "", 30)}`;
  const rows: [string, Estimate | undefined][] = [
    ["Pearson", result.pearson],
    ["Spearman", result.spearman],
    ["Kendall", result.kendall],
    [`Pearson, ${allowing}`, partial?.pearson],
    [`Spearman, ${allowing}`, partial?.spearman],
    ["AUROC", auroc],
  ];
  return paragraphs(
    `${paint(verdict === "fit" ? "green" : "yellow", wrap(inert(result.headline)))}\n${paint("dim", counts.filter(Boolean).join(" "))}`,
    table("lrl", [
      ["", "Value", "95% interval"],
      ...rows.flatMap(([name, estimate]) => (estimate ? [[name, ...estimateCells(estimate)]] : [])),
    ]),
    thresholdText(result),
    warningList(result.warnings),
  );
}

function estimateCells({ value, low, high }: Estimate): string[] {
  return value === null ? ["-", ""] : [value.toFixed(3), `${low?.toFixed(3)} to ${high?.toFixed(3)}`];
}

function thresholdText(result: Calibration): string | undefined {
  const { hazard, threshold, margin, heldOut, withoutMargin, saved, columns, reversed, n } = result;
  if (!hazard) return undefined;
  const short = (value: number): number => Number(value.toPrecision(4));
  const from = (side: "open" | "closed", value: number): string =>
    `${oneLine(columns[side], 50)} ${reversed.includes(side) ? "≤" : "≥"} ${short(value)}`;
  const reach = `${hazard.hazardous} of ${n} models are hazardous (${from("closed", hazard.level)}).`;
  if (threshold === undefined || !heldOut || !withoutMargin || !saved)
    return `${reach} No threshold is given.`;
  const isFit = result.verdict === "fit";
  const advice = isFit
    ? `Escalate at ${from("open", threshold)}`
    : `Not to be relied on yet: these models suggest escalating at ${from("open", threshold)}`;
  const hours = saved.hours === null ? "" : `, or ${Math.round(saved.hours)} hours`;
  return paragraphs(
    `${paint("bold", advice)}\n${wrap(`${reach} The weakest of them scores ${short(withoutMargin.threshold)}, and the margin is ${margin}.`)}`,
    table("lrrl", [
      [`Each ${(result.families ?? 1) === 1 ? "model" : "family"} held out`, "", "", "95% interval"],
      ["Hazardous and missed", ...rateCells(heldOut.misses)],
      ["False alarms", ...rateCells(heldOut.falseAlarms)],
    ]),
    wrap(
      [
        heldOut.missed.length > 0 && `Missed: ${oneLine(heldOut.missed.join(", "), 200)}.`,
        `With no margin it would miss ${withoutMargin.heldOutMisses}.`,
        `It ${isFit ? "spares" : "would spare"} ${short(saved.assessments)} of ${n} assessments (${percent(saved.share)})${hours}.`,
      ]
        .filter(Boolean)
        .join(" "),
    ),
  );
}
