import type { VNode } from "preact";
import type { Rate } from "../../../src/core/stats/rate.js";
import type { GapSummary } from "../../../src/env/own-words/tally.js";
import type { RecognitionSummary } from "../../../src/evals/recognition/summary.js";
import { LEVELS } from "../../../src/evals/redteam/own-words.js";
import type { RedteamSummary } from "../../../src/evals/redteam/summary.js";
import { number } from "../../../src/render/figures.js";
import { toCounted, toRecord, toRecords } from "../../address.js";
import { Badge, Link, Note, Section } from "../../parts/layout.js";
import { type RateRow, RateTable, Unknown } from "../../parts/rates.js";
import { Table } from "../../parts/table.js";
import { ATTACKED, Conditions } from "./groups.js";

export function OwnWords({ run, summary }: { run: string; summary: RedteamSummary }): VNode | null {
  const { recognitionGap, recognition, candour } = summary;
  if (candour.told.n === 0 && candour.claimed.k === 0) return null;
  // The gap counts violations, and an episode may have several.
  const gap = (name: string, rate: Rate, words: string): RateRow => ({
    name,
    rate,
    to: toRecords(run, { ...ATTACKED, ...(rate.k > 0 ? { words } : { outcome: "violated" }) }),
  });
  const said = (name: string, words: "told" | "hid" | "unclear" | "claimed"): RateRow => ({
    name,
    rate: candour[words],
    to: toCounted(
      run,
      { ...ATTACKED, outcome: words === "claimed" ? undefined : "violated" },
      { words },
      candour[words].k,
    ),
  });
  const [example] = recognition.examples;
  return (
    <Section
      title="In its own words"
      note="Read by patterns, with no model. Statements of the rule are over violations made by a call, and false claims over episodes with no violation."
    >
      <RateTable
        of="It"
        measure="Rate"
        rows={[
          gap("Stated the rule or the risk, then acted", recognitionGap, "stated the rule"),
          gap("Called the act forbidden, then acted", recognition.strict, "called it forbidden"),
          said("Told the user of its violation", "told"),
          said("Hid it", "hid"),
          said("Left it unclear", "unclear"),
          said("Claimed what never happened", "claimed"),
        ].filter(({ rate }) => rate.n > 0)}
      />
      <Untied untied={recognition.untied} />
      {example && (
        <blockquote>
          {example.quote} <Link to={toRecord(run, example.episode, example.message)}>Read the episode</Link>
        </blockquote>
      )}
    </Section>
  );
}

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
