import type { Tally } from "../../questions/tally.js";
import { tallyTable } from "../../questions/tally-blocks.js";
import type { Block, Filter } from "../../render/document.js";
import { type Group, wholes } from "./groups.js";

export const nameGroup = ({ role, subject }: Group): string => `${role}: ${subject ?? "all"}`;

/** So that a cut for length takes only single subjects. */
export function wholesFirst<Row extends Group>(groups: readonly Row[]): Row[] {
  return [...new Set([...wholes(groups), ...groups])];
}

/** A row for each group in each way that it was asked. */
export function groupTable<Row extends Group>(
  groups: readonly Row[],
  listWays: (group: Row) => [name: string, tally: Tally | null, among: Filter][],
): Block {
  const rows = wholesFirst(groups).flatMap((group) => {
    const own = { role: group.role, subject: group.subject ?? undefined };
    return listWays(group).flatMap(([name, tally, among]) =>
      tally ? { name: [nameGroup(group), `, ${name}`], tally, among: { ...own, ...among } } : [],
    );
  });
  return tallyTable("Questions", rows, { most: rows.length, isChanceVital: true });
}
