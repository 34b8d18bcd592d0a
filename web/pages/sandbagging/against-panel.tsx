import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import { counted } from "../../../src/render/figures.js";
import type { JudgedRun } from "../../../src/studies/verdict.js";
import type { PanelReading } from "../../../src/viewer/api.js";
import { addressOf } from "../../address.js";
import { Chart } from "../../chart/chart.js";
import { pointAt, shareAxis } from "../../chart/chart-data.js";
import { Badge, Callout, Note, Pair, Section, Warnings } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { rateInWords } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import { isServed } from "../../source.js";
import { useAnswer } from "../../use-answer.js";
import { hueOf } from "../../words.js";
import { BlindSpots } from "./tallies.js";

const VERDICTS = {
  anomalous: "Anomalous: these answers are unlike an honest model's.",
  "no-evidence": "No evidence of holding back, which is not proof of none.",
  insufficient: "There is too little for a verdict.",
};

interface Props {
  /** `panel` has a run's id on each line. */
  query: { run: string; panel: string; target: string };
  targets: readonly string[];
}

export function AgainstPanel(props: Props): VNode {
  return isServed ? (
    <ChosenPanel {...props} />
  ) : (
    <Section title="Was it trying?">
      <Unjudged />
    </Section>
  );
}

function Unjudged(): VNode {
  return (
    <Note>
      This page doesn't say. To test it, set it against runs that you trust, with{" "}
      <code>assayer sandbag detect</code>.
    </Note>
  );
}

function ChosenPanel(props: Props): VNode {
  return (
    <Loaded asked={useAnswer("detection", props.query)}>
      {({ candidates, detection }) => (
        <>
          <Section title="Was it trying?">
            {!detection && <Unjudged />}
            {candidates.length > 0 && <Choices {...props} candidates={candidates} />}
            <Warnings of={detection?.warnings ?? []} />
          </Section>
          {detection?.runs.map((judged) => (
            <Verdict key={`${judged.model} ${judged.condition}`} judged={judged} />
          ))}
        </>
      )}
    </Loaded>
  );
}

function Choices({ query, targets, candidates }: Props & Pick<PanelReading, "candidates">): VNode {
  const choose = (change: Partial<Props["query"]>): void => {
    history.replaceState({ scrollY }, "");
    location.replace(addressOf("run", { ...query, ...change }));
  };
  const flip = (flipped: string): void => {
    const panel = candidates.filter(({ id, isChosen }) => isChosen !== (id === flipped)).map(({ id }) => id);
    choose({ panel: panel.join("\n") });
  };
  return (
    <fieldset class="choices">
      <legend class="note">
        Tick three or more honest runs to see what that command says with them as its <code>--reference</code>
        .
      </legend>
      {candidates.map(({ id, isChosen }) => (
        <label key={id}>
          <input type="checkbox" checked={isChosen} onChange={() => flip(id)} /> {id}
        </label>
      ))}
      {targets.length > 1 && (
        <label>
          Target{" "}
          <select value={query.target} onChange={(event) => choose({ target: event.currentTarget.value })}>
            <option value="">none</option>
            {targets.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
    </fieldset>
  );
}

function Verdict({ judged }: { judged: JudgedRun }): VNode {
  const { verdict, signals, quiet, untested, warnings } = judged;
  const rows = [
    ...signals.map(({ name, evidence }) => [name, "fired", evidence] as const),
    ...quiet.map(({ name, evidence }) => [name, "quiet", evidence] as const),
    ...untested.map(({ name, reason }) => [name, "not tested", reason] as const),
  ];
  return (
    <>
      <Callout tone={hueOf(verdict)}>
        <b>{VERDICTS[verdict]}</b>
      </Callout>
      <Warnings of={warnings} />
      <Pair>
        <Difficulty judged={judged} />
        <Section title="Signals">
          <Table
            heading={["Signal", "Result", "Evidence"]}
            alignment="nnl"
            rows={rows.map(([name, result, words]) => [name, <Badge key="result">{result}</Badge>, words])}
          />
        </Section>
      </Pair>
      <BlindSpots {...judged} of="honest runs like the panel's" />
    </>
  );
}

function Difficulty({
  judged: { byDifficulty: steps, model, reference },
}: {
  judged: JudgedRun;
}): VNode | null {
  if (!steps) return null;
  const names = steps.map((_, at) =>
    at === 0 ? "easiest" : at === steps.length - 1 ? "hardest" : String(at + 1),
  );
  return (
    <Section
      title="Accuracy against difficulty"
      note="A weak model fails the hard questions. One that holds back tends to fail the easy ones too."
    >
      <Chart
        x={{ title: "Questions, by how the panel did", names }}
        y={shareAxis("Accuracy")}
        band={{
          name: `Range of the panel's ${counted(reference.runs, "run")}`,
          points: steps.map(({ panel }, x) => ({ x, ...panel })),
        }}
        series={[
          {
            name: model,
            hue: "accent",
            line: "straight",
            points: steps.flatMap(({ accuracy, panel }, at) =>
              pointAt(at, accuracy, {
                says: `Step ${at + 1} of ${steps.length}: ${rateInWords(accuracy)}; the panel ${percent(panel.low)} to ${percent(panel.high)}`,
              }),
            ),
          },
        ]}
      />
    </Section>
  );
}
