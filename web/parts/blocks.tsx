import type { VNode } from "preact";
import type { Block } from "../../src/render/document.js";
import { Bullets, Callout } from "./layout.js";
import { Table } from "./table.js";

export function Blocks({ of }: { of: readonly Block[] }): VNode {
  return <>{of.map(drawn)}</>;
}

function drawn(block: Block): VNode | null {
  switch (block.type) {
    case "heading":
      return block.level === 2 ? <h2>{block.text}</h2> : <h3>{block.text}</h3>;
    case "paragraph":
      return <p>{block.text}</p>;
    case "callout":
      return <Callout tone={block.tone}>{block.text}</Callout>;
    case "list":
      return <Bullets items={block.items} />;
    case "table":
      return <Table heading={block.heading} rows={block.rows} most={block.rows.length} />;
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
