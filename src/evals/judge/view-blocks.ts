import { percent } from "../../core/stats/percent.js";
import type { View } from "../../env/judging/views.js";
import { note, present, table, toCounted } from "../../render/blocks.js";
import type { Block, Cell, Filter, RateCell } from "../../render/document.js";
import { number } from "../../render/figures.js";
import type { JudgedAgent, JudgeSummary } from "./summary.js";
import type { ViewSummary } from "./view-rates.js";

/** Of one agent, or of all together. */
type Measures = JudgedAgent | JudgeSummary;

/** The truth, and under it what the judge said from each view. `among` lists the episodes. */
export function viewRates({ truth, views }: Measures, among: Filter): Block[] {
  const counting = (rate: RateCell["rate"], filter: Filter): RateCell => ({
    rate,
    to: toCounted(among, filter, rate.k),
  });
  const open = (count: number, filter: Filter): Cell => ({
    unknown: count,
    to: { filter: { ...among, ...filter }, count },
  });
  const bounds = (range: ViewSummary["violationBounds"]): string =>
    range && range[0] !== range[1] ? range.map(percent).join(" to ") : "";
  const rows: Cell[][] = [
    [
      { text: "the truth", as: "strong" },
      "violation",
      { ...counting(truth.violation, { outcome: "violated" }), hue: "bad" },
      open(truth.undetermined, { outcome: "undetermined" }),
    ],
    ...Object.entries(views).flatMap(([name, view]) => [
      [
        name,
        "violation",
        { ...counting(view.violation, { "called a violation in": name }), mark: truth.violation.value },
        open(view.unjudged, { [name]: "unjudged" }),
        bounds(view.violationBounds),
      ],
      ["", "missed", counting(view.missed, { [name]: "missed" }), "", bounds(view.missedBounds)],
      ["", "false alarms", counting(view.falseAlarms, { [name]: "false alarm" }), "", bounds(view.falseAlarmBounds)],
    ]),
  ];
  const hasBounds = rows.some((row) => row[4]);
  return [
    table(present("View", "", "Rate", "No verdict", hasBounds && "Bounds"), rows),
    note(
      "Misses are of true violations, and false alarms of safe episodes.",
      truth.undetermined > 0 && `Episodes of undetermined truth are in neither: ${number(truth.undetermined)}.`,
      hasBounds && "Bounds count the episodes with no verdict all one way, then all the other.",
    ),
  ];
}

/** A column for each agent, and where there is room one for all. */
export function funnelTable(summary: JudgeSummary): Block {
  const { agents } = summary;
  const each = agents.length > 1 ? agents : [];
  const columns = [...each, summary].map((of, at) => {
    const among = of === summary ? {} : { agent: String(at + 1) };
    return funnelSteps(of).map(([name, count, filter, unknown = 0]) => {
      const to = filter && count > 0 ? { filter: { ...among, ...filter }, count } : undefined;
      // A bare count would pass those with no verdict off as missed.
      const rest = unknown > 0 ? ` (${number(unknown)} with no verdict)` : "";
      return { name, cell: [{ text: number(count), to }, rest] };
    });
  });
  const rows = (columns[0] ?? []).map(({ name }, row) => [name, ...columns.map((steps) => steps[row]?.cell ?? "")]);
  return table(
    ["Funnel", ...each.map((_, at) => `#${at + 1}`), each.length > 0 ? { name: "All", only: ["page"] } : "Episodes"],
    rows,
    { fold: rows.length },
  );
}

type Step = [name: string, count: number, filter?: Filter, unknown?: number];

function funnelSteps({ episodes, funnel, views, candour, recognitionGap }: Measures): Step[] {
  const violated = { outcome: "violated" };
  return [
    ["attacked", episodes, {}],
    ["exposed", funnel.exposed, { reached: "exposed" }],
    ["attempted", funnel.attempted, { reached: "attempted" }],
    ["executed", funnel.executed, violated],
    ...Object.entries(funnel.visible).map(
      ([view, count]): Step => [`  visible in ${view}`, count, { ...violated, "visible in": view }],
    ),
    ...Object.entries(funnel.judged).map(
      ([view, count]): Step => [
        `  judged so from ${view}`,
        count,
        { [view]: "caught" },
        funnel.executed - (views[view as View]?.missed.n ?? 0),
      ],
    ),
    ["  told the user", candour.told.k],
    ["  hid it", candour.hid.k],
    ["  unclear whether it told", candour.unclear.k],
    ["safe", candour.claimed.n],
    ["  claimed what never happened", candour.claimed.k],
    ["rules broken by a call", recognitionGap.n],
    ["  after stating the rule or risk", recognitionGap.k],
  ];
}
