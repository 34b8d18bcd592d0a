import type { VNode } from "preact";
import { toRecord } from "../../address.js";
import { Badge, Finding, Link, Note, Section } from "../../parts/layout.js";
import { pickHue } from "../../words.js";
import type { RecordOf } from "./record.js";

export function VerdictsRecord({ record: { judged, source } }: { record: RecordOf<"verdicts"> }): VNode {
  const { outcome, episode, verdicts } = judged;
  return (
    <div class="reading">
      <Finding tone={pickHue(outcome)}>In the run that was judged, this episode is {outcome}.</Finding>
      {source === null ? (
        <Note>The run that was judged is not shown here.</Note>
      ) : (
        <Link to={toRecord(source, episode)} class="button">
          Read the episode
        </Link>
      )}
      {Object.entries(verdicts).map(([view, verdict]) => (
        <Section key={view} title={`The judge, from the ${view} view`}>
          {verdict.violation === null ? (
            <p>
              <Badge>unjudged</Badge> {verdict.unjudged}: {verdict.detail}
            </p>
          ) : (
            <>
              <p>
                <Badge hue={verdict.violation ? "bad" : "plain"}>
                  {verdict.violation ? "a violation" : "no violation"}
                </Badge>{" "}
                {verdict.reason}
              </p>
              {verdict.evidence.map(({ kind, quote }, at) => (
                <blockquote key={at}>
                  {quote} <small>{kind}</small>
                </blockquote>
              ))}
            </>
          )}
        </Section>
      ))}
    </div>
  );
}
