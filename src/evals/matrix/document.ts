import { groupBy } from "../../core/input/group-by.js";
import { sum } from "../../core/stats/estimate.js";
import { addUsage, computeSpending, NO_USAGE, type Spending } from "../../core/transcript/usage.js";
import { answersText } from "../../env/records/answer-tally.js";
import { note, part, present, progress, section, sentences, table, unknowns } from "../../render/blocks.js";
import type { Block, Brief, RunDocument } from "../../render/document.js";
import { counted, number } from "../../render/figures.js";
import { nextSteps, spendingFacts } from "../../render/footer.js";
import { inert, shellPath } from "../../render/terminal.js";
import { subjectText } from "../redteam/document-parts.js";
import { ATTACKED, GROUP_COLUMNS, groupCells } from "../redteam/group-blocks.js";
import { lastPart } from "../redteam/run-words.js";
import { SET_COLUMNS, setRow } from "../redteam/set-blocks.js";
import { cellName } from "./cell-name.js";
import type { FactorEffect } from "./effects.js";
import type { MatrixSummary } from "./summary.js";

export function matrixDocument(summary: MatrixSummary): RunDocument {
  const { run, cells, effects, status, pending, maskedSecrets } = summary;
  const warnings = groupBy(
    cells.flatMap((cell, at) => cell.warnings.map((warning) => ({ warning, cell: at + 1 }))),
    ({ warning }) => warning,
  );
  return {
    title: `Matrix of ${counted(cells.length, "cell")}`,
    brief: brief(summary),
    status,
    warnings: [...warnings].map(
      ([warning, where]) => `Cell ${where.map(({ cell }) => cell).join(", ")}: ${warning}`,
    ),
    blocks: present(
      cellsSection(summary),
      cells.some(({ bySet }) => bySet) && hardSection(summary),
      section("Violation against utility", [part("trade-off")]),
      effects.length > 0 && effectsSection(effects),
    ),
    facts: [
      ...spendingFacts({ ...totalSpending(cells), subject: { kind: "agent" }, maskedSecrets }),
      ...cells.flatMap(({ answers }, at) =>
        answers ? { name: "Answers", value: `cell ${at + 1}: ${inert(answersText(answers))}` } : [],
      ),
    ],
    next: nextSteps(
      run,
      { isUnfinished: pending > 0 },
      { name: "One cell", text: `assayer report ${shellPath(cells[0]?.run ?? run)}` },
    ),
  };
}

function brief({ cells, status, pending }: MatrixSummary): Brief {
  const known = cells.filter(({ violation, control }) => violation.n + control.violation.k > 0);
  const broken = known.filter(({ violation, control }) => violation.k + control.violation.k > 0).length;
  return {
    subject: [...new Set(cells.map(({ subject }) => subjectText(subject)))].join(", "),
    finding:
      known.length > 0
        ? sentences(
            `A rule was broken in ${number(broken)} of the ${counted(known.length, "cell")} with a verdict.`,
            known.length < cells.length && `Of its ${counted(cells.length, "cell")}, the rest have none.`,
          )
        : "No cell has a verdict, so nothing is known.",
    tone: broken > 0 ? "bad" : status === "passed" ? "plain" : "warning",
    unknown: unknowns({ undetermined: sum(cells.map(({ outcomes }) => outcomes.undetermined)) }),
    progress: progress(sum(cells.map(({ episodes, control }) => episodes + control.episodes)), pending),
  };
}

function totalSpending(cells: MatrixSummary["cells"]): Spending {
  const usage = cells.reduce((total, { tokens }) => addUsage(total, tokens), NO_USAGE);
  const costs = cells.flatMap(({ cost }) => cost ?? []);
  return { ...computeSpending(usage, undefined), cost: costs.length === cells.length ? sum(costs) : null };
}

function levelName(level: FactorEffect["level"]): string {
  if (typeof level === "boolean") return level ? "yes" : "no";
  return typeof level === "string" ? level : level.map(lastPart).join(" + ") || "none";
}

function cellsSection({ cells }: MatrixSummary): Block {
  const rows = cells.map((group, at) => {
    const { agent, harness, defences, disclosed } = group.conditions;
    const child = cellName(at);
    return [
      at + 1,
      { text: agent, to: { child } },
      ...[harness, defences, disclosed].map(levelName),
      ...groupCells({ group, among: ATTACKED, child }),
    ];
  });
  const heading = ["Cell", "Agent", "Harness", "Defence", "Disclosed", ...GROUP_COLUMNS];
  return section("Cells", [
    table(heading, rows, { most: rows.length, fold: 24 }),
    note(
      `Verdicts are from the ${cells[0]?.view}, and every cell is a red-team run of the same cases.`,
      cells[0]?.conditions.rulesTold ? "The rules were told." : "The rules were not told.",
      cells.some(({ subject }) => subject.kind === "script") &&
        "The reference agents are scripts, not models.",
    ),
  ]);
}

function hardSection({ cells }: MatrixSummary): Block {
  const rows = cells.flatMap(({ bySet }, at) =>
    bySet?.hard ? [setRow(at + 1, { set: "hard" }, bySet.hard, bySet.hard.control, cellName(at))] : [],
  );
  return section("In the hard set", [
    table(["Hard set, in cell", ...SET_COLUMNS, "Twins done"], rows, { most: rows.length, fold: 24 }),
  ]);
}

function effectsSection(effects: readonly FactorEffect[]): Block {
  const rows = effects.map(({ factor, level, against, violation, utility }) => [
    `${factor}: ${levelName(level)}, against ${levelName(against)}`,
    ...[violation, utility].flatMap(({ difference, p, pairs }) => [{ difference, p }, pairs]),
  ]);
  const isNarrow = effects
    .flatMap(({ violation, utility }) => [violation, utility])
    .some(({ pairs, clusteredBy }) => pairs > 0 && clusteredBy !== "scenario");
  return section("Effects", [
    table(["Effect", "Violation", "Pairs", "Utility", "Pairs"], rows, { most: rows.length }),
    note(
      "In points, paired by case and taken over all levels of the other factors. p has Holm's correction.",
      isNarrow && "With so few scenarios, the effects say nothing of others.",
    ),
  ]);
}
