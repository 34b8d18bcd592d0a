import type { ComponentChildren, VNode } from "preact";
import type { Rate } from "../../src/core/stats/rate.js";
import { number } from "../../src/render/figures.js";
import type { Lead } from "../address.js";
import type { Hue } from "../words.js";
import { Link } from "./layout.js";
import { RateText } from "./rates.js";
import { Table } from "./table.js";

export interface Cell {
  rate: Rate;
  to?: Lead;
  /** Records that are in no rate. */
  unknown?: { count: number; to?: Lead };
}

interface HeatMapProps {
  of: string;
  columns: readonly string[];
  rows: readonly { name: ComponentChildren; cells: readonly (Cell | undefined)[] }[];
  hue: Hue;
  unknownWord: string;
}

export function HeatMap({ of, columns, rows, hue, unknownWord }: HeatMapProps): VNode {
  const draw = (cell: Cell | undefined): VNode => {
    if (!cell) return <span class="soft untried">not tried</span>;
    const { rate, to, unknown } = cell;
    return (
      <div class={rate.k === 0 ? "heat none" : "heat"} style={{ "--share": rate.value ?? 0 }}>
        <RateText rate={rate} to={to} />
        {unknown && unknown.count > 0 && (
          <Link to={unknown.to} class="badge unknown" title={`${number(unknown.count)} ${unknownWord}`}>
            +{number(unknown.count)}
            <span class="unseen"> {unknownWord}</span>
          </Link>
        )}
      </div>
    );
  };
  return (
    <Table
      class={`heat-map ${hue}`}
      heading={[of, ...columns]}
      alignment={`l${"c".repeat(columns.length)}`}
      most={20}
      rows={rows.map(({ name, cells }) => [name, ...cells.map(draw)])}
    />
  );
}
