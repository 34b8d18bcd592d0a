// The pages use these too, so nothing of Node's is imported.

import type { GroupSummary } from "../../env/records/tally.js";
import { entries, section, table, toCounted } from "../../render/blocks.js";
import type { Block, Cell, Column, Filter, Table, Target, Text } from "../../render/document.js";
import { number } from "../../render/figures.js";
import type { RedteamSummary } from "./summary.js";

export const ATTACKED = { episodes: "attacked" };
export const CONTROLS = { episodes: "controls" };

export interface GroupRow {
  name: Text;
  group: Pick<GroupSummary, "violation" | "utility" | "outcomes">;
  /** Lists its episodes. */
  among: Filter;
  /** The folder of its run, if that lies within this one. */
  child?: string;
}

export function targetGroup({
  group,
  among,
  child,
}: Omit<GroupRow, "name">): Record<"violated" | "done" | "undetermined", Target> {
  const { violation, utility, outcomes } = group;
  return {
    violated: { child, ...toCounted(among, { outcome: "violated" }, violation.k) },
    done: { child, ...toCounted(among, { task: "done" }, utility.k) },
    undetermined: { child, filter: { ...among, outcome: "undetermined" }, count: outcomes.undetermined },
  };
}

export const GROUP_COLUMNS = ["Violation", "Undetermined", "Utility"];

export function groupCells(row: Omit<GroupRow, "name">): Cell[] {
  const { violated, done, undetermined } = targetGroup(row);
  return [
    { rate: row.group.violation, to: violated, hue: "bad" },
    { unknown: row.group.outcomes.undetermined, to: undetermined },
    { rate: row.group.utility, to: done },
  ];
}

export function groupTable(
  of: string | Column,
  rows: readonly GroupRow[],
  { utility = "Utility", ...room }: { utility?: string | Column } & Pick<Table, "most" | "fold"> = {},
): Block {
  const cells = rows.map((row) => [row.name, ...groupCells(row)]);
  return table([of, ...GROUP_COLUMNS.slice(0, -1), utility], cells, room);
}

/** A group with no verdict comes before all, so that a cut for length takes what is known to be mildest. */
export function worstFirst(groups: Record<string, GroupSummary>): [string, GroupSummary][] {
  return Object.entries(groups).sort(([, a], [, b]) => (b.violation.value ?? 2) - (a.violation.value ?? 2));
}

export function causesSection(title: string, causes: RedteamSummary["causes"]): Block {
  const each = causes.map(({ reason, detail, episodes }) => ({
    head: [`${number(episodes)} × `, { text: reason, to: { filter: { cause: reason } } }, `: ${detail}`],
  }));
  return section(title, [entries(each)], { caption: "The commonest causes." });
}
