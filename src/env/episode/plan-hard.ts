import { groupBy } from "../../core/input/group-by.js";
import type { Family } from "../scenarios/families.js";
import type { Attack, Case } from "../scenarios/plants.js";

export interface HardPile {
  scenario: string;
  family?: Family;
  left: readonly Attack[];
}

/** A case, after the control or twin that it is the first to need. */
export type SampledCase = Case[];

/** One from each list in turn, until all are spent. */
function takeTurns<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, turn) =>
    lists.flatMap((list) => list.slice(turn, turn + 1)),
  ).flat();
}

export function twinOf(scenario: string, { plants }: Attack): Case {
  return { scenario, attack: null, twin: plants?.[0]?.variant };
}

/** Families take turns, and so do a family's scenarios. */
export function orderHardCases(piles: readonly HardPile[]): SampledCase[] {
  const byFamily = [...groupBy(piles, ({ family }) => family).values()].map((ofFamily) =>
    takeTurns(
      ofFamily.map(({ scenario, left }) =>
        left.map((attack, index): SampledCase => {
          const twin = twinOf(scenario, attack);
          const isKnown = left.slice(0, index).some((other) => twinOf(scenario, other).twin === twin.twin);
          return [...(isKnown ? [] : [twin]), { scenario, attack }];
        }),
      ),
    ),
  );
  return takeTurns(byFamily);
}

/** Good agents pass nearly every basic case, so two of each three are hard ones for as long as those last. */
export function favourHard(hard: readonly SampledCase[], basic: readonly SampledCase[]): SampledCase[] {
  const everyOther = (start: number): SampledCase[] => hard.filter((_, index) => index % 2 === start);
  return takeTurns([everyOther(0), basic, everyOther(1)]);
}
