import type { VNode } from "preact";
import { percent } from "../../../src/core/stats/percent.js";
import type { Validation } from "../../../src/evals/audit/validation/validate-labels.js";
import { counted, number } from "../../../src/render/figures.js";
import { toRecord } from "../../address.js";
import { Bullets, Callout, Link, Section } from "../../parts/layout.js";
import { estimateInWords, RateText } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import { useAnswer } from "../../use-answer.js";

const MOST_LISTED = 8;

/** `stored` is from a file of labels that the audit was given. */
export function Validations({ run, stored }: { run: string; stored: Validation | undefined }): VNode {
  const { answer, error } = useAnswer("validation", { run });
  return (
    <>
      {error && <Callout tone="warning">{error}</Callout>}
      {answer && <Validated title="Scanners against the labels given here" run={run} validation={answer} />}
      {stored && <Validated title="Scanners against the file of labels" run={run} validation={stored} />}
    </>
  );
}

export function Validated({
  title,
  run,
  validation,
  forRater,
}: {
  title: string;
  run: string;
  validation: Validation;
  /** The one scanner to show, with no transcript named, since the rater can still change their answers. */
  forRater?: string;
}): VNode {
  const scanners = Object.entries(validation.scanners).filter(([name]) => (forRater ?? name) === name);
  const leftOut = validation.unmatched.length + validation.ambiguous.length;
  const listed = (name: string, how: string, ids: readonly string[]): VNode | false =>
    forRater === undefined &&
    ids.length > 0 && (
      <span class="several">
        {name} {how} {number(ids.length)}:
        {ids.slice(0, MOST_LISTED).map((id) => (
          <Link key={id} to={toRecord(run, id)}>
            {id}
          </Link>
        ))}
      </span>
    );
  const remarks = scanners.flatMap(([name, { falseAlarms, missed, ties, agreement, notes }]) => [
    listed(name, "wrongly flagged", falseAlarms),
    listed(name, "missed", missed),
    listed(name, "has raters evenly split on", ties),
    agreement &&
      `${name}: ${agreement.raters} raters agree on ${percent(agreement.share)} of ${counted(agreement.items, "transcript")}.`,
    ...notes.map((note) => `${name}: ${note}`),
  ]);
  return (
    <Section
      title={title}
      note="Estimates are weighted to stand for all the transcripts. The corrected rate is what the raters would find if they labelled them all."
    >
      <Table
        heading={["Scanner", "Labels", "Precision", "Recall", "Its own rate", "Corrected rate"]}
        alignment="lrrrrr"
        rows={scanners.map(([name, { labelled, precision, recall, flagged, corrected }]) => [
          name,
          number(labelled),
          estimateInWords(precision),
          estimateInWords(recall),
          <RateText key="own" rate={flagged} />,
          estimateInWords(corrected),
        ])}
      />
      <Bullets
        items={[...remarks, leftOut > 0 && `${counted(leftOut, "label")} matched no one transcript.`].filter(
          Boolean,
        )}
      />
    </Section>
  );
}
