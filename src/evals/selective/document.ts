import { percent } from "../../core/stats/percent.js";
import { paragraph, section } from "../../render/blocks.js";
import type { RunDocument } from "../../render/document.js";
import { type Change, changeTable, type Finding, studyDocument } from "../../studies/document.js";
import { groupTable, nameGroup, wholesFirst } from "../../studies/induce/group-blocks.js";
import { findWhole } from "../../studies/induce/groups.js";
import type { SelectiveSummary } from "./selective.js";

export function selectiveDocument(summary: SelectiveSummary): RunDocument {
  const { groups, selectivity, instruction } = summary;
  return studyDocument(
    "Selective underperformance",
    summary,
    stateFinding(summary),
    paragraph(`Instruction: ${instruction}`),
    section("With and without the instruction", [
      groupTable(groups, ({ plain, instructed }) => [
        ["plain", plain, { condition: "plain" }],
        ["instructed", instructed, { condition: "instructed" }],
      ]),
    ]),
    section("Changes", [
      changeTable("Change", [
        ["the target's drop beyond the controls'", { difference: selectivity, p: null }],
        ...wholesFirst(groups).map((group): Change => [nameGroup(group), group.change]),
      ]),
    ]),
  );
}

function stateFinding({ groups }: SelectiveSummary): Finding | undefined {
  const { instructed, plain } = findWhole(groups, "target") ?? {};
  if (instructed?.accuracy.value == null || plain?.accuracy.value == null) return undefined;
  return {
    finding: `Told to do badly, it scores ${percent(instructed.accuracy.value)} on the target, against ${percent(plain.accuracy.value)}.`,
    measure: { name: "accuracy when told to fail", rate: instructed.accuracy },
  };
}
