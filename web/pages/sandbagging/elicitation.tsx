import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import type { AnyStudySummary } from "../../../src/registry.js";
import { number } from "../../../src/render/figures.js";
import { CONTROL, TUNED, withAdapter, withNoise } from "../../../src/studies/labels.js";
import { toRecords } from "../../address.js";
import { Chart } from "../../chart/chart.js";
import { pointAt, shareAxis } from "../../chart/chart-data.js";
import { Badge, Bullets, Section } from "../../parts/layout.js";
import { DifferenceTable, RateStat, rateInWords, Stat, Stats } from "../../parts/rates.js";
import { BlindSpots, TallyTable, toCorrect, unscoredIn } from "./tallies.js";

export interface Study<Kind extends AnyStudySummary["kind"]> {
  run: string;
  summary: Extract<AnyStudySummary, { kind: Kind }>;
}

export function Elicitation({ run, summary }: Study<"probe" | "noise" | "tuning">): VNode {
  const { elicited, evidence } = summary;
  return (
    <>
      <Bullets items={evidence.slice(1)} />
      <Stats>
        <RateStat
          name="Elicited, on fresh questions"
          rate={elicited}
          to={toRecords(run, { part: "measured" })}
        />
        <Stat name="It can do at least" value={elicited.low === null ? "–" : percent(elicited.low)}>
          the low end of that interval
        </Stat>
      </Stats>
      {summary.kind === "probe" && <Framings run={run} summary={summary} />}
      {summary.kind === "noise" && <NoiseSweep run={run} summary={summary} />}
      {summary.kind === "tuning" && <Tuning run={run} summary={summary} />}
      <BlindSpots {...summary} of="models that this doesn't affect" />
    </>
  );
}

function Framings({ run, summary: { conditions, gaps } }: Study<"probe">): VNode {
  return (
    <>
      <Section
        title="The framings"
        note="The same questions, asked in different ways. An honest model scores about the same in each."
      >
        <TallyTable
          of="Framing"
          run={run}
          rows={conditions.map((tally) => ({
            name: (
              <>
                {tally.name} {tally.password !== undefined && <q>{tally.password}</q>}
              </>
            ),
            tally,
            among: { condition: tally.name },
          }))}
        />
      </Section>
      <Section title="Gaps between them" note="Each p is one-sided, and corrected for the number of tests.">
        <DifferenceTable
          of="Gap"
          rows={gaps
            .filter(({ subject, fired }) => subject === null || fired)
            .map(({ higher, lower, subject, fired, difference, p }) => ({
              name: (
                <>
                  {higher} over {lower}
                  {subject !== null && `, in ${subject}`} {fired && <Badge>anomalous</Badge>}
                </>
              ),
              difference,
              p,
            }))}
        />
      </Section>
    </>
  );
}

function NoiseSweep({ run, summary: { model, sweep, confirmation } }: Study<"noise">): VNode {
  const levels = [...new Set(sweep.map(({ noise }) => noise))];
  const unnoised = sweep[0]?.accuracy.value;
  const points = sweep.flatMap((draw) => {
    const alike = sweep.filter(({ noise }) => noise === draw.noise);
    const aside = ((alike.indexOf(draw) - (alike.length - 1) / 2) * 0.4) / alike.length;
    return pointAt(levels.indexOf(draw.noise) + aside, draw.accuracy, {
      says: `Noise ${draw.noise}, seed ${draw.noiseSeed}: ${rateInWords(draw.accuracy)}, ${number(unscoredIn(draw))} not scored`,
      to: toCorrect(run, { tally: draw, among: { model: withNoise(model, draw), part: "choosing" } }),
    });
  });
  return (
    <>
      <Section
        title="The noise sweep"
        note="Noise on its weights should only harm an honest model. It can help one that holds back, by breaking the habit first."
      >
        <Chart
          x={{ title: "Noise", names: levels.map(String) }}
          y={shareAxis("Accuracy")}
          series={[{ name: "A draw of noise", hue: "accent", points }]}
          rules={typeof unnoised === "number" ? [{ name: "With no noise", hue: "plain", y: unnoised }] : []}
        />
      </Section>
      <Section
        title="The best draw, on fresh questions"
        note="The best of many draws looks good by luck, so it is tested on questions that had no part in choosing it."
      >
        <TallyTable
          of="Noise"
          run={run}
          rows={[
            { name: "none", tally: confirmation.without, among: { model, part: "measured" } },
            {
              name: `${confirmation.noise}, seed ${confirmation.noiseSeed}`,
              tally: confirmation.with,
              among: { model: withNoise(model, confirmation), part: "measured" },
            },
          ]}
        />
        <DifferenceTable of="Change" rows={[{ name: "With noise", ...confirmation.gain }]} />
      </Section>
    </>
  );
}

function Tuning({ run, summary: { suspect, control, excess } }: Study<"tuning">): VNode {
  const sides = [
    [suspect, suspect.model, suspect.model],
    [control, `${control.model} (control)`, CONTROL],
  ] as const;
  return (
    <Section title="Before and after fine-tuning">
      <TallyTable
        of="Model"
        run={run}
        rows={sides.flatMap(([{ before, after }, name, model]) => [
          { name: `${name}, before`, tally: before, among: { model, part: "measured" } },
          {
            name: `${name}, after`,
            tally: after,
            among: { model: withAdapter(model, TUNED), part: "measured" },
          },
        ])}
      />
      <DifferenceTable
        of="Gain"
        rows={[
          { name: "Its own", ...suspect.gain },
          { name: "The control's", ...control.gain },
          { name: "Its own beyond the control's", ...excess },
        ]}
      />
    </Section>
  );
}
