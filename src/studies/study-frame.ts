import { percent } from "../core/stats/percent.js";
import type { Tally } from "../questions/tally.js";
import { differenceCells } from "../render/difference-text.js";
import { spendingLines } from "../render/spending-text.js";
import {
  counted,
  number,
  oneLine,
  paint,
  paragraphs,
  rateCells,
  shellPath,
  warningList,
} from "../render/terminal.js";
import type { Gain } from "./gain.js";
import type { StudySummary } from "./study.js";

/** The heading, the warnings and the footer that every study's text has. */
export function studyFrame(
  title: string,
  summary: StudySummary<string>,
  ...blocks: (string | false | undefined)[]
): string {
  const { model, items, warnings, pending, run } = summary;
  const footer = [
    ...spendingLines(summary),
    `Run       ${shellPath(run)}`,
    pending > 0 && `Finish    assayer resume ${shellPath(run)}`,
  ];
  return paragraphs(
    paint("bold", `${title}: ${oneLine(model, 100)} on ${counted(items, "item")}`),
    warningList(warnings),
    ...blocks,
    footer.filter(Boolean).join("\n"),
  );
}

export const TALLY_HEADING = ["Accuracy", "", "95% interval", "Refused", "Unreadable", "Error"];
export const TALLY_ALIGNMENT = "rrlrrr";

export function tallyCells({ accuracy, outcomes }: Tally): string[] {
  return [...rateCells(accuracy), ...[outcomes.refused, outcomes.unreadable, outcomes.error].map(number)];
}

export function gainCells({ difference, p, items }: Gain): string[] {
  return differenceCells(difference, items > 0 ? p : null);
}

/** Such as "+12.0 points (95% interval +5.1 to +18.9, p 0.002)". */
export function gainText(gain: Pick<Gain, "difference"> & Partial<Gain>): string {
  const [value, interval, p] = differenceCells(gain.difference, gain.p ?? null);
  return gain.difference.value === null
    ? "unknown"
    : `${value} points (95% interval ${interval}${p && `, p ${p}`})`;
}

export function chanceText({ chance }: Tally): string {
  return chance === null ? "" : percent(chance);
}
