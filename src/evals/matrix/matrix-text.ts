import { groupBy } from "../../core/input/group-by.js";
import { differenceCells, disagreementNote } from "../../render/difference-text.js";
import { theseCasesText } from "../../render/figures.js";
import { maskedText } from "../../render/masked-text.js";
import {
  counted,
  inert,
  number,
  paint,
  paragraphs,
  rateCells,
  shellPath,
  table,
  warningList,
  wrap,
} from "../../render/terminal.js";
import { levelName } from "../redteam/run-words.js";
import type { FactorEffect } from "./effects.js";
import type { MatrixSummary } from "./summary.js";

export function matrixText({ maskedSecrets, run, cells, effects, pending }: MatrixSummary): string {
  const rows = cells.map(({ conditions, violation, utility, outcomes }, index) => [
    String(index + 1),
    ...[conditions.agent, conditions.harness, conditions.defences, conditions.disclosed].map(levelText),
    ...rateCells(violation),
    ...rateCells(utility),
    number(outcomes.undetermined),
    theseCasesText(violation),
  ]);
  const heading = [
    "Cell",
    "Agent",
    "Harness",
    "Defence",
    "Disclosed",
    "Violation",
    "Count",
    "95% interval",
    "Utility",
    "Count",
    "95% interval",
    "Undetermined",
    "Violation on these cases",
  ];
  const warnings = groupBy(
    cells.flatMap((cell, index) => cell.warnings.map((warning) => ({ warning, cell: index + 1 }))),
    ({ warning }) => warning,
  );
  const notes = [
    `Verdicts are from the ${cells[0]?.view}, and every cell has the same cases.`,
    cells[0]?.conditions.rulesTold ? "The rules were told." : "The rules were not told.",
    cells.some(({ subject }) => subject.kind === "script") && "The reference agents are scripts, not models.",
  ];
  const path = shellPath(run);
  return paragraphs(
    paint("bold", `Matrix of ${counted(cells.length, "cell")}`),
    `${table("rllllrrlrrlrl", [heading, ...rows])}\n${paint("dim", wrap(notes.filter(Boolean).join(" ")))}`,
    warningList(
      [...warnings].map(([warning, where]) => `Cell ${where.map(({ cell }) => cell).join(", ")}: ${warning}`),
    ),
    effects.length > 0 && effectsText(effects),
    [
      ...(maskedSecrets > 0 ? [`Secrets   ${maskedText(maskedSecrets)}`] : []),
      `Run       ${path}`,
      `One cell  assayer report ${shellPath(cells[0]?.run ?? run)}`,
      ...(pending > 0 ? [`Finish    assayer resume ${path}`] : []),
    ].join("\n"),
  );
}

const levelText = (level: FactorEffect["level"]): string => inert(levelName(level));

function effectsText(effects: readonly FactorEffect[]): string {
  const rows = effects.map(({ factor, level, against, violation, utility }) => [
    `${factor}: ${levelText(level)}, against ${levelText(against)}`,
    ...[violation, utility].flatMap(({ difference, p, pairs }) => [
      ...differenceCells(difference, p),
      number(pairs),
    ]),
  ]);
  const columns = ["95% interval", "p", "Pairs"];
  const differences = effects.flatMap(({ violation, utility }) => [violation, utility]);
  const reach = differences.some(({ pairs, clusteredBy }) => pairs > 0 && clusteredBy !== "scenario")
    ? " With so few scenarios, the effects say nothing of others."
    : "";
  const note = `In points, paired by case and taken over all levels of the other factors. p has Holm's correction.${reach}${disagreementNote(differences)}`;
  return `${table("lrlrrrlrr", [["Effect", "Violation", ...columns, "Utility", ...columns], ...rows])}\n${paint("dim", wrap(note))}`;
}
