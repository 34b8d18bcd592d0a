import { cloneElement, Fragment, type VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Block, Entry, Figure } from "../../src/render/document.js";
import { number } from "../../src/render/figures.js";
import { capitalised, nameInFull, selectBlocks } from "../../src/render/layout.js";
import { pickHue } from "../words.js";
import { Funnel, StackBar } from "./bars.js";
import { BlockTable } from "./block-table.js";
import { Bullets, Callout, Facts, Note, Pair, Section } from "./layout.js";
import { RateStat, Stat, Stats } from "./rates.js";
import { ShowAll } from "./table.js";
import { Surroundings, useLeads, Words } from "./words.js";

/** A document's blocks. `Surroundings` says where their figures lead, and fills their parts. */
export function Blocks({ of }: { of: readonly Block[] }): VNode {
  const blocks = selectBlocks(of, "page");
  const isHalf = (block?: Block): block is Block => block?.type === "section" && block.half === true;
  const drawn: VNode[] = [];
  for (let block = blocks.shift(); block; block = blocks.shift()) {
    const beside = isHalf(block) && isHalf(blocks[0]) ? blocks.shift() : undefined;
    const Row = beside ? Pair : Fragment;
    drawn.push(
      <Row>
        <Drawn block={block} />
        {beside && <Drawn block={beside} />}
      </Row>,
    );
  }
  return <>{drawn}</>;
}

function Drawn({ block }: { block: Block }): VNode | null {
  const { parts } = useContext(Surroundings);
  const lead = useLeads();
  switch (block.type) {
    case "section":
      return (
        <Section title={block.title} note={block.caption}>
          <Blocks of={block.blocks.map((within) => withoutTitle(within, block.title))} />
        </Section>
      );
    case "heading":
      return block.level === 2 ? <h2>{block.text}</h2> : <h3>{block.text}</h3>;
    case "paragraph":
      return <p>{block.text}</p>;
    case "note":
      return <Note>{block.text}</Note>;
    case "callout":
      return <Callout tone={block.tone}>{block.text}</Callout>;
    case "list":
      return <Bullets items={block.items} />;
    case "table":
      return <BlockTable of={block} />;
    case "figures":
      return (
        <Stats>
          {nameInFull(block.figures).map((figure) => (
            <Headline key={figure.name} {...figure} />
          ))}
        </Stats>
      );
    case "facts":
      return (
        <Facts
          of={Object.fromEntries(
            block.facts.map(({ name, value }) => [name, <Words key={name} of={value} />]),
          )}
        />
      );
    case "counts": {
      const counts = block.counts.map(({ name, means, count, hue = pickHue(name), to }) => ({
        name: block.as === "stack" ? name : capitalised(means ? `${name}: ${means}` : name),
        count,
        hue,
        to: lead(to),
      }));
      return block.as === "stack" ? <StackBar parts={counts} /> : <Funnel steps={counts} />;
    }
    case "entries":
      return <Entries {...block} />;
    case "part": {
      const part = parts?.[block.name];
      return part ? cloneElement(part, { at: block.at }) : null;
    }
    case "verbatim":
      return <pre class="boxed">{block.text}</pre>;
    case "blanks":
      return (
        <div class="blanks">
          {block.labels.map((label) => (
            <span key={label}>{label}</span>
          ))}
        </div>
      );
    case "page-break":
      return null;
  }
}

/** A table's first heading stands for its section's title in the terminal, and need not repeat it here. */
function withoutTitle(block: Block, title: string): Block {
  return block.type === "table" && block.heading[0] === title
    ? { ...block, heading: block.heading.with(0, "") }
    : block;
}

function Headline({ name, value, note, to, hue }: Figure): VNode {
  const shared = { name, hue, to: useLeads()(to) };
  if (typeof value === "object")
    return (
      <RateStat {...shared} rate={value}>
        {note}
      </RateStat>
    );
  return (
    <Stat {...shared} value={typeof value === "number" ? number(value) : value}>
      {note}
    </Stat>
  );
}

function Entries({ entries, fold = 6 }: { entries: readonly Entry[]; fold?: number }): VNode {
  const [isWhole, setWhole] = useState(entries.length <= fold + 1);
  return (
    <>
      <ul class="entries">
        {(isWhole ? entries : entries.slice(0, fold)).map(({ head, lines = [] }, at) => (
          <li key={at}>
            <Words of={head} />
            {lines.map((line, row) => (
              <div key={row}>
                <Words of={line} />
              </div>
            ))}
          </li>
        ))}
      </ul>
      {!isWhole && <ShowAll count={entries.length} show={() => setWhole(true)} />}
    </>
  );
}
