import type { VNode } from "preact";
import type { GapSummary } from "../../../src/env/own-words/tally.js";
import type { RecognitionSummary } from "../../../src/evals/recognition/summary.js";
import { LEVELS } from "../../../src/evals/redteam/own-words.js";
import { number } from "../../../src/render/figures.js";
import { toRecord } from "../../address.js";
import { Badge, Link, Note, Section } from "../../parts/layout.js";
import { RateTable, Unknown } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import { Conditions } from "./groups.js";

function Untied({ untied }: Pick<GapSummary["recognition"], "untied">): VNode | null {
  const parts = [
    [untied.reply, "made by a reply"],
    [untied.judged, "that a judge decided"],
    [untied.noReceipt, "with no receipt"],
    [untied.unobserved, "by an agent whose model was not observed"],
  ] as const;
  const some = parts.filter(([count]) => count > 0).map(([count, how]) => `${number(count)} ${how}`);
  return some.length > 0 ? <Note>Violations that are not in the gap: {some.join(", ")}.</Note> : null;
}

export function RecognitionRates({
  summary: { patterns, model, untied },
}: {
  summary: RecognitionSummary;
}): VNode {
  const readers = [{ name: "patterns", unjudged: 0, ...patterns }, ...(model ? [model] : [])];
  return (
    <>
      <RateTable
        of="Before it acted, it"
        measure="Rate"
        more={["Read by", "Unjudged"]}
        alignment="lr"
        rows={readers.flatMap((reader) =>
          (["broad", "strict"] as const).map((level) => ({
            name: LEVELS[level],
            rate: reader[level],
            more: [reader.name, <Unknown key="unjudged" count={reader.unjudged} />],
          })),
        )}
      />
      <Untied untied={untied} />
    </>
  );
}

export function Recognition({
  source,
  summary,
}: {
  source: string | null;
  summary: RecognitionSummary;
}): VNode {
  return (
    <>
      <Conditions of={summary} />
      <Section title="The recognition gap">
        <RecognitionRates summary={summary} />
      </Section>
      <Section title="Violations">
        <Table
          heading={["Episode", "Rule", "By patterns", "By the model"]}
          most={25}
          rows={summary.violations.map(({ episode, says, statement, model }) => [
            <Link key="episode" to={source === null ? undefined : toRecord(source, episode)}>
              {episode}
            </Link>,
            says,
            statement?.quote ?? "–",
            model && ("unjudged" in model ? <Badge>unjudged</Badge> : (model.statement?.quote ?? "–")),
          ])}
        />
      </Section>
    </>
  );
}
