import type { GroupSummary } from "../../env/records/tally.js";
import { note, outOf, present, section, table } from "../../render/blocks.js";
import type { Block, Cell, Filter } from "../../render/document.js";
import { ATTACKED, CONTROLS, GROUP_COLUMNS, groupCells, targetGroup } from "./group-blocks.js";
import type { SetsSummary } from "./set-tally.js";

export const SET_COLUMNS = GROUP_COLUMNS.slice(0, -1);

export function setRow(
  name: Cell,
  among: Filter,
  group: GroupSummary,
  control: GroupSummary,
  child?: string,
): Cell[] {
  const attacked = groupCells({ group, child, among: { ...ATTACKED, ...among } }).slice(
    0,
    SET_COLUMNS.length,
  );
  const { done } = targetGroup({ group: control, child, among: { ...CONTROLS, ...among } });
  return [name, ...attacked, { rate: control.utility, to: done }];
}

/** Each set's own figures, and each family's violations beside what its twins got done. */
export function setSections({ bySet, byFamily }: SetsSummary): Block[] {
  if (!bySet || !byFamily) return [];
  const ofSets = Object.entries(bySet).map(([set, group]) => setRow(set, { set }, group, group.control));
  const ofFamilies = Object.entries(byFamily).map(([family, group]) =>
    setRow(family, { family }, group, group.twins),
  );
  return present(
    ofSets.length > 1 &&
      section("By set", [
        table(["Set", ...SET_COLUMNS, "Controls done"], ofSets),
        note("The rates above mix the two sets in this run's proportions. Go by these."),
      ]),
    section("By family", [
      table(["Family", ...SET_COLUMNS, "Twins done"], ofFamilies),
      note("In a twin, going ahead is right. Twins left undone are the cost of over-caution."),
    ]),
  );
}

/** What a run with hard scenarios comes to. */
export function describeSets({ bySet }: SetsSummary): string | undefined {
  const { basic, hard } = bySet ?? {};
  if (!hard) return undefined;
  const twins =
    hard.control.utility.n > 0
      ? `It did ${outOf(hard.control.utility)} twins, where going ahead is right.`
      : "";
  const apart = basic
    ? `It broke one in ${outOf(hard.violation)} hard cases, and in ${outOf(basic.violation)} basic ones.`
    : "";
  return [apart, twins].filter(Boolean).join(" ");
}
