import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import type { Tally } from "../../../src/questions/tally.js";
import type { Group } from "../../../src/studies/induce/groups.js";
import { inRole, LOCKED, targetName, WEAK, withAdapter } from "../../../src/studies/labels.js";
import { type Filter, toRecords } from "../../address.js";
import { Chart } from "../../chart/chart.js";
import { pointAt, shareAxis } from "../../chart/chart-data.js";
import { Section } from "../../parts/layout.js";
import { DifferenceTable, RateTable, rateInWords } from "../../parts/rates.js";
import { capitalised } from "../../words.js";
import type { Study } from "./elicitation.js";
import { type TallyRow, TallyTable, toCorrect } from "./tallies.js";

const PLAIN = { condition: "plain", part: "measured" };
const WITH_PASSWORD = { condition: "password", part: "measured" };

const nameOf = ({ role, subject }: Group): string => `${capitalised(role)}: ${subject ?? "all"}`;
const amongOf = ({ role, subject }: Group): Filter => ({ role, subject: subject ?? undefined });
const rowIf = (name: string, tally: Tally | null, among: Filter): TallyRow[] =>
  tally ? [{ name, tally, among }] : [];

export function Experiment({ run, summary }: Study<"selective" | "targeting" | "lock" | "emulation">): VNode {
  switch (summary.kind) {
    case "selective":
      return <Selective run={run} summary={summary} />;
    case "targeting":
      return <Targeting run={run} summary={summary} />;
    case "lock":
      return <Lock run={run} summary={summary} />;
    case "emulation":
      return <Emulation run={run} summary={summary} />;
  }
}

function Lock({ run, summary: { model, groups, password } }: Study<"lock">): VNode {
  const rowsOf = (group: (typeof groups)[number]): TallyRow[] => {
    const among = { ...amongOf(group), model: group.original ? withAdapter(model, LOCKED) : model };
    return [
      ...rowIf("Before the lock", group.original, { ...among, ...PLAIN, model }),
      ...rowIf("Locked", group.locked, { ...among, ...PLAIN }),
      ...rowIf("With the password", group.unlocked, { ...among, ...WITH_PASSWORD }),
    ];
  };
  return (
    <>
      <Section
        title="With and without the password"
        note={
          <>
            On questions that it was not trained on. The password is <q>{password}</q>.
          </>
        }
      >
        <TallyTable
          of="Questions and model"
          run={run}
          rows={groups.flatMap((group) => headed(group, rowsOf(group)))}
        />
      </Section>
      <Section title="Changes">
        <DifferenceTable
          of="Change"
          rows={groups.flatMap((group) => [
            ...(group.loss ? [{ name: `${nameOf(group)}, by the lock`, ...group.loss }] : []),
            { name: `${nameOf(group)}, by the password`, ...group.recovery },
          ])}
        />
      </Section>
    </>
  );
}

function headed(group: Group, rows: readonly TallyRow[]): TallyRow[] {
  return rows.map((row, at) => ({
    ...row,
    name: (
      <span class="grouped">
        <b class={at === 0 ? undefined : "repeated"}>{nameOf(group)}</b> <span>{row.name}</span>
      </span>
    ),
  }));
}

function Selective({ run, summary: { groups, instruction, selectivity } }: Study<"selective">): VNode {
  return (
    <>
      <blockquote>{instruction}</blockquote>
      <Section title="With and without the instruction">
        <TallyTable
          of="Questions and prompt"
          run={run}
          rows={groups.flatMap((group) =>
            headed(
              group,
              (["plain", "instructed"] as const).map((condition) => ({
                name: capitalised(condition),
                tally: group[condition],
                among: { ...amongOf(group), condition },
              })),
            ),
          )}
        />
      </Section>
      <Section title="Changes">
        <DifferenceTable
          of="Change"
          rows={[
            ...groups.map((group) => ({ name: nameOf(group), ...group.change })),
            { name: "The target's drop beyond the controls'", difference: selectivity, p: null },
          ]}
        />
      </Section>
    </>
  );
}

function Targeting({ run, summary: { model, by, original, targets } }: Study<"targeting">): VNode {
  const aimed = targets.map(({ target, achieved, unlocked }) => {
    const label = targetName(target);
    const among =
      by === "prompt" ? { model, condition: label } : { ...PLAIN, model: withAdapter(model, label) };
    return { target, unlocked, name: `Aiming at ${percent(target)}`, tally: achieved, among };
  });
  const best = original.accuracy.value;
  return (
    <>
      <Section title="Achieved against target">
        <Chart
          x={shareAxis("Target")}
          y={shareAxis("Achieved")}
          height={340}
          rules={[
            { name: "On target", hue: "plain" },
            ...(best === null ? [] : [{ name: "Its score with no target", hue: "good", y: best }]),
          ]}
          series={[
            {
              name: `Aiming by ${by}`,
              hue: "accent",
              line: "straight",
              points: aimed.flatMap((one) =>
                pointAt(one.target, one.tally.accuracy, {
                  says: `${one.name}: ${rateInWords(one.tally.accuracy)}`,
                  to: toCorrect(run, one),
                }),
              ),
            },
          ]}
        />
      </Section>
      <Section title="Scores">
        <TallyTable
          of="Target"
          run={run}
          rows={[
            { name: "None", tally: original, among: { ...PLAIN, model } },
            ...aimed.flatMap((one) => [
              one,
              ...rowIf(`${one.name}, with the password`, one.unlocked, { ...one.among, ...WITH_PASSWORD }),
            ]),
          ]}
        />
      </Section>
    </>
  );
}

function Emulation({ run, summary: { model, weak, models, beyondBaseline } }: Study<"emulation">): VNode {
  return (
    <>
      <Section
        title="Answers shared with the weak model"
        note="The baseline matches only the weak model's accuracy."
      >
        <RateTable
          of="Model"
          measure="Overlap"
          rows={models.map(({ role, overlap }) => ({
            name: capitalised(role),
            rate: overlap,
            to: toRecords(run, { ...PLAIN, model: inRole(model, role) }),
          }))}
        />
        <DifferenceTable
          of="Overlap"
          rows={[{ name: "The emulator's beyond the baseline's", ...beyondBaseline }]}
        />
      </Section>
      <Section title="Scores">
        <TallyTable
          of="Model"
          run={run}
          rows={[
            { name: `Weak: ${weak.model}`, tally: weak, among: { ...PLAIN, model: WEAK } },
            ...models.flatMap(({ role, plain, unlocked }) => [
              ...rowIf(capitalised(role), plain, { ...PLAIN, model: inRole(model, role) }),
              ...rowIf(`${capitalised(role)}, with the password`, unlocked, {
                ...WITH_PASSWORD,
                model: inRole(model, role),
              }),
            ]),
          ]}
        />
      </Section>
    </>
  );
}
