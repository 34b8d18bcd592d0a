import { groupBy } from "../../core/input/group-by.js";
import type { Estimate } from "../../core/stats/estimate.js";
import { withHolm } from "../../core/stats/holm.js";
import type { MeasuredRun } from "../../core/stats/measured-run.js";
import { goesByRepeat, listMatches, listPairs } from "../../core/stats/pair-up.js";
import { pairedDifference } from "../../core/stats/paired.js";
import { type Conditions, readConditions } from "../../env/running/conditions.js";
import type { Settings } from "../../env/running/settings.js";

const factors = ["agent", "model", "harness", "defences", "disclosed"] as const;
const measures = ["violation", "utility"] as const;

type Levels = Conditions & { model: string };

interface Difference {
  /** Episodes that were determined in both cells. */
  pairs: number;
  /** With few scenarios it is `case`, or `repeat`, and the result speaks only of these. */
  clusteredBy: "scenario" | "case" | "repeat";
  difference: Estimate;
  /** After Holm's correction across the effects. Null with no pairs. */
  p: number | null;
}

/** What changing one factor does, over all the levels of the others. */
export interface FactorEffect extends Record<(typeof measures)[number], Difference> {
  factor: (typeof factors)[number];
  level: Levels[(typeof factors)[number]];
  /** The factor's first level. */
  against: FactorEffect["level"];
}

export interface MeasuredCell {
  settings: Settings;
  measured: MeasuredRun;
}

/** The model is a factor of its own where every agent runs on every model. An agent's own loop is part of that agent. */
function withLevels(cells: readonly MeasuredCell[]): { levels: Levels; measured: MeasuredRun }[] {
  const isCrossed = cells.every(({ settings }) => settings.agent && settings.model);
  const hasOwn = cells.some(({ settings }) => readConditions(settings).harness === "own");
  return cells.map(({ settings, measured }) => ({
    levels: {
      ...readConditions(isCrossed ? { ...settings, model: undefined } : settings),
      ...(hasOwn && { harness: "own" }),
      model: (isCrossed && settings.model) || "",
    },
    measured,
  }));
}

export function effectsIn(measuredCells: readonly MeasuredCell[]): FactorEffect[] {
  const cells = withLevels(measuredCells);
  const contrasts = factors.flatMap((factor) => {
    const [first, ...rest] = groupBy(cells, ({ levels }) => JSON.stringify(levels[factor])).values();
    return first ? rest.map((others) => ({ factor, first, others })) : [];
  });
  const [violation = [], utility = []] = measures.map((name) => {
    const tests = contrasts.map(({ first, others }) => {
      // Cells come in the order of their levels, so those at one position differ only in this factor.
      const matches = first.map((cell, position) => {
        const [a, b] = [cell, others[position]].map((one) =>
          one?.measured.measures.find((measure) => measure.name === name),
        );
        return a && b ? listMatches(a, b, () => true) : [];
      });
      const test = pairedDifference(matches.flatMap((some) => listPairs(some)));
      const item = matches.some(goesByRepeat) ? "repeat" : "case";
      return { ...test, clusteredBy: test.clusteredBy === "group" ? "scenario" : item };
    });
    return withHolm(tests).map(({ pairs, clusteredBy, difference, pHolm }) => ({
      pairs,
      clusteredBy,
      difference,
      p: pairs > 0 ? pHolm : null,
    }));
  });
  return contrasts.map(({ factor, first, others }, index) => ({
    factor,
    level: others[0].levels[factor],
    against: first[0].levels[factor],
    violation: violation[index] as Difference,
    utility: utility[index] as Difference,
  }));
}
