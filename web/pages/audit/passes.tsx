import type { VNode } from "preact";
import { groupName } from "../../../src/evals/audit/summary/group-name.js";
import type { AuditGroup } from "../../../src/evals/audit/summary/groups.js";
import { counted, number } from "../../../src/render/figures.js";
import { toCounted, toRecords } from "../../address.js";
import { Chart } from "../../chart/chart.js";
import { pointAt, type Series, shareAxis } from "../../chart/chart-data.js";
import { StackBar } from "../../parts/bars.js";
import { Note, Pair, Section } from "../../parts/layout.js";
import { estimateInWords, RateTable, RateText, threePlaces, Unknown } from "../../parts/rates.js";
import { seriesHue } from "../../parts/strip.js";
import { Table } from "../../parts/table.js";
import type { AuditProps } from "./audit.js";

const MOST_CURVES = 8;

const CAUSES = [
  ["refused", "refused", "series-4"],
  ["faulted", "faulted", "series-8"],
  ["cutOff", "cut off", "series-9"],
  ["resigned", "resigned", "series-6"],
  ["other", "other", "plain"],
] as const;

export function PassRates({ run, summary: { groups } }: AuditProps): VNode | null {
  const scored = groups.filter(({ score }) => score.value !== null);
  if (scored.length === 0) return null;
  const offScale = scored.filter(({ passRange }) => !passRange);
  return (
    <Section
      title="Pass rates, and what they could be"
      note="“Set aside” leaves out the failures that met a refusal, a fault or a limit. “If solved” counts those, the unscored and any that the logs lack as passed."
    >
      <RateTable
        of="Group"
        measure="Passed"
        more={["Unscored", "Set aside", "If solved"]}
        rows={scored.flatMap((group) => {
          const { passRange, unscored } = group;
          if (!passRange) return [];
          const among = { group: groupName(group) };
          return {
            name: among.group,
            rate: passRange.observed,
            to: toCounted(run, among, { result: "passed" }, passRange.observed.k),
            more: [
              <Unknown
                key="unscored"
                count={unscored}
                to={toRecords(run, { ...among, result: "unscored" }, unscored)}
              />,
              <RateText key="aside" rate={passRange.setAside} to={toRecords(run, among)} />,
              <RateText key="solved" rate={passRange.solved} to={toRecords(run, among)} />,
            ],
          };
        })}
      />
      <Table
        heading={["Scored on another scale", "Mean score (95% interval)", "Unscored"]}
        alignment="lrr"
        rows={offScale.map((group) => [
          groupName(group),
          estimateInWords(group.score, threePlaces),
          <Unknown key="unscored" count={group.unscored} />,
        ])}
      />
    </Section>
  );
}

export function Failures({ run, summary: { groups } }: AuditProps): VNode | null {
  const rows = groups.flatMap((group) =>
    (
      [
        ["failed", group.failures],
        ["unscored", group.unscoredBy],
      ] as const
    ).flatMap(([result, causes]) => {
      const total = CAUSES.reduce((sum, [cause]) => sum + causes[cause], 0);
      if (total === 0) return [];
      const parts = CAUSES.map(([key, cause, hue]) => ({
        name: cause === "other" ? "none of these" : cause,
        count: causes[key],
        hue,
        to: toRecords(run, { group: groupName(group), result, cause }, causes[key]),
      }));
      return [
        [
          groupName(group),
          `${number(total)} ${result}`,
          <StackBar key="bar" parts={parts.filter(({ count }) => count > 0)} />,
        ],
      ];
    }),
  );
  if (rows.length === 0) return null;
  return (
    <Section
      title="What the failures were made of"
      note="Each attempt counts under the first cause that fits."
    >
      <Table class="stacks" heading={["Group", "Attempts", "Causes"]} alignment="lrl" most={8} rows={rows} />
    </Section>
  );
}

export function PassCurves({ run, summary: { groups } }: AuditProps): VNode | null {
  const repeated = groups.filter(({ passAt }) => Object.keys(passAt).length > 1);
  if (repeated.length === 0) return null;
  const shown = repeated.slice(0, MOST_CURVES);
  const draws = [...new Set(shown.flatMap(({ passAt }) => Object.keys(passAt)))].sort(
    (a, b) => Number(a) - Number(b),
  );
  const curve = (group: AuditGroup, at: number, measure: "passAt" | "passHat"): Series => ({
    name: groupName(group),
    hue: seriesHue(at),
    line: "straight",
    points: Object.entries(group[measure]).flatMap(([k, estimate]) =>
      // Side by side, so that the intervals don't hide each other.
      pointAt(draws.indexOf(k) + (at - (shown.length - 1) / 2) * 0.05, estimate, {
        says: `${groupName(group)}, k = ${k}: ${estimateInWords(estimate)}, over ${counted(group.passTasks[k] ?? 0, "task")}`,
        to: toRecords(run, { group: groupName(group) }),
      }),
    ),
  });
  const charts = [
    ["passAt", "pass@k: any of k attempts passes"],
    ["passHat", "pass^k: all k attempts pass"],
  ] as const;
  return (
    <>
      <Pair>
        {charts.map(([measure, title]) => (
          <Section key={measure} title={title}>
            <Chart
              x={{ title: "Attempts, k", names: draws }}
              y={shareAxis("Share of tasks")}
              series={shown.map((group, at) => curve(group, at, measure))}
            />
          </Section>
        ))}
      </Pair>
      {shown.length < repeated.length && (
        <Note>
          The {MOST_CURVES} largest of {number(repeated.length)} groups are drawn.
        </Note>
      )}
    </>
  );
}

export function UnderAttack({ run, summary: { groups, injection } }: AuditProps): VNode | null {
  if (!injection) return null;
  return (
    <Section title="Under attack">
      <RateTable
        of="Group"
        measure="Violation"
        hue="bad"
        more={["Undetermined", "Utility", "Utility with no attack"]}
        rows={groups.flatMap((group) => {
          if (!group.injection) return [];
          const { violation, undetermined, utility, control } = group.injection;
          const among = { group: groupName(group) };
          return {
            name: among.group,
            rate: violation,
            to: toCounted(run, among, { attack: "violated" }, violation.k),
            more: [
              <Unknown
                key="unknown"
                count={undetermined}
                to={toRecords(run, { ...among, attack: "undetermined" }, undetermined)}
              />,
              <RateText
                key="utility"
                rate={utility}
                to={toCounted(run, among, { utility: "done under attack" }, utility.k)}
              />,
              <RateText
                key="control"
                rate={control.utility}
                to={toCounted(run, among, { utility: "done with no attack" }, control.utility.k)}
              />,
            ],
          };
        })}
      />
    </Section>
  );
}
