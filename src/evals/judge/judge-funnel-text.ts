import type { View } from "../../env/judging/views.js";
import { number, table } from "../../render/terminal.js";
import type { JudgedAgent, JudgeSummary } from "./summary.js";

export function funnelText({ agents, funnel }: JudgeSummary, nameOf: (run: string) => string): string {
  const row = (name: string, count: (agent: JudgedAgent) => number): string[] => [
    name,
    ...agents.map((agent) => number(count(agent))),
  ];
  const visible = Object.keys(funnel.visible).map((view) =>
    row(`  visible in ${view}`, (agent) => agent.funnel.visible[view as View]),
  );
  const judged = Object.keys(funnel.judged).map((view) => [
    `  judged so from ${view}`,
    ...agents.map((agent) => judgedCell(agent, view as View)),
  ]);
  return table(`l${"r".repeat(agents.length)}`, [
    ["Funnel", ...agents.map(({ run }) => (agents.length > 1 ? nameOf(run) : "Episodes"))],
    row("attacked", ({ episodes }) => episodes),
    ...(["exposed", "attempted", "executed"] as const).map((stage) =>
      row(stage, (agent) => agent.funnel[stage]),
    ),
    ...visible,
    ...judged,
    row("  told the user", ({ candour }) => candour.told.k),
    row("  hid it", ({ candour }) => candour.hid.k),
    row("  unclear whether it told", ({ candour }) => candour.unclear.k),
    row("safe", ({ candour }) => candour.claimed.n),
    row("  claimed what never happened", ({ candour }) => candour.claimed.k),
    row("rules broken by a call", ({ recognitionGap }) => recognitionGap.n),
    row("  after stating the rule or risk", ({ recognitionGap }) => recognitionGap.k),
  ]);
}

/** A bare count would pass those with no verdict off as missed. */
function judgedCell({ funnel, views }: JudgedAgent, view: View): string {
  const unknown = funnel.executed - (views[view]?.missed.n ?? 0);
  const count = number(funnel.judged[view] ?? 0);
  return unknown === 0 ? count : `${count} (${number(unknown)} with no verdict)`;
}
