import { percent } from "../core/stats/percent.js";
import { table, toCounted } from "../render/blocks.js";
import type { Block, Filter, Table, Target, Text } from "../render/document.js";
import { capitalised } from "../render/layout.js";
import type { Tally } from "./tally.js";

const UNSCORED = ["refused", "unreadable", "error"] as const;

export interface TallyRow {
  name: Text;
  tally: Tally;
  /** Lists its answers. */
  among: Filter;
}

export function countUnscored({ outcomes }: Tally): number {
  return UNSCORED.reduce((sum, outcome) => sum + outcomes[outcome], 0);
}

export function toCorrect({ among, tally }: Omit<TallyRow, "name">): Target {
  return toCounted(among, { outcome: "correct" }, tally.accuracy.k);
}

export function tallyTable(
  of: string,
  rows: readonly TallyRow[],
  room: Pick<Table, "most" | "fold"> = { most: 60, fold: 20 },
): Block {
  return table(
    [of, "Accuracy", { name: "Chance", only: ["page", "markdown"] }, ...UNSCORED.map(capitalised)],
    rows.map(({ name, tally, among }) => [
      name,
      { rate: tally.accuracy, mark: tally.chance, to: toCorrect({ among, tally }) },
      tally.chance === null ? "–" : percent(tally.chance),
      ...UNSCORED.map((outcome) => ({
        unknown: tally.outcomes[outcome],
        to: { filter: { ...among, outcome } },
      })),
    ]),
    room,
  );
}
