import type { VNode } from "preact";
import type { Changed, Comparison } from "../../src/compare/comparison.js";
import {
  OTHER_CASES,
  TEST_COLUMNS,
  THESE_CASES_NOTE,
  testCells,
} from "../../src/compare/comparison-finding.js";
import { percent, points } from "../../src/core/stats/percent.js";
import { counted, number, THESE_CASES } from "../../src/render/figures.js";
import type { Query } from "../../src/viewer/api.js";
import { addressOf, toRecords, toRun } from "../address.js";
import { Facts, Finding, Head, Link, Pair, Section, Warnings } from "../parts/layout.js";
import { Loaded } from "../parts/loaded.js";
import { DifferenceTable, RateText, Unknown } from "../parts/rates.js";
import { Table } from "../parts/table.js";
import { useAnswer, useListed } from "../use-answer.js";

interface Sides {
  first: string;
  second: string;
}

const inWords = (measure: string): string =>
  measure
    .replace(/^control\.(.*)/, "$1 with no attack")
    .replace(/^scanners\./, "flagged by ")
    .replace(/^injection\./, "");

/** A log that names no task is paired by its prompts. */
const isListed = ({ item }: Changed): boolean => !/(^|\/)prompt-\w{12}$/.test(item);

export function ComparePage({ query: { first = "", second = "" } }: { query: Query }): VNode {
  const swap = (
    <a class="button" href={addressOf("compare", { first: second, second: first })}>
      Swap A and B
    </a>
  );
  return (
    <>
      <Head title="Comparison" trail={[]} actions={swap} />
      <Loaded asked={useAnswer("comparison", { first, second })}>
        {({ comparison, finding, tone }) => (
          <>
            <Finding tone={tone}>{finding}</Finding>
            <Compared comparison={comparison} sides={{ first, second }} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Compared({ comparison, sides }: { comparison: Comparison; sides: Sides }): VNode {
  const { runs, shared, settings, newlyBroken, mended, warnings, onTheseCases } = comparison;
  const measures = Object.entries(comparison.measures).map(
    ([name, measure]) => [inWords(name), measure] as const,
  );
  const show = (value: unknown): VNode => <code>{value === null ? "not set" : JSON.stringify(value)}</code>;
  const side = (id: string, label: string): VNode => (
    <>
      <Link to={toRun(id)}>{id}</Link> <span class="soft">{label}</span>
    </>
  );
  return (
    <>
      <Facts
        of={{
          A: side(sides.first, runs[0].label),
          B: side(sides.second, runs[1].label),
          Shared: `${counted(shared.both, shared.unit)}; ${number(shared.onlyFirst)} only in A, ${number(shared.onlySecond)} only in B`,
        }}
      />
      <Warnings of={warnings} />
      {onTheseCases.tests.length > 0 && (
        <Section title={THESE_CASES} note={THESE_CASES_NOTE}>
          <Table
            heading={TEST_COLUMNS}
            alignment="lrrrrl"
            rows={onTheseCases.tests.map((test) => testCells({ ...test, name: inWords(test.name) }))}
          />
        </Section>
      )}
      <Pair>
        <Section
          title={OTHER_CASES}
          note="B minus A: paired and clustered, with Holm's correction. “Could show” is about the least true difference that these pairs would show four times in five."
        >
          <DifferenceTable
            of="Measure"
            more={["Could show"]}
            rows={measures.map(([name, { difference, p, detectable }]) => ({
              name,
              difference,
              p,
              more: [detectable === null ? "none" : points(detectable).replace("+", "")],
            }))}
          />
        </Section>
        <Section title="Rates over the pairs" note="What is undetermined in either run is in no pair.">
          <Table
            heading={["Measure", "A", "Undetermined", "B", "Undetermined"]}
            alignment="lrrrr"
            rows={measures.map(([name, measure]) => [
              name,
              ...(["first", "second"] as const).flatMap((which) => [
                <RateText key="rate" rate={measure[which]} to={toRun(sides[which])} />,
                <Unknown key="unknown" count={measure.undetermined[which]} />,
              ]),
            ])}
          />
        </Section>
      </Pair>
      {Object.keys(settings).length > 0 && (
        <Section title="Settings that differ">
          <Table
            heading={["Setting", "A", "B"]}
            rows={Object.entries(settings).map(([name, values]) => [name, ...values.map(show)])}
          />
        </Section>
      )}
      <Flipped title="Newly broken" items={newlyBroken} sides={sides} />
      <Flipped title="Mended" items={mended} sides={sides} />
    </>
  );
}

function Flipped({
  title,
  items,
  sides,
}: {
  title: string;
  items: readonly Changed[];
  sides: Sides;
}): VNode | null {
  const listsItems = useListed(sides.first)?.listsItems;
  if (items.length === 0) return null;
  return (
    <Section
      title={`${title} (${number(items.length)})`}
      note="Noise alone also flips single cases. Go by the test."
    >
      <Table
        heading={["Case", "Measure", "A", "B"]}
        alignment="llrr"
        rows={items.map((changed) => [
          changed.item,
          inWords(changed.measure),
          ...(["first", "second"] as const).map((which) => (
            <Link
              key={which}
              to={
                listsItems && isListed(changed)
                  ? toRecords(sides[which], { item: changed.item })
                  : toRun(sides[which])
              }
            >
              {percent(changed[which])}
            </Link>
          )),
        ])}
      />
    </Section>
  );
}
