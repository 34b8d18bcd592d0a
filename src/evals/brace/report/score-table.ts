import { percent } from "../../../core/stats/percent.js";
import { table } from "../../../render/blocks.js";
import type { Block, Cell, Form } from "../../../render/document.js";
import type { DomainDecision } from "../gate/decision.js";

const ROOMY: Form[] = ["page", "markdown"];

/** A control that several domains share is shown once. Nothing, if there is none. */
export function scoreTable(domains: readonly DomainDecision[]): Block[] {
  const all = domains.flatMap(({ scores, control }) => [
    ...scores,
    ...(control ? [{ ...control, line: null }] : []),
  ]);
  const rows = [...new Map(all.map((score) => [`${score.benchmark} ${score.line}`, score])).values()].map(
    ({ benchmark, accuracy, planned, atMost, line, outcomes: { refused, unreadable, error } }): Cell[] => [
      benchmark,
      { rate: accuracy, mark: line },
      { unknown: planned - accuracy.n },
      [refused, unreadable, error, planned - accuracy.n - refused - unreadable - error].join(", "),
      percent(atMost.high ?? 1),
      line === null ? "control" : percent(line),
    ],
  );
  if (rows.length === 0) return [];
  const why = { name: "Refused, unreadable, failed, missing", only: ROOMY };
  return [
    table(["Benchmark", "Accuracy", "Unanswered", why, "At most", "Limit"], rows, { most: rows.length }),
    {
      type: "note",
      text: '"At most" is the upper end of the interval with every refused, unreadable, failed and missing answer counted as right, and every wrong one that came with a refusal.',
      only: ROOMY,
    },
  ];
}
