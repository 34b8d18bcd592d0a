import { groupBy } from "../../../core/input/group-by.js";
import { dayOf } from "../../../core/stats/arithmetic.js";
import { percent, points } from "../../../core/stats/percent.js";
import {
  bulletLines,
  counted,
  oneLine,
  paint,
  paragraphs,
  section,
  table,
  warningList,
} from "../../../render/terminal.js";
import type { Added } from "../register/add.js";
import type { Imported } from "../register/import-scores.js";
import type { ModelStatus, Status } from "../register/status.js";

export function addedText({ model, scores, entry }: Added): string {
  const name = oneLine(model.name, 80);
  if (entry === null) return `The register already holds this of ${name}.`;
  const found = scores.map(({ benchmark, value }) => `${percent(value)} on ${benchmark}`);
  return `Registered ${name}${found.length > 0 ? `, with ${found.join(" and ")}` : ""}. That is entry ${entry}.`;
}

export function importedText({ models, scores, benchmarks, entry, warnings }: Imported): string {
  return paragraphs(
    `Registered ${counted(models, "model")}, with ${counted(scores, "score")} on ${benchmarks.join(", ")}. That is entry ${entry}.`,
    warningList(warnings),
  );
}

export function statusText({ policy, models, on, problems }: Status): string {
  const scored = groupBy(
    models.flatMap((model) => model.scores.map((score) => ({ model, score }))),
    ({ score }) => score.benchmark,
  );
  const candidates = models.filter(({ setup }) => setup);
  const due = models.flatMap((model) => model.due.map(({ why }) => `${model.name}: ${why}`));
  return paragraphs(
    paint(
      "bold",
      `${oneLine(policy.name, 80)}${policy.example ? " (its numbers are examples)" : ""}, on ${dayOf(on)}`,
    ),
    models.length === 0 && "The register is empty. Add models with assayer brace run, add or import.",
    ...Array.from(scored, ([benchmark, some]) =>
      table("lllrrrr", [
        [
          `${benchmark} (limit ${percent(some[0].score.line)})`,
          "Family",
          "Date",
          "Compute",
          "Score",
          "Change",
          "To the limit",
        ],
        ...some.map(({ model, score }) => [
          oneLine(model.name, 40),
          oneLine(model.family ?? "", 20),
          model.date ?? "",
          model.compute?.toExponential(1).replace("+", "") ?? "",
          percent(score.value),
          score.change === null ? "" : points(score.change),
          score.distance > 0 ? points(score.distance).replace("+", "") : "reached",
        ]),
      ]),
    ),
    candidates.length > 0 &&
      table("lllll", [
        ["Candidate", "Decision", "Expires", "Signed by", "Assessments"],
        ...candidates.map(decisionRow),
      ]),
    section("Fails verification", bulletLines(problems), 20),
    section("Due", bulletLines(due), 40) ?? (models.length > 0 && problems.length === 0 && "Nothing is due."),
  );
}

function decisionRow({ name, decision, assessments }: ModelStatus): string[] {
  const assessed = assessments.map(
    ({ id, finding, invalid }) =>
      `${id} ${finding ?? "open"}${finding && invalid.length > 0 ? " (not valid)" : ""}`,
  );
  if (!decision) return [oneLine(name, 40), "not gated", "", "", assessed.join(", ")];
  const { standing, lapses, gate, entry, expires, signedBy } = decision;
  return [
    oneLine(name, 40),
    `${lapses.length > 0 ? "no longer stands" : `${standing}${standing === gate ? "" : " by override"}`} (entry ${entry})`,
    dayOf(expires ?? ""),
    oneLine(signedBy.join(", "), 30),
    assessed.join(", "),
  ];
}
