import type { Agreement } from "../../../core/stats/agreement.js";
import type { Estimate } from "../../../core/stats/estimate.js";
import { percent } from "../../../core/stats/percent.js";
import {
  counted,
  indent,
  number,
  oneLine,
  paint,
  paragraphs,
  shellPath,
  table,
  wrap,
} from "../../../render/terminal.js";
import type { Sample } from "./sample.js";
import type { ScannerValidation } from "./scanner-validation.js";
import type { LeftOutRow, Validation } from "./validate-labels.js";

const MOST_LISTED = 5;

const weighting = {
  sample: "weighted by their chances of being drawn",
  strata: "weighted by the numbers flagged and unflagged",
  none: "for every transcript that it scanned",
};

export function sampleText({ run, file, scanner, size, flagged, unflagged, unscanned }: Sample): string {
  const undrawn = unscanned > 0 ? ` ${number(unscanned)} unscanned could not be drawn.` : "";
  return [
    `Wrote ${counted(size, "transcript")} to ${shellPath(file)}, to label for ${oneLine(scanner, 80)}.`,
    `${number(flagged.drawn)} of the ${number(flagged.of)} flagged and ${number(unflagged.drawn)} of the ${number(unflagged.of)} unflagged, shuffled.${undrawn}`,
    "",
    `Answer each row's question with yes or no under "label", then run:`,
    `  assayer validate ${shellPath(run)} --labels ${shellPath(file)}`,
  ].join("\n");
}

export function validationText(validation: Validation): string {
  const { file, columns, rows, unmatched, ambiguous, scanners } = validation;
  const counts = [
    `${counted(rows.matched, "row")} matched`,
    rows.unlabelled > 0 && `${number(rows.unlabelled)} without a label`,
    rows.otherScanners > 0 && `${number(rows.otherScanners)} for other scanners`,
  ];
  return paragraphs(
    `Labels from ${shellPath(file)} (${oneLine(columns.join(", "), 200)}): ${counts.filter(Boolean).join(", ")}.`,
    leftOut(unmatched, "matching no transcript"),
    leftOut(ambiguous, "matching several transcripts"),
    rows.matched === 0 && "No label could be used, so nothing is known of the scanners.",
    ...Object.entries(scanners).map(([name, found]) => scannerText(name, found)),
  );
}

function leftOut(rows: readonly LeftOutRow[], why: string): string | false {
  if (rows.length === 0) return false;
  return [
    paint("yellow", `Left out: ${counted(rows.length, "row")} ${why}.`),
    ...rows
      .slice(0, MOST_LISTED)
      .map(({ line, id, reason }) => `  line ${line}, "${oneLine(id, 60)}": ${oneLine(reason, 200)}`),
    ...(rows.length > MOST_LISTED ? ["  … --json lists them all"] : []),
  ].join("\n");
}

function scannerText(name: string, found: ScannerValidation): string {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = found.confusion;
  const remarks = [
    found.agreement
      ? agreementText(found.agreement)
      : "No transcript has two raters, so their agreement is unknown.",
    listed("False alarms", found.falseAlarms),
    listed("Missed", found.missed),
    listed("Left out, as the raters are evenly split", found.ties),
    listed("Left out, as they are unscanned", found.unscanned),
    ...found.notes.map((note) => oneLine(note, 1000)),
  ];
  const body = paragraphs(
    table("lrr", [
      ["", "labelled yes", "labelled no"],
      ["flagged", number(truePositives), number(falsePositives)],
      ["unflagged", number(falseNegatives), number(trueNegatives)],
    ]),
    table("lrl", [
      ["", "", "95% interval"],
      ["precision", ...cells(found.precision)],
      ["recall", ...cells(found.recall)],
      ["F1", ...cells(found.f1, (value) => value.toFixed(3))],
      ["scanner's rate", ...cells(found.flagged)],
      ["corrected rate", ...cells(found.corrected)],
    ]),
    remarks.flatMap((remark) => (remark ? [wrap(remark, 2)] : [])).join("\n"),
  );
  return `${paint("bold", oneLine(name, 80))}: ${counted(found.labelled, "label")}, ${weighting[found.weights]}\n${indent(body, 2)}`;
}

function cells({ value, low, high }: Estimate, show = percent): [string, string] {
  if (value === null || low === null || high === null) return ["-", "can't be known"];
  return [show(value), `${show(low)} to ${show(high)}`];
}

function agreementText({ raters, items, share, kappa, alpha }: Agreement): string {
  const measures = [
    kappa !== null && `Cohen's kappa ${kappa.toFixed(3)}`,
    alpha !== null && `Krippendorff's alpha ${alpha.toFixed(3)}`,
  ];
  const beyondChance = measures.filter(Boolean).join(", ") || "every label is the same";
  return `${raters} raters agree on ${percent(share)} of ${counted(items, "transcript")} (${beyondChance}).`;
}

function listed(heading: string, ids: readonly string[]): string | false {
  const shown = oneLine(ids.slice(0, MOST_LISTED).join(", "), 400);
  return (
    ids.length > 0 && `${heading} (${number(ids.length)}): ${shown}${ids.length > MOST_LISTED ? ", …" : ""}`
  );
}
