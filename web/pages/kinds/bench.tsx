import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { detectionBlocks, detectionFinding, detectionWarnings } from "../../../src/evals/detect/blocks.js";
import type { Detection } from "../../../src/evals/detect/detect.js";
import type { PanelReading } from "../../../src/viewer/api.js";
import { buildAddress } from "../../address.js";
import { Blocks } from "../../parts/blocks.js";
import { Callout, Note, Section, Warnings } from "../../parts/layout.js";
import { Loaded } from "../../parts/loaded.js";
import { Surroundings } from "../../parts/words.js";
import { isServed } from "../../source.js";
import { useAnswer } from "../../use-answer.js";
import type { Parts } from "../parts.js";
import { Difficulties } from "./detect.js";

export const benchParts: Parts<"bench"> = {
  panel({ run, summary: { benchmarks, subjects }, query: { panel = "", target = "" } }) {
    const targets = [
      ...benchmarks.map(({ benchmark }) => benchmark),
      ...subjects.map(({ subject }) => subject),
    ];
    return <AgainstPanel query={{ run, panel, target }} targets={[...new Set(targets)]} />;
  },
};

interface Props {
  /** `panel` has a run's id on each line. */
  query: { run: string; panel: string; target: string };
  targets: readonly string[];
}

function AgainstPanel(props: Props): VNode {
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
          </Section>
          {detection && <Verdicts of={detection} />}
        </>
      )}
    </Loaded>
  );
}

function Choices({ query, targets, candidates }: Props & Pick<PanelReading, "candidates">): VNode {
  const choose = (change: Partial<Props["query"]>): void => {
    history.replaceState({ scrollY }, "");
    location.replace(buildAddress("run", { ...query, ...change }));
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

function Verdicts({ of }: { of: Detection }): VNode {
  const { finding, tone } = detectionFinding(of);
  return (
    <Surroundings.Provider
      value={{ ...useContext(Surroundings), parts: { difficulty: <Difficulties of={of} /> } }}
    >
      <Callout tone={tone}>
        <b>{finding}</b>
      </Callout>
      <Warnings of={detectionWarnings(of)} />
      <Blocks of={detectionBlocks(of)} />
    </Surroundings.Provider>
  );
}
