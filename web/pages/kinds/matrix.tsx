import type { VNode } from "preact";
import { ATTACKED } from "../../../src/evals/redteam/group-blocks.js";
import { lastPart } from "../../../src/evals/redteam/run-words.js";
import { seriesHue } from "../../parts/strip.js";
import type { PartProps, Parts } from "../parts.js";
import { TradeOff } from "../redteam/trade-off.js";

export const matrixParts: Parts<"matrix"> = { "trade-off": Cells };

function Cells({ summary: { cells }, related }: PartProps<"matrix">): VNode {
  const agents = [...new Set(cells.map(({ subject }) => subject.name))];
  return (
    <TradeOff
      agents={cells.map((cell, at) => ({
        name: `#${at + 1}`,
        series: cell.subject.name,
        hue: seriesHue(agents.indexOf(cell.subject.name)),
        run: related.find(({ id }) => lastPart(id) === lastPart(cell.run))?.id ?? cell.run,
        among: ATTACKED,
        group: cell,
      }))}
    />
  );
}
