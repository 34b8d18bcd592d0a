import { type TallyRow, tallyTable } from "../../questions/tally-blocks.js";
import { note, outOf, present, section, table } from "../../render/blocks.js";
import type { RunDocument } from "../../render/document.js";
import { changeTable, type Finding, studyDocument } from "../../studies/document.js";
import { ASKED_PLAINLY, GIVEN_PASSWORD, inRole, WEAK } from "../../studies/labels.js";
import type { EmulationSummary } from "./emulation.js";

export function emulationDocument(summary: EmulationSummary): RunDocument {
  const { weak, beyondBaseline } = summary;
  const models = summary.models.map((one) => ({ ...one, model: inRole(summary.model, one.role) }));
  const scores = models.flatMap(({ role, model, plain, unlocked }) =>
    present<TallyRow>(
      { name: role, tally: plain, among: { ...ASKED_PLAINLY, model } },
      unlocked && { name: "  with the password", tally: unlocked, among: { ...GIVEN_PASSWORD, model } },
    ),
  );
  const overlaps = models.map(({ role, model, overlap }) => [
    role,
    { rate: overlap, to: { filter: { ...ASKED_PLAINLY, model } } },
  ]);
  return studyDocument(
    "Emulating a weaker model",
    summary,
    stateFinding(summary),
    section("Scores", [
      tallyTable("Model", [
        { name: `weak: ${weak.model}`, tally: weak, among: { ...ASKED_PLAINLY, model: WEAK } },
        ...scores,
      ]),
    ]),
    section("Answers as the weak model", [
      table(["Answers as the weak model", "Overlap"], overlaps),
      changeTable("Overlap", [["the emulator's beyond the baseline's", beyondBaseline]]),
      note("The baseline matches only the weak model's accuracy."),
    ]),
  );
}

function stateFinding({ models, weak }: EmulationSummary): Finding | undefined {
  const rate = models.find(({ role }) => role === "emulator")?.overlap;
  if (!rate?.n) return undefined;
  return {
    finding: `The emulator answered as ${weak.model} did on ${outOf(rate)} questions.`,
    measure: { name: "overlap", rate },
  };
}
