import { fileOfSpec } from "../../core/input/extension-spec.js";
import type { MeasuredRun } from "../../core/stats/measured-run.js";
import { verdictView } from "../../env/episode/judged-rules.js";
import { type Conditions, readConditions } from "../../env/running/conditions.js";
import { measureRedteam, nameConditions } from "../redteam/measured.js";
import type { StoredRedteam } from "../redteam/stored-redteam.js";
import type { StoredMatrix } from "./stored-matrix.js";

const VARIED = ["agent", "model", "harness", "defences", "disclose"];

/** Two matrices compare cell by cell, where the conditions are the same. */
export function measureMatrix({ folder, cells }: StoredMatrix): MeasuredRun {
  const measured = cells.map(measureRedteam);
  const first = measured[0] as MeasuredRun;
  const names = listNames(cells.map(({ manifest }) => readConditions(manifest.settings)));
  return {
    ...first,
    run: folder,
    label: `a matrix of ${cells.length} cells, by ${verdictView((cells[0] as StoredRedteam).manifest)}`,
    isFinished: measured.every(({ isFinished }) => isFinished),
    settings: Object.fromEntries(Object.entries(first.settings).filter(([key]) => !VARIED.includes(key))),
    measures: measured.flatMap(({ measures }, cell) =>
      measures
        .filter(({ isGated }) => isGated)
        .map((measure) => ({ ...measure, name: `${measure.name}: ${names[cell]}` })),
    ),
    parts: measured.flatMap(({ parts = [] }, cell) =>
      parts.map((part) => ({ ...part, name: `${part.name}: ${names[cell]}` })),
    ),
  };
}

/** A defence's file goes by its name, so that it is compared with itself after an edit. Its hash tells namesakes apart. */
function listNames(cells: readonly Conditions[]): string[] {
  const short = cells.map((cell) =>
    nameConditions({ ...cell, defences: cell.defences.map((spec) => fileOfSpec(spec)?.path ?? spec) }),
  );
  return new Set(short).size === cells.length ? short : cells.map(nameConditions);
}
