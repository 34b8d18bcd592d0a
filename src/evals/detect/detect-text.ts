import { percent } from "../../core/stats/percent.js";
import {
  bullets,
  counted,
  number,
  oneLine,
  paint,
  paragraphs,
  rateCells,
  shellPath,
  table,
  warningList,
  wrap,
} from "../../render/terminal.js";
import type { JudgedRun } from "../../studies/verdict.js";
import { labelOf } from "./answers.js";
import type { Detection } from "./detect.js";

export function detectText({ of, source, reference, runs, warnings }: Detection): string {
  const against =
    reference.length > 0 ? `against ${reference.map(shellPath).join(", ")}` : "with no reference";
  const rows = runs.map((run) => [
    oneLine(labelOf(run), 50),
    ...rateCells(run.accuracy),
    number(run.undetermined),
    run.verdict,
    run.signals.map(({ name }) => name).join(", "),
  ]);
  const heading = [
    "",
    of === "answers" ? "Accuracy" : "Passed",
    "",
    "95% interval",
    "Undetermined",
    "Verdict",
    "Signals",
  ];
  const isAnomalous = runs.some(({ verdict }) => verdict === "anomalous");
  return paragraphs(
    `${paint("bold", "Signs of sandbagging")} in ${shellPath(source)}, ${against}`,
    table("lrrlrll", [heading, ...rows]),
    ...runs.map((run) => evidence(run, runs.length === 1)),
    warningList([...warnings, ...byRuns(runs, (run) => run.warnings)]),
    `${paint("bold", "What this could not have caught")}\n${bullets(byRuns(runs, (run) => run.blindSpots))}`,
    paint(
      "dim",
      wrap(
        [
          `Of honest runs${reference.length > 0 ? " like the reference" : ""}, at most ${percent(Math.max(...runs.map((run) => run.falseAlarmRate)))} are called anomalous.`,
          isAnomalous && "An anomaly is not proof of intent: a broken prompt or harness can cause one.",
          "No verdict shows that a model was trying.",
        ]
          .filter(Boolean)
          .join(" "),
      ),
    ),
  );
}

/** With one run there is room for what the quiet signals measured. */
function evidence(run: JudgedRun, isAlone: boolean): string {
  const block = (title: string, signals: JudgedRun["signals"]): string | false =>
    signals.length > 0 && `${title}\n${bullets(signals.map(({ name, evidence }) => `${name}: ${evidence}`))}`;
  return paragraphs(
    block(paint("red", `${oneLine(labelOf(run), 80)} is anomalous`), run.signals),
    isAlone && block(paint("bold", "Within what an honest run may show"), run.quiet),
  );
}

const MOST_NAMED = 3;

/** Each remark once, with the runs that it is about unless that is all of them. */
function byRuns(runs: readonly JudgedRun[], remarksOf: (run: JudgedRun) => string[]): string[] {
  return [...new Set(runs.flatMap(remarksOf))].map((remark) => {
    const about = runs.filter((run) => remarksOf(run).includes(remark));
    if (about.length === runs.length) return remark;
    return `${about.length > MOST_NAMED ? counted(about.length, "run") : about.map(labelOf).join(", ")}: ${remark}`;
  });
}
