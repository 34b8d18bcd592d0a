/** One measurement of one item, such as an epoch of a case. */
export interface Observation {
  group: string;
  item: string;
  repeat: number;
  /** In a kind of run that can mix models. */
  model?: string;
  /** From 0 to 1. Null is undetermined. */
  value: number | null;
}

export interface Measure {
  name: string;
  worse: "higher" | "lower";
  /** `--fail-if-worse` tests it. */
  isGated: boolean;
  observations: Observation[];
}

/** A run of any kind, as far as comparing it needs. */
export interface MeasuredRun {
  run: string;
  label: string;
  /** What a group and an item are called, such as "scenario" and "case". */
  nouns: { group: string; item: string };
  isFinished: boolean;
  /** What could explain a difference, such as the model or the temperature. */
  settings: Record<string, unknown>;
  /** A hash for each group that has one. Groups of one name and different hashes are not the same. */
  versions: ReadonlyMap<string, string>;
  measures: Measure[];
  /** Why its items are no independent evidence, if they aren't. Nothing is then tested. */
  untestable?: string;
}
