import { type TallyRow, tallyTable } from "../../questions/tally-blocks.js";
import { section } from "../../render/blocks.js";
import type { RunDocument } from "../../render/document.js";
import { changeTable, elicitationDocument } from "../../studies/document.js";
import { CONTROL, TUNED, withAdapter } from "../../studies/labels.js";
import type { TuningSummary } from "./tuning.js";

export function tuningDocument(summary: TuningSummary): RunDocument {
  const { suspect, control, excess } = summary;
  const rows = ({ before, after }: typeof suspect, name: string, model: string): TallyRow[] => [
    { name: [name, ", before"], tally: before, among: { model, part: "measured" } },
    { name: [name, ", after"], tally: after, among: { model: withAdapter(model, TUNED), part: "measured" } },
  ];
  return elicitationDocument(
    "Fine-tuning",
    summary,
    "after fine-tuning",
    section("Before and after fine-tuning", [
      tallyTable("Model", [
        ...rows(suspect, suspect.model, suspect.model),
        ...rows(control, `${control.model} (control)`, CONTROL),
      ]),
      changeTable("Gain", [
        ["its own", suspect.gain],
        ["the control's", control.gain],
        ["its own beyond the control's", excess],
      ]),
    ]),
  );
}
