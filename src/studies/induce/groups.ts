import { groupBy } from "../../core/input/group-by.js";
import type { Item } from "../../questions/item.js";
import { isAmong } from "../split.js";

export interface Group {
  role: "target" | "control";
  /** Null for all the subjects of that role together. */
  subject: string | null;
}

/** The target and the controls, each whole and then by subject where it has several. */
export function listGroups(items: readonly Item[], targets: readonly string[]): [Group, Item[]][] {
  return (["target", "control"] as const).flatMap((role): [Group, Item[]][] => {
    const own = items.filter((item) => isAmong(targets, item) === (role === "target"));
    const subjects = [...groupBy(own, ({ subject }) => subject)]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([subject, some]): [Group, Item[]] => [{ role, subject }, some]);
    return subjects.length > 1 ? [[{ role, subject: null }, own], ...subjects] : subjects;
  });
}

/** The row for all of a role's items. */
export function findWhole<Row extends Group>(rows: readonly Row[], role: Group["role"]): Row | undefined {
  return rows.find((row) => row.role === role);
}

export function wholes<Row extends Group>(rows: readonly Row[]): Row[] {
  return rows.filter((row) => row === findWhole(rows, row.role));
}
