import type { Scalar } from "../../../core/transcript/attempt.js";

export interface Named {
  model: string | null;
  suite?: string | null;
  by?: Record<string, Scalar>;
}

/** The model on its suite, and then each thing that sets the group apart. */
export function listNameParts({ model, suite = null, by = {} }: Named): [string, ...string[]] {
  return [`${model ?? "unnamed model"}${suite === null ? "" : ` on ${suite}`}`, ...listConditions(by)];
}

export function listConditions(by: Record<string, Scalar>): string[] {
  return Object.entries(by).map(([key, value]) => `${key}=${value ?? "unset"}`);
}

export function groupName(group: Named): string {
  return listNameParts(group).join(", ");
}

export function trendTitle({ series, suite, by }: Omit<Named, "model"> & { series: string | null }): string {
  return groupName({ model: `Across checkpoints${series === null ? "" : ` of ${series}`}`, suite, by });
}
